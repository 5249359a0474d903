//! An opcode's encoding, as both directions see it.

use core::{iter::zip, marker::PhantomData, ops::RangeInclusive};

use super::{CheckWith, Rejection, field::Field};
use crate::{
    HasInstructions, Instruction, Opcode, Operand, OperandName, Subtarget,
    tables::{Array, Codec, EncodingTable, LayoutRow},
};

/// A target with a table of encodings.
pub trait HasEncodings: HasInstructions {
    /// Room for the longest instruction, in words.
    type Words: Array<u64>;
    /// Room for the longest instruction, in bytes.
    type Bytes: Array<u8>;
    /// The table.
    const ENCODINGS: &'static EncodingTable;
}

impl<T: HasEncodings> Opcode<T> {
    /// The least and the greatest value of the number called `name`, if it encodes one.
    ///
    /// A value between them may still be refused, for its alignment or by `OneOf`.
    pub fn immediate_range(self, name: OperandName<T>) -> Option<RangeInclusive<i64>> {
        match Layout::of(self).field(self.operand_index(name)?)?.row.codec {
            Codec::Immediate { min, max, .. } => Some(min..=max),
            _ => None,
        }
    }
}

impl<T: HasEncodings> Instruction<T> {
    /// This instruction with a number for each unset operand that has a default, or that can have
    /// only one value.
    #[must_use]
    #[inline]
    pub fn with_defaults(mut self) -> Self {
        for field in Layout::of(self.opcode()).fields() {
            if let Codec::Immediate { default: Some(number), .. } = field.row.codec
                && self.operand(field.operand()) == Operand::Unset
            {
                self.store(field.operand(), number.into());
            }
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout<T> {
    pub(super) row: &'static LayoutRow,
    mask: &'static [u64],
    fixed: &'static [u64],
    target: PhantomData<T>,
}

impl<T: HasEncodings> Layout<T> {
    #[inline(always)]
    pub(super) fn of(opcode: Opcode<T>) -> Self {
        let entry = |table: &'static [u64], index| &table[index * T::Words::LEN..][..T::Words::LEN];
        let layout = usize::from(T::ENCODINGS.layout_of[opcode.index()]);
        Self {
            row: &T::ENCODINGS.layouts[layout],
            mask: entry(T::ENCODINGS.masks, layout),
            fixed: entry(T::ENCODINGS.fixed_bits, opcode.index()),
            target: PhantomData,
        }
    }

    #[inline]
    pub(super) fn size(self) -> usize {
        self.row.size.into()
    }

    #[inline]
    pub(super) fn fixed_bits(self) -> T::Words {
        let mut words = T::Words::filled(0);
        words.as_mut().copy_from_slice(self.fixed);
        words
    }

    /// The identifying bits of `words` that are wrong for this opcode.
    #[inline]
    pub(super) fn mismatches(self, words: &T::Words) -> impl Iterator<Item = u64> {
        zip(words.as_ref(), zip(self.fixed, self.mask))
            .map(|(word, (fixed, mask))| (word ^ fixed) & mask)
    }

    #[inline]
    pub(super) fn matches(self, words: &T::Words) -> bool {
        self.mismatches(words).all(|bits| bits == 0)
    }

    #[inline]
    pub(super) fn fields(self) -> impl Iterator<Item = Field<T>> + Clone {
        self.field_rows().iter().copied().map(Field::at)
    }

    #[inline]
    pub(super) fn field_rows(self) -> &'static [u16] {
        T::ENCODINGS.field_lists.get(self.row.fields.into())
    }

    /// The field of the operand at `index`.
    pub(super) fn field(self, index: usize) -> Option<Field<T>> {
        self.fields().find(|field| field.operand() == index)
    }

    /// Refuses `words` if they hold a combination of numbers that the instruction is `Refusing`.
    #[inline(always)]
    pub(super) fn apply_rules(self, words: &T::Words) -> Result<(), Rejection> {
        if self.row.rules == 0 {
            return Ok(());
        }
        let EncodingTable { rule_lists, verdicts, refusals, reasons, .. } = T::ENCODINGS;
        for rule in rule_lists.get(self.row.rules.into()) {
            let verdict = *rule.pick(verdicts, rule.read(words.as_ref()));
            if let Some(row) = usize::from(verdict).checked_sub(1) {
                let (operand, reason) = (Some(refusals[row].into()), reasons.get(row));
                return Err(Rejection { operand, reason });
            }
        }
        Ok(())
    }

    /// Runs the hooks that check the instruction as a whole.
    #[inline]
    pub(super) fn check<H>(
        self,
        hooks: &H,
        instruction: &Instruction<T>,
        subtarget: &Subtarget<T>,
    ) -> Result<(), Rejection>
    where
        T: CheckWith<H>,
    {
        if self.row.checks == 0 {
            return Ok(());
        }
        let checks = T::ENCODINGS.check_lists.get(self.row.checks.into());
        checks.iter().try_for_each(|&check| T::check(hooks, check, instruction, subtarget))
    }
}
