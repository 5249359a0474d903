//! What hand-written hooks see.
//!
//! Hooks are methods of the traits `InstructionChecks`, `EncoderHooks` and `DecoderHooks`, which
//! are generated for each target. The `…With` traits here are generated glue that calls those
//! methods by number; they matter to users only as bounds in code that is generic over targets.

use core::cell::Cell;

use super::{
    ByteOrder, DecodeError, HasEncodings, RawInstruction,
    extension::{Extension, Trailer},
    field::Field,
    setup::Setup,
};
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
    /// The instruction's address, if the caller gave one.
    pub address: Option<u64>,
    /// The position of the operand to encode, or of the first part of a compound one.
    pub index: usize,
    /// The operand to encode. A register is known to be in its class.
    pub operand: Operand<T>,
    /// How many bits the hook's result may have, signed or unsigned. A wider one is an error.
    pub width: u32,
    /// The low 64 bits of the encoding so far, which a `PostEncoderMethod` replaces.
    pub bits: u64,
    pub(super) byte_order: ByteOrder,
    pub(super) extension: &'a Cell<Extension>,
}

impl<T: HasEncodings> EncodeContext<'_, T> {
    /// How many bytes earlier operands have put after the instruction's `Inst`.
    pub fn extension_size(&self) -> usize {
        self.extension.get().bytes().len()
    }

    /// Puts `value` in `size` bytes, which start `offset` bytes after the instruction's `Inst`.
    /// Operands that share those bytes must give the same value.
    ///
    /// # Errors
    /// If the value does not fit or does not agree, or if the bytes would leave a gap or end more
    /// than 16 bytes after `Inst`.
    pub fn write_extension(
        &self,
        offset: usize,
        size: usize,
        value: u64,
    ) -> Result<(), &'static str> {
        let mut extension = self.extension.get();
        extension.write(self.byte_order, offset, size, value)?;
        self.extension.set(extension);
        Ok(())
    }
}

/// The input and the output of a `DecoderMethod`.
pub struct DecodeContext<'a, T: HasEncodings> {
    pub(super) raw: &'a RawInstruction<T>,
    pub(super) setup: &'a Setup<T>,
    pub(super) address: Option<u64>,
    pub(super) instruction: &'a mut Instruction<T>,
    pub(super) trailer: Trailer<'a>,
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

    /// How many bits that value has.
    pub fn width(&self) -> u32 {
        self.field.map_or(u64::BITS.min(8 * u32::from(self.raw.size)), Field::width)
    }

    /// The instruction's address, if the caller gave one.
    pub fn address(&self) -> Option<u64> {
        self.address
    }

    /// The register of the operand's class that [`bits`](Self::bits) stands for.
    #[inline]
    pub fn register(&self) -> Option<Register<T>> {
        self.field?.register(self.bits, self.setup)
    }

    /// How many bytes earlier operands have read after the instruction's `Inst`.
    pub fn extension_size(&self) -> usize {
        self.trailer.size
    }

    /// The unsigned number in the `size` bytes that start `offset` bytes after the instruction's
    /// `Inst`. The instruction grows to include them.
    ///
    /// # Errors
    /// If the input ends sooner.
    #[inline]
    pub fn read_extension(&mut self, offset: usize, size: usize) -> Result<u64, DecodeError> {
        self.trailer.read(self.setup.byte_order, offset, size)
    }

    /// Sets the next operand.
    ///
    /// # Errors
    /// If the instruction has no more operands, or the definitions do not allow this one.
    #[inline]
    pub fn push(&mut self, operand: impl Into<Operand<T>>) -> Result<(), DecodeError> {
        let operand = operand.into();
        if !self.allows(operand) || self.instruction.set(self.next, operand).is_err() {
            return Err(DecodeError::Invalid);
        }
        self.next += 1;
        Ok(())
    }

    #[inline]
    fn allows(&self, operand: Operand<T>) -> bool {
        if let Operand::Immediate(number) = operand {
            let field = self.field.or_else(|| self.raw.layout.field(self.next));
            return field.is_none_or(|field| field.admit(number).is_ok());
        }
        let info = self.instruction.opcode().descriptor().operand(self.next);
        info.is_none_or(|info| {
            super::operands::check_register(operand, info, self.subtarget()).is_ok()
        })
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
