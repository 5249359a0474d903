//! Straight-line code in the making: its registers, its constants, its waits and its hazards.

use tdgen_amdgpu::{
    Instruction, Opcode, Operand, Register, Subtarget,
    classes::{SReg_32, VGPR_32},
    features::FeatureCDNA3,
    opcodes::{S_MOV_B32, S_NOP, S_WAIT_ALU, S_WAIT_DSCNT, S_WAIT_LOADCNT, S_WAITCNT, V_MOV_B32},
    operands::{lgkmcnt, vmcnt},
    predicates::HasOddTuples,
    registers::M0,
};
use tdgen_runtime::EncodeError;

use super::{
    Input, LowerError, Lowered,
    hazards::{AluWait, missing_wait_states},
};
use crate::{Encoder, Hooks, hooks::is_inline, select::tuple};

pub(super) type Result<T = ()> = std::result::Result<T, LowerError>;

/// Appends an instruction, given its pseudo and its operands in the descriptor's order.
macro_rules! emit {
    ($code:expr, $pseudo:expr $(, $operand:expr)*) => {
        $code.emit($pseudo, &[$($operand.into()),*])
    };
}
pub(super) use emit;

pub(super) struct Code {
    pub(super) subtarget: Subtarget,
    inputs: Vec<(Input, Register)>,
    instructions: Vec<Instruction>,
    next_scalar: usize,
    next_vector: usize,
}

impl Code {
    pub(super) fn new(subtarget: Subtarget) -> Self {
        let (inputs, instructions) = (Vec::new(), Vec::new());
        Self { subtarget, inputs, instructions, next_scalar: 0, next_vector: 0 }
    }

    pub(super) fn finish(self, result: &[Register]) -> Lowered {
        Lowered { inputs: self.inputs, result: tuple(result), instructions: self.instructions }
    }

    /// Unused scalar registers that make a tuple.
    pub(super) fn scalars(&mut self, width: usize) -> Vec<Register> {
        let first = self.next_scalar.next_multiple_of(width.clamp(1, 4));
        self.next_scalar = first + width;
        SReg_32.members().skip(first).take(width).collect()
    }

    /// Unused vector registers that make a tuple.
    pub(super) fn vectors(&mut self, width: usize) -> Vec<Register> {
        if width > 1 {
            self.align_vectors();
        }
        self.next_vector += width;
        VGPR_32.members().skip(self.next_vector - width).take(width).collect()
    }

    /// Makes the next vector register an even one, where tuples must start at those.
    pub(super) fn align_vectors(&mut self) {
        if !self.subtarget.satisfies(HasOddTuples) {
            self.next_vector = self.next_vector.next_multiple_of(2);
        }
    }

    pub(super) fn scalar(&mut self) -> Register {
        self.scalars(1)[0]
    }

    pub(super) fn vector(&mut self) -> Register {
        self.vectors(1)[0]
    }

    /// Records that the caller puts `input` in `registers`, if there are any.
    pub(super) fn receive(&mut self, input: Input, registers: &[Register]) {
        self.inputs.extend(tuple(registers).map(|whole| (input, whole)));
    }

    pub(super) fn receive_scalars(&mut self, input: Input, width: usize) -> Vec<Register> {
        let registers = self.scalars(width);
        self.receive(input, &registers);
        registers
    }

    pub(super) fn has(&self, pseudo: Opcode) -> bool {
        pseudo.real_on(&self.subtarget).is_some()
    }

    /// The subtarget's form of `pseudo`, with no operands yet.
    pub(super) fn blank(&self, pseudo: Opcode) -> Result<Instruction> {
        let real = pseudo.real_on(&self.subtarget).ok_or(EncodeError::NoEncoding(pseudo))?;
        Ok(Instruction::new(real))
    }

    pub(super) fn emit(&mut self, pseudo: Opcode, operands: &[Operand]) -> Result {
        let real = self.blank(pseudo)?.opcode();
        self.push(Instruction::from_operands(real, operands.iter().copied())?)
    }

    /// Appends `instruction`, after whatever must come before it.
    pub(super) fn push(&mut self, instruction: Instruction) -> Result {
        Encoder::new(self.subtarget, Hooks).encode(&instruction)?;
        // Up to gfx8, m0 is the limit of local addresses.
        if instruction.opcode().descriptor().implicit_uses().any(|used| used == M0) {
            emit!(self, S_MOV_B32, M0, -1)?;
        }
        for wait in AluWait::ALL {
            if self.has(S_WAIT_ALU) && wait.is_needed(&self.instructions, &instruction) {
                self.push(self.blank(S_WAIT_ALU)?.with(wait.counter(), 0)?)?;
            }
        }
        if self.subtarget.has(FeatureCDNA3)
            && let Some(count) =
                missing_wait_states(&self.instructions, &instruction).checked_sub(1)
        {
            emit!(self, S_NOP, count as i64)?;
        }
        self.instructions.push(instruction.with_defaults());
        Ok(())
    }

    /// Waits until the result of `access` has arrived, in each counter that it is outstanding in.
    pub(super) fn wait_for(&mut self, access: Opcode) -> Result {
        let flags = access.ts_flags();
        let counters =
            [(flags.vm_cnt(), vmcnt, S_WAIT_LOADCNT), (flags.lgkm_cnt(), lgkmcnt, S_WAIT_DSCNT)];
        let mut counters = counters.into_iter().filter(|&(is_used, ..)| is_used);
        if !self.has(S_WAITCNT) {
            return counters.try_for_each(|(.., wait)| emit!(self, wait, 0));
        }
        let wait =
            counters.try_fold(self.blank(S_WAITCNT)?, |wait, (_, name, _)| wait.with(name, 0));
        self.push(wait?)
    }

    /// Copies a register, or any 32 bits, to a scalar or a vector register.
    pub(super) fn copy(&mut self, to: Register, source: impl Into<Operand>) -> Result {
        emit!(self, if VGPR_32.contains(to) { V_MOV_B32 } else { S_MOV_B32 }, to, source)
    }

    /// `source` as arithmetic can take it. A literal goes to a register that `allocate` gives.
    pub(super) fn without_literal(
        &mut self,
        source: Operand,
        allocate: fn(&mut Self) -> Register,
    ) -> Result<Operand> {
        if source.immediate().is_none_or(|bits| is_inline(bits, &self.subtarget)) {
            return Ok(source);
        }
        let register = allocate(self);
        self.copy(register, source)?;
        Ok(register.into())
    }
}

/// The low and the high 32 bits of `number`, each unsigned.
pub(super) fn halves(number: i64) -> [Operand; 2] {
    [number, number >> 32].map(|half| i64::from(half as u32).into())
}

/// The tuple of `parts` as an operand. If there is none, it is unset, and the encoder refuses it.
pub(super) fn whole(parts: &[Register]) -> Operand {
    tuple(parts).map(Operand::from).unwrap_or_default()
}
