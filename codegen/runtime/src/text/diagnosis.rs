//! Chooses the one error that best explains why no row matched a line.

use core::array;

use super::{
    AsmError, AsmProblem, HasMatcher, MatchClass, MatchWith, Matcher, Mismatch, Mnemonic,
    ParsedOperand,
    error::Expected,
    lexer::starts_word,
    operand::Value,
    parser::Statement,
    progress::Progress,
    tuples::{Run, offset_in},
};
use crate::tables::ConvertStep;

/// The longest mnemonic that gets a suggestion.
const MAX_MNEMONIC: usize = 63;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    #[cold]
    pub(super) fn unknown_mnemonic<'a>(&self, line: &'a str, name: &'a str) -> AsmError<'a, T> {
        let most = (name.len() / 4).max(1);
        let near = Mnemonic::all()
            .filter_map(|known| Some((edit_distance(name, known.name(), most)?, known)));
        let nearest = near.filter(|&(_, known)| self.rows(known).next().is_some()).min();
        let problem = AsmProblem::UnknownMnemonic(nearest.map(|(_, known)| known));
        AsmError::new(line, name, problem)
    }

    /// The error for a mnemonic that only other subtargets have.
    #[cold]
    pub(super) fn lacking<'a>(&self, statement: &Statement<'a, T>) -> Option<AsmError<'a, T>> {
        let &Statement { line, name, mnemonic, .. } = statement;
        let is_lacking = self.rows(mnemonic).next().is_none();
        is_lacking.then(|| AsmError::new(line, name, AsmProblem::UnavailableMnemonic(mnemonic)))
    }

    /// Blames the operand that the most successful rows stopped at.
    pub(super) fn diagnose<'a>(&self, statement: &Statement<'a, T>) -> AsmError<'a, T> {
        let operands = &statement.operands;
        let mut progress = Progress::new();
        let (mut best, mut expected) = (None, Expected::new());
        for row in self.rows(statement.mnemonic) {
            let Err(mismatch) = self.try_row(row, operands, &mut progress) else {
                continue;
            };
            let reach = reach(mismatch);
            if best.is_none_or(|(furthest, _)| reach > furthest) {
                best = Some((reach, mismatch));
                expected.clear();
            }
            if best.is_some_and(|(furthest, _)| furthest == reach) {
                // The optional classes that were passed over there would have done as well.
                let tried = row.classes().zip(progress.positions());
                let here = tried.filter(|&(_, position)| position == reach.0);
                here.for_each(|(class, _)| expected.add(class));
            }
        }
        match best.map_or(Mismatch::Refused, |(_, mismatch)| mismatch) {
            Mismatch::WrongValue(at, class)
                if is_symbol(&operands[at]) && !class.has_spellings() =>
            {
                statement.error(at, AsmProblem::Symbol)
            }
            Mismatch::WrongValue(at, class) => statement.error(at, AsmProblem::WrongValue(class)),
            Mismatch::Expected(at, _) | Mismatch::Extra(at) => {
                statement.error(at, self.misfit(statement, at, expected))
            }
            Mismatch::Unequal(first, second) => {
                statement.error(second, AsmProblem::NotSameAs(first + 1))
            }
            Mismatch::Unavailable(_) | Mismatch::Refused => {
                let problem = AsmProblem::Syntax("these operands do not go together");
                AsmError::new(statement.line, statement.name, problem)
            }
        }
    }

    /// What is wrong with the operand at `at`, which is of none of the `expected` classes.
    fn misfit(&self, statement: &Statement<T>, at: usize, expected: Expected<T>) -> AsmProblem<T> {
        let Some(operand) = statement.operands.get(at) else {
            return AsmProblem::Missing(expected.required());
        };
        let takes_register = expected.iter().any(MatchClass::takes_registers);
        let modifier = (operand.leading_word())
            .filter(|&word| !takes_register && self.takes(statement.mnemonic, word))
            .filter(|_| operand.register(|_| true).is_none());
        let mut earlier = statement.operands[..at].iter();
        if modifier.is_some() && earlier.any(|other| other.leading_word() == modifier) {
            return AsmProblem::Syntax("this is given twice");
        }
        match self.absent_register(operand).filter(|_| takes_register) {
            Some(problem) => problem,
            None => AsmProblem::Unexpected {
                expected,
                is_symbol: !operand.has_key() && is_symbol(operand),
                is_misplaced: modifier.is_some() && at > 0 && self.fits_earlier(statement, at),
            },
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

    /// The problem with what looks like a register, if the subtarget has no such register.
    fn absent_register(&self, operand: &ParsedOperand<T>) -> Option<AsmProblem<T>> {
        let subtarget = &self.subtarget;
        if operand.has_key() || operand.register(|named| named.exists_on(subtarget)).is_some() {
            return None;
        }
        match Run::from_name(operand.text).and_then(|run| run.placement(subtarget)) {
            Some(placement) => Some(AsmProblem::NoRegister(Some(placement))),
            None => operand.register(|_| true).map(|_| AsmProblem::NoRegister(None)),
        }
    }

    /// The position of the parsed operand that became operand `index` of the instruction.
    pub(super) fn source_of(&self, statement: &Statement<T>, index: usize) -> Option<usize> {
        let mut progress = Progress::new();
        let mut rows = self.rows(statement.mnemonic);
        let row =
            rows.find(|&row| self.try_row(row, &statement.operands, &mut progress).is_ok())?;
        let steps = T::MATCHER.converters.get(row.converter().index());
        let sources = steps.iter().flat_map(|&step| match step {
            ConvertStep::Slot(slot) => {
                let source = Some(progress.position_of(slot.into()));
                core::iter::repeat_n(source, progress.values_of(slot).len())
            }
            ConvertStep::RequireEqual(..) => core::iter::repeat_n(None, 0),
            _ => core::iter::repeat_n(None, 1),
        });
        let tied_to = row.opcode().descriptor().operand(index)?.tied_to();
        let source = |index| sources.clone().nth(index).flatten();
        source(index).or_else(|| source(tied_to?))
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

impl<'a, T: HasMatcher> Statement<'a, T> {
    /// An error at the operand at `position`, or after the last one.
    pub(super) fn error(&self, position: usize, problem: AsmProblem<T>) -> AsmError<'a, T> {
        let texts = self.operands.iter().map(|operand| operand.text).chain([self.name]);
        let end = texts.map(|text| offset_in(self.line, text) + text.len()).max().unwrap_or(0);
        let text = self.operands.get(position).map_or(&self.line[end..end], |operand| operand.text);
        AsmError::new(self.line, text, problem)
    }
}

impl<T: HasMatcher> Expected<T> {
    /// At the end of a line, only what may not be left out is missing.
    fn required(self) -> Self {
        let mut required = Self::new();
        let classes = self.iter().filter(|class: &MatchClass<T>| !class.is_optional());
        classes.for_each(|class| required.add(class));
        required
    }
}

/// How many bytes must be added, dropped or changed to make `from` into `to`, if at most `most`.
fn edit_distance(from: &str, to: &str, most: usize) -> Option<usize> {
    if to.len() > MAX_MNEMONIC || from.len().abs_diff(to.len()) > most {
        return None;
    }
    // `row[n]` is the distance from what has been read of `from` to the first `n` bytes of `to`.
    let row = &mut array::from_fn::<_, { MAX_MNEMONIC + 1 }, _>(|n| n)[..=to.len()];
    for byte in from.bytes().map(|byte| byte.to_ascii_lowercase()) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (n, other) in to.bytes().enumerate() {
            let changed = diagonal + usize::from(byte != other);
            diagonal = row[n + 1];
            row[n + 1] = changed.min(row[n].min(diagonal) + 1);
        }
        row.iter().find(|&&distance| distance <= most)?;
    }
    row.last().copied().filter(|&distance| distance <= most)
}
