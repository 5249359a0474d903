//! Encoding and decoding `targets/Toy.td` and `targets/Wide.td`. The bytes are worked out from the
//! layouts in those files.

use tdgen_runtime::{ByteOrder, DecodeContext, DecodeError, EncodeContext, EncodeError, Rejection};
use tdgen_tests::{
    toy::{
        opcodes::*,
        processors::{base, pro},
        registers::*,
        *,
    },
    wide,
};

struct Hooks;

impl InstructionChecks for Hooks {
    fn check_no_overlap(&self, instruction: &Instruction, _: &Subtarget) -> Result<(), Rejection> {
        match [0, 1].map(|index| instruction.operand(index).register()) {
            [Some(result), Some(source)] if result.overlaps(source) => {
                Err(Rejection { operand: Some(1), reason: "it must not be part of the result" })
            }
            _ => Ok(()),
        }
    }
}

impl EncoderHooks for Hooks {
    fn encode_power(&self, context: &EncodeContext<Toy>) -> Result<u64, &'static str> {
        let exponent = (0..16).find(|exponent| context.operand.immediate() == Some(1 << exponent));
        exponent.ok_or("it must be a power of two below 65536")
    }
}

impl DecoderHooks for Hooks {
    fn decode_power(&self, context: &mut DecodeContext<Toy>) -> Result<(), DecodeError> {
        context.push(1_i64 << context.bits())
    }
}

macro_rules! instruction {
    ($opcode:expr $(, $operand:expr)*) => {
        tdgen_runtime::Instruction::from_operands($opcode, [$($operand.into()),*]).unwrap()
    };
}

fn encode(processor: Processor, instruction: Instruction) -> Result<Vec<u8>, String> {
    let encoded = Encoder::new(processor, Hooks).encode(&instruction);
    encoded.map(|bytes| bytes.to_vec()).map_err(|error| error.to_string())
}

fn decode(processor: Processor, bytes: &[u8]) -> Result<Instruction, DecodeError> {
    Decoder::new(processor, Hooks).decode(bytes).map(|decoded| decoded.instruction)
}

#[test]
fn instructions_and_bytes_correspond() {
    let cases: &[(Processor, Instruction, &[u8])] = &[
        (base, instruction!(MOV, R1, R2), &[0x01, 0x21]),
        (base, instruction!(NOP), &[0x01, 0x00]),
        (base, instruction!(MOV, TMP, R0), &[0x01, 0x08]),
        (pro, instruction!(MOV, BANK, R0), &[0x01, 0x08]),
        (base, instruction!(INC, R3, R3), &[0x02, 0x03]),
        (base, instruction!(BIT, R1, 1024), &[0x03, 0xa1]),
        (base, instruction!(FENCE, 2), &[0x04, 0x02]),
        (base, instruction!(HINT, 1), &[0x04, 0x01]),
        (base, instruction!(ADDI, R1, R2, -2048), &[0x81, 0x21, 0x00, 0x80]),
        (base, instruction!(ADDI, R1, R2, 2047), &[0x81, 0x21, 0xf0, 0x7f]),
        (pro, instruction!(MULW, R4_R5, R1), &[0x83, 0x14, 0x00, 0x00]),
        (base, instruction!(BEQZ, R1, -2), &[0x84, 0x1f, 0x00, 0xff]),
        (base, instruction!(BEQZ, R1, 0x46), &[0x84, 0x13, 0x00, 0x02]),
        (base, instruction!(LDW, R1, R7, 1020), &[0x85, 0x71, 0xff, 0x00]),
        (base, instruction!(PUSH1, 1, R3), &[0x87, 0x31, 0x00, 0x00]),
        (base, instruction!(PUSH2, 2, R3, R4), &[0x87, 0x32, 0x04, 0x00]),
    ];
    for &(processor, instruction, bytes) in cases {
        assert_eq!(encode(processor, instruction).as_deref(), Ok(bytes), "{instruction:?}");
        assert_eq!(decode(processor, bytes), Ok(instruction));
    }
}

#[test]
fn some_forms_go_one_way() {
    assert_eq!(encode(base, instruction!(CLEAR, R1)), Ok(vec![0x01, 0x01]));
    assert_eq!(decode(base, &[0x01, 0x01]), Ok(instruction!(MOV, R1, R0)));
    assert_eq!(encode(base, instruction!(SHL, R1, R2)), Ok(vec![0x82, 0x21, 0x01, 0x00]));
    assert_eq!(decode(base, &[0x02, 0xf3]), Ok(instruction!(INC, R3, R3)));
}

