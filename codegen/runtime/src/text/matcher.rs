//! Matches a mnemonic and parsed operands to an instruction.

use core::fmt;

use super::{
    AsmVariant, HasMatcher, MatchClass, MatchRow, MatchWith, Mnemonic, ParsedOperand,
    choice::{Choice, Finish},
    furthest::Furthest,
    input::Miss,
    operand::Parsed,
    rows,
    search::{Search, Stop},
};
use crate::{Instruction, Predicate, Subtarget, tables::Array};

/// Finds instructions for one subtarget, with the target's hooks `H`.
///
/// It takes [parsed operands](Self::find) or [a line of text](Self::parse). Where several rows
/// match, it takes the one of fewest bytes whose fields hold the operands, and then the one whose
/// operands have the smallest range.
#[derive(Clone, Copy, Debug)]
pub struct Matcher<T: HasMatcher, H = ()> {
    pub(super) subtarget: Subtarget<T>,
    pub(super) variant: AsmVariant<T>,
    /// Which guards hold, so that passing over another processor's row costs one test of a bit.
    open_guards: T::GuardWords,
    pub(super) hooks: H,
}

/// Why a row does not match. Positions count the parsed operands from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch<T: HasMatcher> {
    /// The operands fit, but the subtarget lacks this predicate.
    Unavailable(Predicate<T>),
    /// The operand at this position is not of this class's kind, or is missing.
    Expected(usize, MatchClass<T>),
    /// The operand at this position is of this class's kind, but its value is not allowed.
    WrongValue(usize, MatchClass<T>),
    /// The row ends before the operand at this position.
    Extra(usize),
    /// The operands at these positions are tied, but differ.
    Unequal(usize, usize),
    /// The row's converter refused.
    Refused,
}

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// A matcher for `subtarget` and the first variant of the syntax. A target without hooks takes
    /// `()` for them.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        let subtarget = subtarget.into();
        let variant = AsmVariant::of(subtarget.target(), 0);
        Self { subtarget, variant, open_guards: Array::filled(0), hooks }.variant(variant)
    }

    /// This matcher for another variant of the syntax.
    #[must_use]
    pub fn variant(mut self, variant: AsmVariant<T>) -> Self {
        let target = variant.target();
        self.variant = variant;
        self.open_guards = Array::filled(0);
        for (index, &guard) in target.matcher_table().guards.iter().enumerate() {
            let is_open = usize::from(guard.variant) == variant.index()
                && self.subtarget.meets(rows::requirements(target, guard));
            self.open_guards.as_mut()[index / 64] |= u64::from(is_open) << (index % 64);
        }
        self
    }

    /// The subtarget that it matches for.
    pub fn subtarget(&self) -> &Subtarget<T> {
        &self.subtarget
    }

    /// The instruction of the best row that matches. If there is none,
    /// [`candidates`](Self::candidates) says why.
    pub fn find(
        &self,
        mnemonic: Mnemonic<T>,
        operands: &[ParsedOperand<T>],
    ) -> Option<Instruction<T>> {
        let (input, finish) = (Parsed { operands, subtarget: &self.subtarget }, self.unencoded());
        let mut choice = Choice::new(&finish, None);
        Search::new(self, &input, 0, &mut choice).try_mnemonic(mnemonic);
        choice.outcome().ok()?
    }

    /// Takes any instruction as it is, but one whose numbers do not fit only as a last resort.
    pub(super) fn unencoded(&self) -> impl Finish<T, Instruction<T>> {
        |row: MatchRow<T>, instruction: &Instruction<T>| {
            let fits = T::numbers_fit(instruction, &self.subtarget);
            Ok((if fits { row.form().size.into() } else { usize::MAX }, *instruction))
        }
    }

    /// Each row of `mnemonic` in this variant, on any subtarget, with the instruction that it makes
    /// of `operands` or the reason that it makes none.
    pub fn candidates(
        &self,
        mnemonic: Mnemonic<T>,
        operands: &[ParsedOperand<T>],
    ) -> impl Iterator<Item = (MatchRow<T>, Result<Instruction<T>, Mismatch<T>>)> {
        let rows = self.resolve(mnemonic).rows();
        rows.filter(|row| row.variant() == self.variant).map(move |row| {
            let (input, mut furthest) =
                (Parsed { operands, subtarget: &self.subtarget }, Furthest::new());
            Search::new(self, &input, 0, &mut furthest).try_row(row);
            let outcome = match (furthest.matched, self.subtarget.first_unmet(row.requirements())) {
                (Some(_), Some(needs)) => Err(Mismatch::Unavailable(needs)),
                (Some((_, instruction)), None) => Ok(instruction),
                (None, _) => Err(furthest.stop.map_or(Mismatch::Refused, Mismatch::of)),
            };
            (row, outcome)
        })
    }

    /// The rows that this subtarget has for `mnemonic`, or for what it is an alias of.
    #[inline]
    pub fn rows(&self, mnemonic: Mnemonic<T>) -> impl Iterator<Item = MatchRow<T>> + Clone {
        self.resolve(mnemonic).rows().filter(|row| self.is_open(row.guard_index()))
    }

    #[inline]
    pub(super) fn resolve(&self, mnemonic: Mnemonic<T>) -> Mnemonic<T> {
        let mut aliases = mnemonic.target().matcher_table().aliases.get(mnemonic.index()).iter();
        let alias = aliases.find(|alias| self.is_open(alias.guard));
        alias.map_or(mnemonic, |alias| Mnemonic::of(mnemonic.target(), alias.to))
    }

    #[inline]
    pub(super) fn is_open(&self, guard: u16) -> bool {
        self.open_guards.as_ref()[usize::from(guard / 64)] >> (guard % 64) & 1 != 0
    }
}

impl<T: HasMatcher> Mismatch<T> {
    fn of((at, stop): (usize, Stop<T>)) -> Self {
        match stop {
            Stop::Missed(element, Miss::Value(_)) => Self::WrongValue(at, element.class()),
            Stop::Missed(element, _) | Stop::Gap(_, Some(element)) => {
                Self::Expected(at, element.class())
            }
            Stop::Excess | Stop::Gap(_, None) => Self::Extra(at),
            Stop::Unequal { first, .. } => Self::Unequal(first, at),
            Stop::Refused => Self::Refused,
        }
    }
}

impl<T: HasMatcher> fmt::Display for Mismatch<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Unavailable(needs) => write!(f, "it needs {}", needs.description()),
            Self::Expected(at, class) => write!(f, "operand {} must be {class}", at + 1),
            Self::WrongValue(at, class) => {
                write!(f, "operand {} has a value that {class} does not allow", at + 1)
            }
            Self::Extra(at) => write!(f, "it has no place for operand {}", at + 1),
            Self::Unequal(a, b) => write!(f, "operands {} and {} must be the same", a + 1, b + 1),
            Self::Refused => write!(f, "its converter refused the operands"),
        }
    }
}

impl<T: HasMatcher> core::error::Error for Mismatch<T> {}
