//! What must stand between two instructions, where the hardware does not wait by itself.

use tdgen_amdgpu::{
    Instruction, OperandName, Register,
    classes::VGPR_32,
    operands::{sa_sdst, va_vcc},
    registers::{EXEC, SRC_SCC},
};

/// What an `s_wait_alu` waits for.
#[derive(Clone, Copy)]
pub(super) enum AluWait {
    /// `depctr_va_vcc(0)`: vector instructions have written vcc.
    Carry,
    /// `depctr_sa_sdst(0)`: scalar instructions have written their results.
    ScalarResults,
}

impl AluWait {
    pub(super) const ALL: [Self; 2] = [Self::ScalarResults, Self::Carry];

    pub(super) fn counter(self) -> OperandName {
        match self {
            Self::Carry => va_vcc,
            Self::ScalarResults => sa_sdst,
        }
    }

    /// Whether `next` needs it after `earlier`, on gfx12.
    ///
    /// Once vector code has read a scalar register, arithmetic may read that register ahead of a
    /// write to it. The caller's code may have read any. Memory instructions are not affected.
    pub(super) fn is_needed(self, earlier: &[Instruction], next: &Instruction) -> bool {
        let is_writer = match self {
            Self::Carry => is_vector,
            Self::ScalarResults => is_scalar,
        };
        let pending = earlier.iter().rev().take_while(|one| !self.is_done_by(one));
        let mut written = pending.filter(|one| is_writer(one)).flat_map(writes);
        (is_vector(next) || is_scalar(next)) && written.any(|one| reads_scalar(next, one))
    }

    fn is_done_by(self, instruction: &Instruction) -> bool {
        instruction.get(self.counter()) == Some(0.into())
    }
}

/// On gfx942, two instructions must stand between a vector instruction that writes a scalar
/// register and one that reads it.
pub(super) fn missing_wait_states(earlier: &[Instruction], next: &Instruction) -> usize {
    const WAIT_STATES: usize = 2;
    let feeds_next = |one: &Instruction| {
        is_vector(one) && is_vector(next) && writes(one).any(|written| reads_scalar(next, written))
    };
    let between = earlier.iter().rev().take(WAIT_STATES).position(feeds_next);
    between.map_or(0, |between| WAIT_STATES - between)
}

fn is_vector(instruction: &Instruction) -> bool {
    instruction.opcode().ts_flags().valu()
}

fn is_scalar(instruction: &Instruction) -> bool {
    instruction.opcode().ts_flags().salu()
}

/// Whether `instruction` reads a part of `register`, and that is neither vector, exec nor scc.
fn reads_scalar(instruction: &Instruction, register: Register) -> bool {
    let descriptor = instruction.opcode().descriptor();
    let named = instruction.operands().skip(descriptor.num_defs());
    let reads = named.filter_map(|operand| operand.register()).chain(descriptor.implicit_uses());
    let mut scalars =
        reads.filter(|&read| read != EXEC && read != SRC_SCC && !VGPR_32.contains(read));
    scalars.any(|read| read.overlaps(register))
}

pub(super) fn writes(instruction: &Instruction) -> impl Iterator<Item = Register> {
    let descriptor = instruction.opcode().descriptor();
    let named = instruction.operands().take(descriptor.num_defs());
    named.filter_map(|operand| operand.register()).chain(descriptor.implicit_defs())
}