#[test]
fn nothing_is_cut_to_fit() {
    let cases = [
        (base, instruction!(LOAD), "LOAD has no encoding"),
        (base, instruction!(MULW, R0_R1, R2), "MULW needs multiplication"),
        (base, instruction!(MOV, R1), "operand `rs` of MOV is missing"),
        (base, instruction!(MOV, R1, 2), "operand `rs` of MOV must be a register of class GPR"),
        (base, instruction!(MOV, FLAGS, R1), "operand `rd` of MOV must be a register of class GPR"),
        (base, instruction!(MOV, BANK, R1), "operand `rd` of MOV is a register that needs HasBank"),
        (base, instruction!(INC, R1, R2), "operand `old` of INC must be the same as operand 0"),
        (base, instruction!(ADDI, R1, R2, R3), "operand `imm` of ADDI must be a number"),
        (
            base,
            instruction!(ADDI, R1, R2, 2048),
            "operand `imm` of ADDI must be from -2048 to 2047",
        ),
        (base, instruction!(SHL, R1, R2, 0), "operand `by` of SHL must be from 1 to 31"),
        (base, instruction!(HINT, -1), "operand `hint` of HINT must be from 0 to 255"),
        (base, instruction!(FENCE, 1), "operand `order` of FENCE must be one of [0, 2, 3]"),
        (base, instruction!(BEQZ, R1, 3), "operand `to` of BEQZ must be a multiple of 2"),
        (base, instruction!(LDW, R1, R2, 6), "operand `offset` of LDW must be a multiple of 4"),
        (base, instruction!(LDW, R1, R2, 1024), "operand `offset` of LDW must be from 0 to 1020"),
        (
            base,
            instruction!(BIT, R1, 3),
            "operand `mask` of BIT is invalid: it must be a power of two below 65536",
        ),
        (
            base,
            instruction!(PUSH1, 2, R3),
            "operand `count` of PUSH1 is invalid: it must count the registers",
        ),
        (
            pro,
            instruction!(MULW, R0_R1, R1),
            "operand `rs` of MULW is invalid: it must not be part of the result",
        ),
    ];
    for (processor, instruction, message) in cases {
        assert_eq!(encode(processor, instruction), Err(message.to_owned()));
    }
}

#[test]
fn short_input_is_told_from_invalid() {
    use DecodeError::{Invalid, Truncated};
    let cases: &[(Processor, &[u8], DecodeError)] = &[
        (base, &[], Truncated),
        (base, &[0x01], Truncated),
        (base, &[0x81, 0x21, 0x00], Truncated),
        (pro, &[0x83, 0x14], Truncated),
        (base, &[0x83, 0x14], Invalid),
        (base, &[0x7f], Invalid),
        (base, &[0x81, 0x21, 0x01], Invalid),
        (base, &[0x01, 0x09], Invalid),
        (base, &[0x82, 0x21, 0x20, 0x00], Invalid),
        (base, &[0x87, 0x33, 0x04, 0x00], Invalid),
        (pro, &[0x83, 0x21, 0x00, 0x00], Invalid),
        (pro, &[0x83, 0x10, 0x00, 0x00], Invalid),
    ];
    for &(processor, bytes, error) in cases {
        assert_eq!(decode(processor, bytes), Err(error), "{bytes:02x?}");
    }
}

#[test]
fn every_instruction_that_decodes_encodes_to_the_same() {
    let (encoder, decoder) = (Encoder::new(pro, Hooks), Decoder::new(pro, Hooks));
    let mut random = fastrand::Rng::with_seed(1);
    let mut decoded_count = 0;
    for _ in 0..50_000 {
        let bytes = (random.u32(..) & random.u32(..) & !0x78).to_le_bytes();
        let Ok(decoded) = decoder.decode(&bytes) else { continue };
        let encoded = encoder.encode(&decoded.instruction).unwrap();
        assert_eq!(decoder.decode(&encoded), Ok(decoded));
        assert_eq!(decoder.decode(&encoded[..decoded.size - 1]), Err(DecodeError::Truncated));
        decoded_count += 1;
    }
    assert!(decoded_count > 5_000);
}

