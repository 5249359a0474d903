//! Instructions built from an opcode and named operands, as a JIT does.

use amdgpu_backend::{Encoder, Hooks};
use tdgen_amdgpu::registers::{SGPR2, SGPR12_SGPR13_SGPR14_SGPR15, VGPR7, VGPR9_VGPR10};
use tdgen_amdgpu::searchable::{AtomicOp, AtomicSpace, AtomicTy, get_atomic};
use tdgen_amdgpu::{Instruction, Operand, OperandName, Processor, opcodes, operands, processors};

/// `buffer_atomic_add v7, off, s[12:15], s2`, with one operand changed.
fn encode(
    processor: Processor,
    name: OperandName,
    value: impl Into<Operand>,
) -> Result<Vec<u8>, String> {
    let instruction = Instruction::new(opcodes::BUFFER_ATOMIC_ADD_OFFSET_gfx9)
        .with(operands::vdata, VGPR7)
        .and_then(|made| made.with(operands::srsrc, SGPR12_SGPR13_SGPR14_SGPR15))
        .and_then(|made| made.with(operands::soffset, SGPR2))
        .and_then(|made| made.with(name, value))
        .expect("the opcode has these operands");
    let encoded = Encoder::new(processor, Hooks).encode(&instruction);
    encoded.map(|bytes| bytes.to_vec()).map_err(|error| error.to_string())
}

#[test]
fn modifiers_that_are_not_given_take_their_defaults() {
    let bytes = encode(processors::gfx900, operands::offset, 4095);
    assert_eq!(bytes, Ok(vec![0xff, 0x0f, 0x08, 0xe1, 0x00, 0x07, 0x03, 0x02]));
}

#[test]
fn the_encoder_refuses_what_the_assembler_would() {
    let refusals = [
        (encode(processors::gfx900, operands::offset, 4100), "must be from 0 to 4095"),
        (encode(processors::gfx900, operands::vdata, VGPR9_VGPR10), "class VGPR_32"),
        (encode(processors::gfx900, operands::soffset, 65), "from -16 to 64"),
        (encode(processors::gfx1010, operands::offset, 0), "needs gfx900 or gfx908"),
    ];
    for (answer, reason) in refusals {
        assert!(answer.as_ref().is_err_and(|error| error.contains(reason)), "{answer:?}");
    }
}

#[test]
fn an_atomic_tells_what_it_does() {
    let pseudo = opcodes::GLOBAL_ATOMIC_SMIN_X2_SADDR_RTN_gfx12.pseudo().expect("it is a real");
    let atomic = get_atomic(pseudo).expect("it is an atomic");
    assert_eq!(atomic.operation(), AtomicOp::Min);
    assert_eq!(atomic.r#type(), AtomicTy::I64);
    assert_eq!(atomic.space(), AtomicSpace::Global);
    assert!(atomic.returns());
}
