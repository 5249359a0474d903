//! One operand to its bits and back.
//!
//! An operand may be encoded only if decoding would give it back, so the two directions stand
//! side by side here.

use core::iter;

use super::{HasEncodings, OperandProblem, setup::Setup};
use crate::{
    Operand, Register, RegisterClass,
    tables::{Codec, EncodingTable, EscapeRow, FieldRow, MapEntry, Segment},
};

#[derive(Clone, Copy)]
pub(super) struct Field<T> {
    pub(super) row: &'static FieldRow,
    target: T,
}

impl<T: HasEncodings> Field<T> {
    #[inline]
    pub(super) fn of(target: T, row: u16) -> Self {
        Self { row: &target.encoding_table().fields[usize::from(row)], target }
    }

    #[inline(always)]
    pub(super) fn table(self) -> &'static EncodingTable {
        self.target.encoding_table()
    }

    #[inline]
    pub(super) fn operand(self) -> usize {
        self.row.operand.into()
    }

    pub(super) fn has_bits(self) -> bool {
        self.row.first.mask != 0
    }

    /// How many bits its value has, counting those below the highest that have no place.
    #[inline]
    pub(super) fn width(self) -> u32 {
        u64::BITS - self.row.known.leading_zeros()
    }

    /// Every bit of that width.
    #[inline]
    fn span(self) -> u64 {
        u64::MAX.checked_shr(self.row.known.leading_zeros()).unwrap_or(0)
    }

    /// How a number that it cannot hold follows the instruction, if one may.
    #[inline]
    pub(super) fn escape(self) -> Option<&'static EscapeRow> {
        Some(&self.table().escapes[usize::from(self.row.escape?)])
    }

    #[inline]
    fn segments(self) -> impl Iterator<Item = Segment> {
        let rest = self.table().segment_lists.get(self.row.rest.into());
        iter::once(self.row.first).chain(rest.iter().copied())
    }

    /// The field's value. A bit that the instruction holds twice is set if either copy is.
    #[inline]
    pub(super) fn read(self, words: &[u64]) -> u64 {
        self.segments().fold(self.row.constant, |value, segment| value | segment.read(words))
    }

    /// The field's value, unless two copies of one of its bits disagree.
    #[inline]
    pub(super) fn read_exactly(self, words: &[u64]) -> Option<u64> {
        if self.row.rest == 0 {
            return Some(self.row.constant | self.row.first.read(words));
        }
        self.read_pieces(words)
    }

    fn read_pieces(self, words: &[u64]) -> Option<u64> {
        let value = self.read(words);
        let agrees = |piece: Segment| piece.read(words) == value & piece.mask;
        self.segments().all(agrees).then_some(value)
    }

    #[inline]
    pub(super) fn write(self, words: &mut [u64], value: u64) {
        self.row.first.write(words, value);
        if self.row.rest != 0 {
            self.segments().for_each(|segment| segment.write(words, value));
        }
    }

    /// The operand that `value` stands for.
    #[inline]
    pub(super) fn decode(self, value: u64, setup: &Setup<T>) -> Option<Operand<T>> {
        match self.row.codec {
            Codec::Immediate { sign, .. } => self.number(value, sign),
            Codec::Register { .. } => self.register(value, setup).map(Operand::from),
            Codec::Tied(_) | Codec::Opaque => Some(Operand::Unset),
        }
    }

    /// The number that has the bits `value` and the sign bit `sign`, if the definitions allow it.
    #[inline]
    pub(super) fn number(self, value: u64, sign: u64) -> Option<Operand<T>> {
        let number = extend_sign(value, sign);
        self.admit(number).is_ok().then(|| number.into())
    }

    /// The first member of the field's class that the subtarget has and `value` stands for.
    #[inline(always)]
    pub(super) fn register(self, value: u64, setup: &Setup<T>) -> Option<Register<T>> {
        let Codec::Register { class, map, length, base, .. } = self.row.codec else {
            return None;
        };
        if length != 0 {
            let rank =
                Some(value.wrapping_sub(base.into())).filter(|&rank| rank < length.into())?;
            let entry = MapEntry(self.table().maps[map as usize + rank as usize]);
            match setup.open(entry) {
                Some(register) => return Some(Register::of(self.target, register)),
                None if entry == MapEntry::ABSENT => return None,
                None => {}
            }
        }
        self.search(RegisterClass::of(self.target, class), value, setup)
    }

    #[cold]
    fn search(self, class: RegisterClass<T>, value: u64, setup: &Setup<T>) -> Option<Register<T>> {
        class.members().find(|&member| {
            self.number_of(member) & self.row.known == value && member.exists_on(&setup.subtarget)
        })
    }

    /// The number by which this field knows `register`.
    #[inline]
    fn number_of(self, register: Register<T>) -> u64 {
        let Codec::Register { renumbered: list @ 1.., .. } = self.row.codec else {
            return register.encoding().into();
        };
        let rows = self.table().renumberings.get(list.into());
        let place = rows.binary_search_by_key(&register.index(), |row| row.register.into());
        place.map_or(register.encoding(), |place| rows[place].number).into()
    }

    /// Checks that the definitions allow `number`, whether or not a hook encodes it.
    #[inline(always)]
    pub(super) fn admit(self, number: i64) -> Result<(), OperandProblem<T>> {
        let Codec::Immediate { min, max, choices, .. } = self.row.codec else {
            return Ok(());
        };
        match choices.map(|list| self.table().choice_lists.get(list.into())) {
            Some(choices) if choices.binary_search(&number).is_err() => {
                Err(OperandProblem::NotOneOf(choices))
            }
            _ if !(min..=max).contains(&number) => Err(OperandProblem::OutOfRange { min, max }),
            _ => Ok(()),
        }
    }

    /// The value that stands for an admitted `operand`.
    #[inline]
    pub(super) fn encode(
        self,
        operand: Operand<T>,
        setup: &Setup<T>,
    ) -> Result<u64, OperandProblem<T>> {
        match (self.row.codec, operand) {
            (Codec::Tied(_), _) => Ok(0),
            (_, Operand::Unset) => Err(OperandProblem::Missing),
            (Codec::Immediate { .. }, Operand::Immediate(number)) => self.encode_number(number),
            (Codec::Immediate { .. }, Operand::Register(_)) => Err(OperandProblem::NotAnImmediate),
            (Codec::Register { .. }, Operand::Register(register)) => {
                self.encode_register(register, setup)
            }
            (Codec::Register { class, .. }, Operand::Immediate(_)) => {
                Err(OperandProblem::NotInClass(RegisterClass::of(self.target, class)))
            }
            (Codec::Opaque, _) => Err(OperandProblem::NoEncoding),
        }
    }

    #[inline]
    fn encode_number(self, number: i64) -> Result<u64, OperandProblem<T>> {
        // The range has vouched for the bits above the field.
        let (value, placed) = (number.cast_unsigned(), self.row.placed);
        let step = placed & placed.wrapping_neg();
        match self.misplaced(value) {
            0 => Ok(value),
            wrong if value & wrong & step.wrapping_sub(1) != 0 => {
                Err(OperandProblem::NotAMultipleOf(step))
            }
            _ => Err(OperandProblem::NoEncoding),
        }
    }

    /// The bits of `value`, within the field's width, that have no place and would be lost.
    #[inline]
    fn misplaced(self, value: u64) -> u64 {
        (value ^ self.row.constant) & self.span() & !self.row.placed
    }

    /// Whether the field itself, with no extension, can stand for `number`.
    pub(super) fn holds_number(self, number: i64, escape: &EscapeRow) -> bool {
        let Codec::Immediate { sign, .. } = self.row.codec else { return false };
        let value = number.cast_unsigned() & self.span();
        value != escape.value && self.misplaced(value) == 0 && extend_sign(value, sign) == number
    }

    /// Checks that a hook's `value`, signed or unsigned, loses nothing in the field.
    #[inline]
    pub(super) fn check_hooked(self, value: u64) -> Result<u64, OperandProblem<T>> {
        let spare = self.row.known.leading_zeros();
        let is_narrow = value.leading_zeros() >= spare || value.leading_ones() > spare;
        match is_narrow && self.misplaced(value) == 0 {
            true => Ok(value),
            false if is_narrow => Err(OperandProblem::NoEncoding),
            false => Err(OperandProblem::Overflow(self.width())),
        }
    }

    #[inline]
    fn encode_register(
        self,
        register: Register<T>,
        setup: &Setup<T>,
    ) -> Result<u64, OperandProblem<T>> {
        let number = self.number_of(register);
        let value = number & self.row.placed | self.row.constant;
        let is_alias = |other| self.number_of(other) == number && register.overlaps(other);
        match self.register(value, setup) {
            Some(decoded) if decoded == register || is_alias(decoded) => Ok(value),
            _ => Err(OperandProblem::NoEncoding),
        }
    }

    /// Checks a number as the encoder would, if that takes no hook.
    pub(super) fn accepts(self, number: i64) -> bool {
        let is_plain = self.row.encoder.is_none() && self.row.escape.is_none();
        let is_number = matches!(self.row.codec, Codec::Immediate { .. });
        self.admit(number).is_ok()
            && !(is_plain && is_number && self.encode_number(number).is_err())
    }
}

/// `sign` is the sign bit as a mask, or 0 for an unsigned number.
#[inline]
fn extend_sign(value: u64, sign: u64) -> i64 {
    (value ^ sign).wrapping_sub(sign).cast_signed()
}
