//! What hand-written hooks see.
//!
//! Hooks are methods of the traits `InstructionChecks`, `EncoderHooks` and `DecoderHooks`, which
//! are generated for each target. The `…With` traits here are generated glue that calls those
//! methods by number; they matter to users only as bounds in code that is generic over targets.

use super::{DecodeError, HasEncodings, RawInstruction, field::Field, setup::Setup};
use crate::{Instruction, Operand, Register, Subtarget};

/// A target whose instruction checks `H` implements.
pub trait CheckWith<H>: HasEncodings {
    #[doc(hidden)]
    fn check(
        hooks: &H,
        hook: u16,
        instruction: &Instruction<Self>,
        subtarget: &Subtarget<Self>,
    ) -> Result<(), Rejection>;
}

/// A target whose encoder hooks `H` implements.
pub trait EncodeWith<H>: CheckWith<H> {
    #[doc(hidden)]
    fn encode(hooks: &H, hook: u16, context: &EncodeContext<Self>) -> Result<u64, &'static str>;
}

/// A target whose decoder hooks `H` implements.
pub trait DecodeWith<H>: CheckWith<H> {
    #[doc(hidden)]
    fn decode(hooks: &H, hook: u16, context: &mut DecodeContext<Self>) -> Result<(), DecodeError>;
}

/// A check hook's reason to refuse an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The position of the operand to blame, if there is one.
    pub operand: Option<usize>,
    /// What would be right.
    pub reason: &'static str,
}

/// The input of an `EncoderMethod` or a `PostEncoderMethod`.
#[derive(Clone, Copy, Debug)]
pub struct EncodeContext<'a, T: HasEncodings> {
    /// The instruction being encoded.
    pub instruction: &'a Instruction<T>,
    /// The subtarget that it is for.
    pub subtarget: &'a Subtarget<T>,
    /// The position of the operand to encode, or of the first part of a compound one.
    pub index: usize,
    /// The operand to encode. A register is known to be in its class.
    pub operand: Operand<T>,
    /// The low 64 bits of the encoding so far, which a `PostEncoderMethod` replaces.
    pub bits: u64,
}

/// The input and the output of a `DecoderMethod`.
pub struct DecodeContext<'a, T: HasEncodings> {
    pub(super) raw: &'a RawInstruction<T>,
    pub(super) setup: &'a Setup<T>,
    pub(super) instruction: &'a mut Instruction<T>,
    pub(super) field: Option<Field<T>>,
    pub(super) bits: u64,
    pub(super) next: usize,
}

impl<T: HasEncodings> DecodeContext<'_, T> {
    /// The field's value; for an instruction's own hook, the instruction's low 64 bits.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.bits
    }

    /// The register of the operand's class that [`bits`](Self::bits) stands for.
    #[inline]
    pub fn register(&self) -> Option<Register<T>> {
        self.field?.register(self.bits, self.setup)
    }

    /// Sets the next operand.
    ///
    /// # Errors
    /// If the instruction has no more operands.
    #[inline]
    pub fn push(&mut self, operand: impl Into<Operand<T>>) -> Result<(), DecodeError> {
        self.instruction.set(self.next, operand).or(Err(DecodeError::Invalid))?;
        self.next += 1;
        Ok(())
    }

    /// The instruction, as far as it is decoded.
    pub fn instruction(&self) -> &Instruction<T> {
        self.instruction
    }

    /// All of the instruction's bits and fields.
    pub fn raw(&self) -> &RawInstruction<T> {
        self.raw
    }

    /// The subtarget that is being decoded for.
    pub fn subtarget(&self) -> &Subtarget<T> {
        &self.setup.subtarget
    }
}
