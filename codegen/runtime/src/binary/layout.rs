//! An opcode's encoding, as both directions see it.

use core::{iter::zip, ops::RangeInclusive};

use super::{CheckWith, Rejection, field::Field};
use crate::{
    HasInstructions, Instruction, Opcode, Operand, OperandName, Subtarget,
    tables::{AlternativeRow, Array, Codec, EncodingTable, HookRole, LayoutRow},
};

/// A target with a table of encodings.
pub trait HasEncodings: HasInstructions {
    /// Room for the longest `Inst`, in words.
    type Words: Array<u64>;
    /// Room for the longest instruction, in bytes.
    type Bytes: Array<u8>;

    /// The table.
    #[doc(hidden)]
    fn encoding_table(self) -> &'static EncodingTable;

    /// How many words the table has for each encoding.
    #[doc(hidden)]
    #[inline(always)]
    fn words_per_encoding(self) -> usize {
        Self::Words::LEN
    }
}

impl<T: HasEncodings> Opcode<T> {
    /// The least and the greatest value of the number called `name`, if it encodes one. Where that
    /// depends on the hardware mode, they are those of the first mode that has the instruction.
    ///
    /// A value between them may still be refused, for its alignment or by `OneOf`.
    pub fn immediate_range(self, name: OperandName<T>) -> Option<RangeInclusive<i64>> {
        match Layout::first_of(self)?.field(self.operand_index(name)?)?.row.codec {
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
    pub fn with_defaults(self) -> Self {
        Layout::first_of(self.opcode()).map_or(self, |layout| layout.with_defaults(self))
    }

    /// Whether its fields can hold its numbers, as far as that can be told without hooks.
    #[doc(hidden)]
    pub fn numbers_fit(&self, subtarget: &Subtarget<T>) -> bool {
        let mut fields = Layout::of(self.opcode(), subtarget).into_iter().flat_map(Layout::fields);
        fields
            .all(|field| self.operand(field.operand()).immediate().is_none_or(|n| field.accepts(n)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout<T> {
    pub(super) opcode: Opcode<T>,
    pub(super) row: &'static LayoutRow,
    mask: &'static [u64],
    fixed: &'static [u64],
}

impl<T: HasEncodings> Layout<T> {
    /// The encoding of `opcode` on `subtarget`, if it has one.
    #[inline(always)]
    pub(super) fn of(opcode: Opcode<T>, subtarget: &Subtarget<T>) -> Option<Self> {
        let own = Self::numbered(opcode, opcode.index());
        if own.row.size != 0 {
            return Some(own);
        }
        Self::alternative(opcode, |row| applies(row, subtarget))
    }

    #[inline]
    fn first_of(opcode: Opcode<T>) -> Option<Self> {
        let own = Self::numbered(opcode, opcode.index());
        if own.row.size != 0 { Some(own) } else { Self::alternative(opcode, |_| true) }
    }

    /// The first of the encodings that `opcode` has in some modes only, that `is_wanted`.
    #[cold]
    fn alternative(opcode: Opcode<T>, is_wanted: impl Fn(&AlternativeRow) -> bool) -> Option<Self> {
        let table = opcode.target().encoding_table();
        let is_earlier = |row: &AlternativeRow| (row.opcode as usize) < opcode.index();
        let rows = table.alternatives.iter().enumerate();
        let rows = rows.skip(table.alternatives.partition_point(is_earlier));
        let mut own = rows.take_while(|(_, row)| row.opcode as usize == opcode.index());
        let (place, _) = own.find(|(_, row)| is_wanted(row))?;
        Some(Self::numbered(opcode, table.first_alternative() + place))
    }

    /// The encoding with this `number`, unless it is for other modes than those of `subtarget`.
    #[inline(always)]
    pub(super) fn in_force(number: u32, subtarget: &Subtarget<T>) -> Option<Self> {
        let target = subtarget.target();
        let table = target.encoding_table();
        let opcode = match (number as usize).checked_sub(table.first_alternative()) {
            None => number,
            Some(place) => {
                Some(&table.alternatives[place]).filter(|row| applies(row, subtarget))?.opcode
            }
        };
        Some(Self::numbered(Opcode::of(target, opcode), number as usize))
    }

    #[inline(always)]
    fn numbered(opcode: Opcode<T>, number: usize) -> Self {
        let (table, words) =
            (opcode.target().encoding_table(), opcode.target().words_per_encoding());
        let entry = |entries: &'static [u64], index| &entries[index * words..][..words];
        let layout = usize::from(table.layout_of[number]);
        Self {
            opcode,
            row: &table.layouts[layout],
            mask: entry(table.masks, layout),
            fixed: entry(table.fixed_bits, number),
        }
    }

    #[inline(always)]
    fn table(self) -> &'static EncodingTable {
        self.opcode.target().encoding_table()
    }

    #[inline]
    pub(super) fn size(self) -> usize {
        self.row.size.into()
    }

    #[inline]
    pub(super) fn fixed_bits(self) -> T::Words {
        let mut words = T::Words::filled(0);
        words.as_mut()[..self.fixed.len()].copy_from_slice(self.fixed);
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
        self.field_rows().iter().map(move |&row| Field::of(self.opcode.target(), row))
    }

    #[inline]
    pub(super) fn field_rows(self) -> &'static [u16] {
        self.table().field_lists.get(self.row.fields.into())
    }

    /// The field of the operand at `index`.
    pub(super) fn field(self, index: usize) -> Option<Field<T>> {
        self.fields().find(|field| field.operand() == index)
    }

    #[inline]
    pub(super) fn with_defaults(self, mut instruction: Instruction<T>) -> Instruction<T> {
        for field in self.fields() {
            if let Codec::Immediate { default: Some(number), .. } = field.row.codec
                && instruction.operand(field.operand()) == Operand::Unset
            {
                instruction.store(field.operand(), number.into());
            }
        }
        instruction
    }

    /// Refuses `words` if they hold a combination of numbers that the instruction is `Refusing`.
    #[inline(always)]
    pub(super) fn apply_rules(self, words: &T::Words) -> Result<(), Rejection> {
        if self.row.rules == 0 {
            return Ok(());
        }
        let EncodingTable { rule_lists, verdicts, refusals, reasons, .. } = self.table();
        for rule in rule_lists.get(self.row.rules.into()) {
            let verdict = *rule.pick(verdicts, rule.read(words.as_ref()));
            if let Some(row) = usize::from(verdict).checked_sub(1) {
                let (operand, reason) = (Some(refusals[row].into()), reasons.get(row));
                return Err(Rejection { operand, reason });
            }
        }
        Ok(())
    }

    /// The first hook that it takes as an encoder or as a decoder, if the target lacks its hooks.
    #[inline(always)]
    pub(super) fn missing_hook(self, role: HookRole) -> Option<&'static str> {
        if !T::LACKS_HOOKS {
            return None;
        }
        let hook = match role {
            HookRole::Decoder => {
                self.row.decoder.or_else(|| self.fields().find_map(|field| field.row.decoder))
            }
            _ => self.fields().find_map(|field| field.row.encoder).or(self.row.post_encoder),
        };
        let check = || {
            Some((HookRole::Check, *self.table().check_lists.get(self.row.checks.into()).first()?))
        };
        let (role, hook) = hook.map(|hook| (role, hook)).or_else(check)?;
        Some(self.opcode.target().hook_name(role, hook))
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
        let checks = self.table().check_lists.get(self.row.checks.into());
        checks.iter().try_for_each(|&check| T::check(hooks, check, instruction, subtarget))
    }
}

fn applies<T: HasEncodings>(row: &AlternativeRow, subtarget: &Subtarget<T>) -> bool {
    (row.encoding_modes >> subtarget.encoding_mode().index())
        & (row.register_modes >> subtarget.hw_mode().index())
        & 1
        != 0
}
