//! The matcher's rows: each is one way to write one instruction.

use core::{fmt, marker::PhantomData, ops::Range};

use super::MatchClass;
use crate::{
    HasInstructions, Opcode, Requirements,
    id::named_id,
    tables::{Array, ConvertStep, FormRow, GuardRow, MatcherTable},
};

/// A target with a matcher.
pub trait HasMatcher: HasInstructions {
    /// Room for one bit per guard.
    type GuardWords: Array<u64>;
    /// The table.
    const MATCHER: &'static MatcherTable;
}

named_id! {
    /// The first word of an instruction, in lower case.
    Mnemonic<T: HasMatcher>(u16) in T::MATCHER.mnemonics
}

impl<T: HasMatcher> Mnemonic<T> {
    /// Its rows on every subtarget, in the order in which they are tried. A mnemonic that is only
    /// an alias has none.
    pub fn rows(self) -> impl DoubleEndedIterator<Item = MatchRow<T>> + ExactSizeIterator + Clone {
        self.row_range().map(MatchRow::at)
    }

    #[inline]
    pub(super) fn row_range(self) -> Range<usize> {
        let first_rows = T::MATCHER.first_rows;
        first_rows[self.index()] as usize..first_rows[self.index() + 1] as usize
    }
}

named_id! {
    /// An `AsmParserVariant`: one dialect of the assembly language.
    AsmVariant<T: HasMatcher>(u16) in T::MATCHER.variant_names
}

named_id! {
    /// A way to turn matched operands into an instruction's, named as LLVM names it.
    Converter<T: HasMatcher>(u16) in T::MATCHER.converter_names
}

impl<T: HasMatcher> Converter<T> {
    #[inline]
    pub(super) fn steps(self) -> &'static [ConvertStep] {
        T::MATCHER.converters.get(self.index())
    }
}

/// One way to write one instruction.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MatchRow<T>(usize, PhantomData<T>);

impl<T: HasMatcher> MatchRow<T> {
    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self(index, PhantomData)
    }

    /// Every row, sorted by mnemonic.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..T::MATCHER.opcode_of.len()).map(Self::at)
    }

    /// Its mnemonic.
    pub fn mnemonic(self) -> Mnemonic<T> {
        let starts_by_here = |&first: &u32| first as usize <= self.0;
        Mnemonic::at(T::MATCHER.first_rows.partition_point(starts_by_here) as u16 - 1)
    }

    /// The instruction that it makes.
    #[inline]
    pub fn opcode(self) -> Opcode<T> {
        Opcode::at(T::MATCHER.opcode_of[self.0])
    }

    /// The class of each operand and token after the mnemonic.
    #[inline]
    pub fn classes(self) -> impl ExactSizeIterator<Item = MatchClass<T>> + Clone {
        let classes = T::MATCHER.class_lists.get(self.form().classes.into());
        classes.iter().copied().map(MatchClass::at)
    }

    /// How those become the instruction's operands.
    #[inline]
    pub fn converter(self) -> Converter<T> {
        Converter::at(self.form().converter)
    }

    /// What a subtarget needs in order to have it.
    pub fn requirements(self) -> Requirements<T> {
        requirements(self.guard())
    }

    /// The variant of the syntax that has it.
    pub fn variant(self) -> AsmVariant<T> {
        AsmVariant::at(self.guard().variant)
    }

    #[inline]
    fn form(self) -> FormRow {
        T::MATCHER.forms[usize::from(T::MATCHER.form_of[self.0])]
    }

    fn guard(self) -> GuardRow {
        T::MATCHER.guards[usize::from(T::MATCHER.guard_of[self.0])]
    }
}

pub(super) fn requirements<T: HasMatcher>(guard: GuardRow) -> Requirements<T> {
    Requirements::of(T::MATCHER.requirements.get(guard.requirements.into()))
}

/// The mnemonic and the classes, as in `add GPR, GPR, Imm`.
impl<T: HasMatcher> fmt::Display for MatchRow<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mnemonic())?;
        for (position, class) in self.classes().enumerate() {
            write!(f, "{}{class}", if position == 0 { " " } else { ", " })?;
        }
        Ok(())
    }
}

impl<T: HasMatcher> fmt::Debug for MatchRow<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self}", self.opcode())
    }
}
