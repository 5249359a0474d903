//! One operand to its bits and back.
//!
//! An operand may be encoded only if decoding would give it back, so the two directions stand
//! side by side here.

use core::{iter, marker::PhantomData};

use super::{HasEncodings, OperandProblem, setup::Setup};
use crate::{
    Operand, Register, RegisterClass,
    tables::{Codec, FieldRow, MapEntry, Segment},
};

#[derive(Clone, Copy)]
pub(super) struct Field<T> {
    pub(super) row: &'static FieldRow,
    target: PhantomData<T>,
}

impl<T: HasEncodings> Field<T> {
    #[inline]
    pub(super) fn at(row: u16) -> Self {
        Self { row: &T::ENCODINGS.fields[usize::from(row)], target: PhantomData }
    }

    #[inline]
    pub(super) fn operand(self) -> usize {
        self.row.operand.into()
    }

    pub(super) fn has_bits(self) -> bool {
        self.row.first.mask != 0
    }

    #[inline]
    fn segments(self) -> impl Iterator<Item = Segment> {
        let rest = T::ENCODINGS.segment_lists.get(self.row.rest.into());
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
            Codec::Immediate { sign, .. } => {
                let number = (value ^ sign).wrapping_sub(sign).cast_signed();
                self.admit(number).is_ok().then(|| number.into())
            }
            Codec::Register { .. } => self.register(value, setup).map(Operand::from),
            Codec::Tied(_) | Codec::Opaque => Some(Operand::Unset),
        }
    }

    /// The first member of the field's class that `subtarget` has and `value` stands for.
    #[inline(always)]
    pub(super) fn register(self, value: u64, setup: &Setup<T>) -> Option<Register<T>> {
        let Codec::Register { class, map, length, base } = self.row.codec else {
            return None;
        };
        if length != 0 {
            let rank =
                Some(value.wrapping_sub(base.into())).filter(|&rank| rank < length.into())?;
            let entry = MapEntry(T::ENCODINGS.maps[map as usize + rank as usize]);
            match setup.open(entry) {
                Some(register) => return Some(Register::at(register)),
                None if entry == MapEntry::ABSENT => return None,
                None => {}
            }
        }
        self.search(RegisterClass::at(class), value, setup)
    }

    #[cold]
    fn search(self, class: RegisterClass<T>, value: u64, setup: &Setup<T>) -> Option<Register<T>> {
        class.members().find(|member| {
            u64::from(member.encoding()) & self.row.known == value
                && member.exists_on(&setup.subtarget)
        })
    }

    /// Checks that the definitions allow `number`. The encoder does this before any hook.
    #[inline(always)]
    pub(super) fn admit(self, number: i64) -> Result<(), OperandProblem<T>> {
        let Codec::Immediate { min, max, choices, .. } = self.row.codec else {
            return Ok(());
        };
        match choices.map(|list| T::ENCODINGS.choice_lists.get(list.into())) {
            Some(choices) if !choices.contains(&number) => Err(OperandProblem::NotOneOf(choices)),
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
            (Codec::Immediate { .. }, Operand::Immediate(number)) => self.encode_number(number),
            (Codec::Immediate { .. }, Operand::Register(_)) => Err(OperandProblem::NotAnImmediate),
            (Codec::Register { .. }, Operand::Register(register)) => {
                self.encode_register(register, setup)
            }
            (Codec::Register { class, .. }, Operand::Immediate(_)) => {
                Err(OperandProblem::NotInClass(RegisterClass::at(class)))
            }
            (Codec::Tied(_) | Codec::Opaque, _) if !self.has_bits() => Ok(0),
            (_, Operand::Register(register)) => Ok(register.encoding().into()),
            (_, Operand::Immediate(number)) => Ok(number as u64),
            (_, Operand::Unset) => Err(OperandProblem::Missing),
        }
    }

    #[inline]
    fn encode_number(self, number: i64) -> Result<u64, OperandProblem<T>> {
        let (value, known) = (number as u64, self.row.known);
        // The range has vouched for the bits above the field.
        let span = u64::MAX.checked_shr(known.leading_zeros()).unwrap_or(0);
        let wrong = (value ^ self.row.constant) & span & !self.row.placed;
        let step = self.row.placed & self.row.placed.wrapping_neg();
        match wrong {
            0 => Ok(value),
            _ if value & wrong & step.wrapping_sub(1) != 0 => {
                Err(OperandProblem::NotAMultipleOf(step))
            }
            _ => Err(OperandProblem::NoEncoding),
        }
    }

    #[inline]
    fn encode_register(
        self,
        register: Register<T>,
        setup: &Setup<T>,
    ) -> Result<u64, OperandProblem<T>> {
        let value = u64::from(register.encoding()) & self.row.placed | self.row.constant;
        match self.register(value, setup) {
            Some(decoded) if decoded.encoding() == register.encoding() => Ok(value),
            _ => Err(OperandProblem::NoEncoding),
        }
    }
}
