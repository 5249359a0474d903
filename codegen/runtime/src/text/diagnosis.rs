//! Chooses the one error that best explains why no row matched a line.

use core::{iter, ops::Range};

use super::{
    AsmError, AsmProblem, Expected, HasMatcher, MatchClass, MatchWith, Matcher, Mismatch, Mnemonic,
    ParsedOperand, lexer::starts_word, operand::Value, progress::Progress, statement::Statement,
    suggestion, tuples::Run,
};
use crate::tables::ConvertStep;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    #[cold]
    pub(super) fn unknown_mnemonic<'a>(&self, line: &'a str, name: &'a str) -> AsmError<'a, T> {
        let nearest = suggestion::nearest(name, |known| self.rows(known).next().is_some());
        AsmError::new(line, name, AsmProblem::UnknownMnemonic(nearest))
    }

    /// The error for a mnemonic that only other subtargets have.
    #[cold]
    pub(super) fn lacking<'a>(&self, statement: &Statement<'a, T>) -> Option<AsmError<'a, T>> {
        let is_lacking = self.rows(statement.mnemonic).next().is_none();
        is_lacking.then(|| statement.error(AsmProblem::UnavailableMnemonic(statement.mnemonic)))
    }

    /// Blames the operand that the most successful rows stopped at.
    pub(super) fn diagnose<'a>(&self, statement: &Statement<'a, T>) -> AsmError<'a, T> {
        let operands = &statement.operands;
        let (at, problem) = match self.furthest(statement.mnemonic, operands) {
            (Mismatch::WrongValue(at, class), _) => {
                let is_symbol = is_symbol(&operands[at]) && !class.has_spellings();
                (at, if is_symbol { AsmProblem::Symbol } else { AsmProblem::WrongValue(class) })
            }
            (Mismatch::Expected(at, _) | Mismatch::Extra(at), expected) => {
                (at, self.misfit(statement, at, expected))
            }
            (Mismatch::Unequal(first, second), _) => (second, AsmProblem::NotSameAs(first + 1)),
            (Mismatch::Unavailable(_) | Mismatch::Refused, _) => {
                return statement.error(AsmProblem::Syntax("these operands do not go together"));
            }
        };
        self.other_form(statement, at).unwrap_or_else(|| statement.error_at(at, problem))
    }

    /// The mismatch of the rows that get furthest, and every class that they would take there.
    fn furthest(
        &self,
        mnemonic: Mnemonic<T>,
        operands: &[ParsedOperand<T>],
    ) -> (Mismatch<T>, Expected<T>) {
        let mut progress = Progress::new();
        let (mut best, mut expected) = (None, Expected::new());
        for row in self.rows(mnemonic) {
            let mismatch = self.try_row(row, operands, &mut progress).err();
            let mismatch = mismatch.unwrap_or(Mismatch::Refused);
            if best.is_none_or(|best| reach(mismatch) > reach(best)) {
                (best, expected) = (Some(mismatch), Expected::new());
            }
            if best.map(reach) == Some(reach(mismatch)) {
                // The optional classes that were passed over there would have done as well.
                let passed = row.classes().take(progress.matched).enumerate();
                let here =
                    passed.filter(|&(slot, _)| progress.position_of(slot) == reach(mismatch).0);
                expected.extend(here.map(|(_, class)| class));
                expected.extend(row.classes().nth(progress.matched));
            }
        }
        (best.unwrap_or(Mismatch::Refused), expected)
    }

    /// The error for a modifier at `at` that would be right with another register further left.
    fn other_form<'a>(&self, statement: &Statement<'a, T>, at: usize) -> Option<AsmError<'a, T>> {
        let operands = &statement.operands;
        let modifier = operands
            .get(at)
            .filter(|operand| operand.text.bytes().next().is_some_and(starts_word))?;
        modifier.leading_word().filter(|_| modifier.register(|_| true).is_none())?;
        let (position, class, repair) = self.repair(self.rows(statement.mnemonic), operands, at)?;
        let error = statement.error_at(at, AsmProblem::NeedsRegister(class, repair));
        Some(error.mentioning(operands[position].text))
    }

    /// What is wrong with the operand at `at`, which is of none of the `expected` classes.
    fn misfit(&self, statement: &Statement<T>, at: usize, expected: Expected<T>) -> AsmProblem<T> {
        let Some(operand) = statement.operands.get(at) else {
            return AsmProblem::Missing(expected.required());
        };
        let takes_register = expected.iter().any(MatchClass::takes_registers);
        if takes_register && let Some(problem) = self.bad_register(statement, at, &expected) {
            return problem;
        }
        let modifier = (operand.leading_word())
            .filter(|&word| !takes_register && self.takes(statement.mnemonic, word))
            .filter(|_| operand.register(|_| true).is_none());
        let mut earlier = statement.operands[..at].iter();
        if modifier.is_some() && earlier.any(|other| other.leading_word() == modifier) {
            return AsmProblem::Syntax("this is given twice");
        }
        let run = Run::of(operand);
        let is_register_like = run.is_some_and(|run| run.placement(&self.subtarget).is_some());
        AsmProblem::Unexpected {
            expected,
            is_symbol: !operand.has_key() && is_symbol(operand) && !is_register_like,
            is_misplaced: modifier.is_some() && at > 0 && self.fits_earlier(statement, at),
        }
    }

    /// Whether the operand at `at` would do if it were further left.
    fn fits_earlier(&self, statement: &Statement<T>, at: usize) -> bool {
        let mut operands = statement.operands.clone();
        (0..at).rev().any(|before| {
            operands.swap(before, before + 1);
            self.find(statement.mnemonic, &operands).is_some()
        })
    }

    /// The problem with what is written like a register, and is none that the subtarget has. If no
    /// register of its width would do either, it is more use to say what would.
    fn bad_register(
        &self,
        statement: &Statement<T>,
        at: usize,
        expected: &Expected<T>,
    ) -> Option<AsmProblem<T>> {
        let (operand, subtarget) = (&statement.operands[at], &self.subtarget);
        if operand.has_key() || operand.register(|named| named.exists_on(subtarget)).is_some() {
            return None;
        }
        if operand.value == Value::Scattered {
            return Some(AsmProblem::NotConsecutive(expected.clone()));
        }
        let is_closed = statement.operands[at..].iter().any(|later| later.text == "]");
        if T::MATCHER.dialect.register_ranges && operand.text == "[" && !is_closed {
            return Some(AsmProblem::Syntax("this `[` is never closed"));
        }
        let Some(placement) = Run::of(operand).and_then(|run| run.placement(subtarget)) else {
            return operand.register(|_| true).map(|_| AsmProblem::NoRegister(None));
        };
        let mut mended = statement.operands.clone();
        mended[at] = placement.first.into();
        let would_do = reach(self.furthest(statement.mnemonic, &mended).0).0 > at;
        would_do.then_some(AsmProblem::NoRegister(Some(placement)))
    }

    /// The positions of the parsed operands that became operand `index` of the instruction.
    pub(super) fn source_of(&self, statement: &Statement<T>, index: usize) -> Option<Range<usize>> {
        let mut progress = Progress::new();
        let mut rows = self.rows(statement.mnemonic);
        let row =
            rows.find(|&row| self.try_row(row, &statement.operands, &mut progress).is_ok())?;
        let slots = row.converter().steps().iter().flat_map(|&step| match step {
            ConvertStep::Slot(slot) => iter::repeat_n(Some(slot), progress.values_of(slot).len()),
            ConvertStep::RequireEqual(..) => iter::repeat_n(None, 0),
            _ => iter::repeat_n(None, 1),
        });
        let tied_to = row.opcode().descriptor().operand(index)?.tied_to();
        let slot_of = |index| slots.clone().nth(index).flatten();
        let slot = usize::from(slot_of(index).or_else(|| slot_of(tied_to?))?);
        Some(progress.position_of(slot)..progress.position_of(slot + 1))
    }
}

/// Whether its value is a name that the syntax does not have.
fn is_symbol<T: HasMatcher>(operand: &ParsedOperand<T>) -> bool {
    operand.value == Value::Unknown && operand.text.bytes().next().is_some_and(starts_word)
}

/// How far a row got: the position, and whether it at least knew the operand there.
fn reach<T: HasMatcher>(mismatch: Mismatch<T>) -> (usize, bool) {
    match mismatch {
        Mismatch::Expected(at, _) | Mismatch::Extra(at) => (at, false),
        Mismatch::WrongValue(at, _) => (at, true),
        Mismatch::Unequal(..) | Mismatch::Refused | Mismatch::Unavailable(_) => (usize::MAX, true),
    }
}