#[test]
fn a_stream_is_decoded_up_to_its_first_error() {
    let decoder = Decoder::new(base, Hooks);
    let all =
        Vec::from_iter(decoder.decode_all(&[0x81, 0x21, 0x10, 0x00, 0x01, 0x00, 0x7f, 0x01, 0x00]));
    let expected = [
        (0, Ok(instruction!(ADDI, R1, R2, 1))),
        (4, Ok(instruction!(NOP))),
        (6, Err(DecodeError::Invalid)),
    ];
    assert_eq!(all, expected);
}

#[test]
fn the_caller_orders_namespaces_and_bytes() {
    let hints_first =
        Decoder::new(base, Hooks).namespaces([namespaces::Hints, namespaces::unnamed]);
    assert_eq!(hints_first.decode(&[0x04, 0x02]).unwrap().instruction, instruction!(HINT, 2));

    let addi = instruction!(ADDI, R1, R2, 0x123);
    for (order, bytes) in [
        (ByteOrder::Little, [0x81, 0x21, 0x30, 0x12]),
        (ByteOrder::Big, [0x12, 0x30, 0x21, 0x81]),
        (ByteOrder::LittleHalfwords, [0x30, 0x12, 0x81, 0x21]),
    ] {
        assert_eq!(*Encoder::new(base, Hooks).byte_order(order).encode(&addi).unwrap(), bytes);
        assert_eq!(
            Decoder::new(base, Hooks).byte_order(order).decode(&bytes).unwrap().instruction,
            addi
        );
    }
}

#[test]
fn raw_fields_need_no_hooks() {
    let raw =
        RawDecoder::new(base).identify(&[0x03, 0xa1, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff]).unwrap();
    assert_eq!(
        (raw.opcode(), raw.size(), raw.word(0), raw.field("mask")),
        (BIT, 2, 0xa103, Some(10))
    );
    assert_eq!(format!("{raw:?}"), "BIT { rd: 1, mask: 10 }");
}

#[test]
fn a_branch_is_patched_in_place() {
    let encoder = Encoder::new(base, Hooks);
    let mut code = [0x84, 0x1f, 0x00, 0xff, 0x01, 0x00];
    assert_eq!(encoder.patch(&mut code, BEQZ, 0x46), Ok(()));
    assert!(matches!(encoder.patch(&mut code, BEQZ, 4096), Err(EncodeError::Operand { .. })));
    assert_eq!(encoder.patch(&mut code[1..], BEQZ, 2), Err(EncodeError::NotThere(BEQZ)));
    assert_eq!(encoder.patch(&mut code[..3], BEQZ, 2), Err(EncodeError::NotThere(BEQZ)));
    assert_eq!(encoder.patch(&mut code[4..], NOP, 2), Err(EncodeError::NotPcRelative(NOP)));
    assert_eq!(code, [0x84, 0x13, 0x00, 0x02, 0x01, 0x00]);
}

#[test]
fn long_big_endian_instructions_correspond_too() {
    use wide::{opcodes::*, registers::*};
    let subtarget = wide::Subtarget::new([]);
    let (encoder, decoder) = (wide::Encoder::new(subtarget, ()), wide::Decoder::new(subtarget, ()));
    let cases: &[(wide::Instruction, &[u8])] = &[
        (instruction!(HALT), &[0xff]),
        (instruction!(TEST, A1), &[0x20, 0xf0, 0x00, 0xf0, 0x00]),
        (instruction!(PUSH, 0x0102_0304_0506_0708), &[0x10, 1, 2, 3, 4, 5, 6, 7, 8, 0xee]),
        (instruction!(PUSH, i64::MIN), &[0x10, 0x80, 0, 0, 0, 0, 0, 0, 0, 0xee]),
    ];
    for &(instruction, bytes) in cases {
        assert_eq!(*encoder.encode(&instruction).unwrap(), *bytes);
        assert_eq!(decoder.decode(bytes).unwrap().instruction, instruction);
        assert_eq!(decoder.decode(&bytes[..bytes.len() - 1]), Err(DecodeError::Truncated));
    }
    assert_eq!(decoder.decode(&[0x20, 0xf0, 0x00, 0x00, 0x00]), Err(DecodeError::Invalid));
}
