//! Matches a mnemonic and parsed operands to an instruction.

use core::{fmt, iter::zip};

use super::{
    AsmVariant, HasMatcher, MatchClass, MatchContext, MatchRow, MatchWith, Mnemonic, ParsedOperand,
    classes::Fit,
    progress::{Progress, Values},
    rows,
};
use crate::{
    Instruction, Operand, Predicate, Register, Subtarget,
    tables::{Accepts, Array, ConvertStep, GroupRow},
};

/// Finds instructions for one subtarget, with the target's hooks `H`.
///
/// It takes [parsed operands](Self::find) or [a line of text](Self::parse).
#[derive(Clone, Copy, Debug)]
pub struct Matcher<T: HasMatcher, H = ()> {
    pub(super) subtarget: Subtarget<T>,
    pub(super) variant: AsmVariant<T>,
    /// Which guards hold, so that passing over another processor's row costs one test of a bit.
    open_guards: T::GuardWords,
    hooks: H,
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
        let matcher = Self {
            subtarget: subtarget.into(),
            variant: AsmVariant::at(0),
            open_guards: Array::filled(0),
            hooks,
        };
        matcher.variant(AsmVariant::at(0))
    }

    /// This matcher for another variant of the syntax.
    #[must_use]
    pub fn variant(mut self, variant: AsmVariant<T>) -> Self {
        self.variant = variant;
        self.open_guards = Array::filled(0);
        for (index, &guard) in T::MATCHER.guards.iter().enumerate() {
            let is_open = usize::from(guard.variant) == variant.index()
                && self.subtarget.meets(rows::requirements(guard));
            self.open_guards.as_mut()[index / 64] |= u64::from(is_open) << (index % 64);
        }
        self
    }

    /// The subtarget that it matches for.
    pub fn subtarget(&self) -> &Subtarget<T> {
        &self.subtarget
    }

    /// The instruction of the first row that matches. If there is none,
    /// [`candidates`](Self::candidates) says why.
    #[inline]
    pub fn find(
        &self,
        mnemonic: Mnemonic<T>,
        operands: &[ParsedOperand<T>],
    ) -> Option<Instruction<T>> {
        let (mut first, mut progress) = (None, Progress::new());
        for group in T::MATCHER.groups.get(self.resolve(mnemonic).index()) {
            if self.is_open(group.guard) {
                self.search(group, operands, &mut progress, &mut first);
            }
        }
        first.map(|(_, instruction)| instruction)
    }

    /// Walks a group as a trie: a row starts where it parts from the one before, and is passed over
    /// if that one failed sooner. Keeps the `first` row that matches, with its instruction.
    #[inline]
    fn search(
        &self,
        group: &GroupRow,
        operands: &[ParsedOperand<T>],
        progress: &mut Progress<T>,
        first: &mut Option<(u32, Instruction<T>)>,
    ) {
        let members = group.start as usize..group.end as usize;
        let rows = zip(&T::MATCHER.grouped_rows[members.clone()], &T::MATCHER.shared[members]);
        for (&number, &shared) in rows {
            if usize::from(shared) > progress.matched {
                continue;
            }
            let row = MatchRow::at(number as usize);
            progress.rewind(shared.into());
            if self.advance(row, operands, progress).is_ok()
                && first.as_ref().is_none_or(|&(earlier, _)| number < earlier)
                && let Ok(instruction) = self.convert(row, operands, progress)
            {
                *first = Some((number, instruction));
            }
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
            let outcome = self.try_row(row, operands, &mut Progress::new());
            match self.subtarget.first_unmet(row.requirements()) {
                Some(needs) if outcome.is_ok() => (row, Err(Mismatch::Unavailable(needs))),
                _ => (row, outcome),
            }
        })
    }

    /// What starts a comment that ends with its line, in the order of the dialect's list.
    pub fn comment_markers(&self) -> &'static [&'static str] {
        T::MATCHER.dialect.comment_markers
    }

    /// The rows that this subtarget has for `mnemonic`, or for what it is an alias of.
    #[inline]
    pub fn rows(&self, mnemonic: Mnemonic<T>) -> impl Iterator<Item = MatchRow<T>> {
        let rows = self.resolve(mnemonic).row_range();
        let guards = T::MATCHER.guard_of[rows.clone()].iter().zip(rows);
        let open = guards.filter(|&(&guard, _)| self.is_open(guard));
        open.map(|(_, row)| MatchRow::at(row))
    }

    #[inline]
    fn resolve(&self, mnemonic: Mnemonic<T>) -> Mnemonic<T> {
        let mut aliases = T::MATCHER.aliases.get(mnemonic.index()).iter();
        let alias = aliases.find(|alias| self.is_open(alias.guard));
        alias.map_or(mnemonic, |alias| Mnemonic::at(alias.to))
    }

    #[inline]
    fn is_open(&self, guard: u16) -> bool {
        self.open_guards.as_ref()[usize::from(guard / 64)] >> (guard % 64) & 1 != 0
    }

    pub(super) fn try_row(
        &self,
        row: MatchRow<T>,
        operands: &[ParsedOperand<T>],
        progress: &mut Progress<T>,
    ) -> Result<Instruction<T>, Mismatch<T>> {
        progress.rewind(0);
        self.advance(row, operands, progress)?;
        self.convert(row, operands, progress)
    }

    /// Matches the classes of `row` that `progress` has not, and then the end of the operands.
    #[inline(always)]
    fn advance(
        &self,
        row: MatchRow<T>,
        operands: &[ParsedOperand<T>],
        progress: &mut Progress<T>,
    ) -> Result<(), Mismatch<T>> {
        let mut next = progress.position_of(progress.matched);
        for class in row.classes().skip(progress.matched) {
            next = self.try_class(row, class, operands, next, &mut progress.values)?;
            progress.finish_class(next);
        }
        if next < operands.len() { Err(Mismatch::Extra(next)) } else { Ok(()) }
    }

    /// Matches `class` at the position `at`, and gives the position after it.
    #[inline(always)]
    pub(super) fn try_class(
        &self,
        row: MatchRow<T>,
        class: MatchClass<T>,
        operands: &[ParsedOperand<T>],
        at: usize,
        values: &mut Values<T>,
    ) -> Result<usize, Mismatch<T>> {
        let expected = Mismatch::Expected(at, class);
        let fit = operands.get(at).map(|operand| class.fit(operand, &self.subtarget));
        let (value, next) = match (fit, &class.row().accepts) {
            (Some(Fit::Yes(value)), _) => (value, at + 1),
            (Some(Fit::WrongValue), _) => return Err(Mismatch::WrongValue(at, class)),
            (_, Accepts::Declared(syntax)) if class.is_optional() => {
                (Some(syntax.default.into()), at)
            }
            (_, &Accepts::Hook(hook)) => {
                let (fits, taken) = self.call(hook, row, &operands[at..], &[], values);
                let last = at + taken.saturating_sub(1);
                return if fits { Ok(at + taken) } else { Err(Mismatch::Expected(last, class)) };
            }
            _ => return Err(expected),
        };
        if let Some(value) = value {
            values.try_push(value).or(Err(expected))?;
        }
        Ok(next)
    }

    /// Calls a hook, and gives its answer and the number of operands that it took.
    fn call(
        &self,
        hook: u16,
        row: MatchRow<T>,
        rest: &[ParsedOperand<T>],
        matched: &[Operand<T>],
        output: &mut Values<T>,
    ) -> (bool, usize) {
        let mut context = MatchContext {
            opcode: row.opcode(),
            subtarget: &self.subtarget,
            rest,
            matched,
            output,
        };
        (T::match_hook(&self.hooks, hook, &mut context), rest.len() - context.rest.len())
    }

    fn convert(
        &self,
        row: MatchRow<T>,
        operands: &[ParsedOperand<T>],
        progress: &Progress<T>,
    ) -> Result<Instruction<T>, Mismatch<T>> {
        let mut made = Builder { instruction: Instruction::new(row.opcode()), next: 0 };
        for &step in row.converter().steps() {
            match step {
                ConvertStep::Slot(slot) => made.extend(progress.values_of(slot))?,
                ConvertStep::Copy(from) => made.push(made.instruction.operand(from.into()))?,
                ConvertStep::Immediate(number) => made.push(number.into())?,
                ConvertStep::Register(None) => made.push(Operand::Unset)?,
                ConvertStep::Register(Some(fixed)) => made.push(Register::at(fixed).into())?,
                ConvertStep::RequireEqual(a, b) => {
                    if progress.values_of(a) != progress.values_of(b) {
                        let (a, b) =
                            (progress.position_of(a.into()), progress.position_of(b.into()));
                        return Err(Mismatch::Unequal(a.min(b), a.max(b)));
                    }
                }
                ConvertStep::Hook(hook) => {
                    let mut output = Values::new();
                    let (fits, _) = self.call(hook, row, operands, &progress.values, &mut output);
                    made.extend(fits.then_some(&output).ok_or(Mismatch::Refused)?)?;
                }
            }
        }
        Ok(made.instruction)
    }
}

/// Fills an instruction's operands in order.
struct Builder<T: HasMatcher> {
    instruction: Instruction<T>,
    next: usize,
}

impl<T: HasMatcher> Builder<T> {
    #[inline]
    fn push(&mut self, value: Operand<T>) -> Result<(), Mismatch<T>> {
        self.next += 1;
        (self.instruction.set(self.next - 1, value)).or(Err(Mismatch::Refused))
    }

    #[inline]
    fn extend(&mut self, values: &[Operand<T>]) -> Result<(), Mismatch<T>> {
        match *values {
            [only] => self.push(only),
            _ => values.iter().try_for_each(|&value| self.push(value)),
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
