//! A line that has been split, and the errors that point into it.

use core::ops::Range;

use super::{AsmError, AsmProblem, HasMatcher, Mnemonic, error::offset_in, lexer::Operands};

pub(super) struct Statement<'a, T: HasMatcher> {
    pub(super) line: &'a str,
    /// The mnemonic as it was written.
    pub(super) name: &'a str,
    pub(super) mnemonic: Mnemonic<T>,
    pub(super) operands: Operands<'a, T>,
}

impl<'a, T: HasMatcher> Statement<'a, T> {
    /// An error at the mnemonic.
    pub(super) fn error(&self, problem: AsmProblem<T>) -> AsmError<'a, T> {
        AsmError::new(self.line, self.name, problem)
    }

    /// An error at the operand at `position`, or after the last one.
    pub(super) fn error_at(&self, position: usize, problem: AsmProblem<T>) -> AsmError<'a, T> {
        self.error_over(position..position + 1, problem)
    }

    /// An error at the operands at `positions`; if there are none, after the last one.
    pub(super) fn error_over(
        &self,
        positions: Range<usize>,
        problem: AsmProblem<T>,
    ) -> AsmError<'a, T> {
        let start_of = |text| offset_in(self.line, text);
        let end_of = |text: &str| offset_in(self.line, text) + text.len();
        let texts = self.operands.iter().map(|operand| operand.text);
        let blamed = texts.clone().take(positions.end).skip(positions.start);
        let end = blamed.clone().map(end_of).max().or(texts.map(end_of).max());
        let end = end.unwrap_or(end_of(self.name));
        AsmError::new(
            self.line,
            &self.line[blamed.map(start_of).min().unwrap_or(end)..end],
            problem,
        )
    }
}
