//! An identified instruction whose fields are still bits.

use core::fmt;

use super::{HasEncodings, field::Field, layout::Layout, setup::Setup};
use crate::{Opcode, tables::Codec};

/// An opcode and its bits, with the operands not yet interpreted.
#[derive(Clone, Copy)]
pub struct RawInstruction<T: HasEncodings> {
    /// The tree's, which is known sooner than the layout's, so the next instruction need not wait.
    pub(super) size: u8,
    pub(super) layout: Layout<T>,
    pub(super) words: T::Words,
}

/// The bits that an instruction holds for one operand, put back together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawField {
    /// The field's name in the definitions.
    pub name: &'static str,
    /// The position of its operand, or of the first part of a compound one.
    pub operand: usize,
    /// Its value, not sign-extended.
    pub value: u64,
}

impl<T: HasEncodings> RawInstruction<T> {
    /// The opcode.
    #[inline]
    pub fn opcode(&self) -> Opcode<T> {
        self.layout.opcode
    }

    /// The size of `Inst` in bytes. An extension, which only [`Decoder`](super::Decoder) reads, may
    /// follow it.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Bits `64 * index` and up of `Inst`.
    pub fn word(&self, index: usize) -> u64 {
        let bits = (self.size() * 8).saturating_sub(index.saturating_mul(64)).min(64);
        if bits == 0 { 0 } else { self.words.as_ref()[index] & u64::MAX >> (64 - bits) }
    }

    /// The fields, in the order of their operands.
    pub fn fields(&self) -> impl Iterator<Item = RawField> + Clone {
        self.layout.fields().filter(|field| field.has_bits()).map(|field| RawField {
            name: field.table().field_names.get(field.row.name.into()),
            operand: field.operand(),
            value: field.read(self.words.as_ref()),
        })
    }

    /// The value of the field called `name`.
    pub fn field(&self, name: &str) -> Option<u64> {
        self.fields().find(|field| field.name == name).map(|field| field.value)
    }

    pub(super) fn names_registers(&self, setup: &Setup<T>) -> bool {
        let is_plain_register = |field: &Field<T>| {
            matches!(field.row.codec, Codec::Register { .. }) && field.row.decoder.is_none()
        };
        let mut registers = self.layout.fields().filter(is_plain_register);
        self.layout.row.decoder.is_some()
            || registers
                .all(|field| field.register(field.read(self.words.as_ref()), setup).is_some())
    }
}

impl<T: HasEncodings> fmt::Debug for RawInstruction<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(self.opcode().name());
        for field in self.fields() {
            fields.field(field.name, &field.value);
        }
        fields.finish()
    }
}
