//! Emits a compare-and-swap loop as a JIT would, straight to bytes, and lists the result.

use anyhow::Result;
use riscv_example::operands::{imm, rd, rs1, rs2, target};
use riscv_example::{Decoder, Encoder, Instruction, Opcode, Printer, Register};
use riscv_example::{opcodes, processors, registers};

const ZERO: Register = registers::X0;
const RETURN_ADDRESS: Register = registers::X1;
const OLD: Register = registers::X5;
const FAILED: Register = registers::X6;
/// The first argument, and the result.
const ADDRESS: Register = registers::X10;
const EXPECTED: Register = registers::X11;
const NEW: Register = registers::X12;

struct Emitter {
    encoder: Encoder,
    code: Vec<u8>,
}

/// A branch that has been emitted, and does not know its target yet.
#[must_use]
struct Branch {
    opcode: Opcode,
    position: usize,
}

impl Emitter {
    fn position(&self) -> usize {
        self.code.len()
    }

    fn emit(&mut self, instruction: Instruction) -> Result<()> {
        self.code.extend_from_slice(&self.encoder.encode(&instruction)?);
        Ok(())
    }

    fn branch(&mut self, instruction: Instruction) -> Result<Branch> {
        let branch = Branch { opcode: instruction.opcode(), position: self.position() };
        self.emit(instruction.with(target, 0)?)?;
        Ok(branch)
    }

    fn aim(&mut self, branch: Branch, position: usize) -> Result<()> {
        let displacement = i64::try_from(position)? - i64::try_from(branch.position)?;
        Ok(self.encoder.patch(&mut self.code[branch.position..], branch.opcode, displacement)?)
    }
}

/// `fn(address: *mut u64, expected: u64, new: u64) -> u64`, which returns the value that it found.
fn compare_and_swap(code: &mut Emitter) -> Result<()> {
    let op = Instruction::new;

    let retry = code.position();
    code.emit(op(opcodes::LR_D_AQRL).with(rd, OLD)?.with(rs1, ADDRESS)?)?;
    let if_unexpected = code.branch(op(opcodes::BNE).with(rs1, OLD)?.with(rs2, EXPECTED)?)?;
    code.emit(op(opcodes::SC_D_RL).with(rd, FAILED)?.with(rs2, NEW)?.with(rs1, ADDRESS)?)?;
    let if_failed = code.branch(op(opcodes::BNE).with(rs1, FAILED)?.with(rs2, ZERO)?)?;
    code.aim(if_failed, retry)?;

    code.aim(if_unexpected, code.position())?;
    code.emit(op(opcodes::ADDI).with(rd, ADDRESS)?.with(rs1, OLD)?.with(imm, 0)?)?;
    code.emit(op(opcodes::JALR).with(rd, ZERO)?.with(rs1, RETURN_ADDRESS)?.with(imm, 0)?)
}

fn main() -> Result<()> {
    let processor = processors::rv64ima;
    let mut emitter = Emitter { encoder: Encoder::new(processor, ()), code: Vec::new() };
    compare_and_swap(&mut emitter)?;

    let printer = Printer::new(processor, ());
    for (offset, instruction) in Decoder::new(processor, ()).decode_all(&emitter.code) {
        let instruction = instruction?;
        let bytes = &emitter.code[offset..][..instruction.opcode().descriptor().size()];
        println!("{offset:2}: {bytes:02x?}  {}", printer.display(&instruction));
    }
    Ok(())
}
