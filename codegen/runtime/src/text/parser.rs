//! The matcher's text front end: from a line to an instruction.

use arrayvec::ArrayString;

use super::{
    AsmError, HasMatcher, MatchWith, Matcher, Mnemonic, ParsedOperand, Word,
    classes::Fit,
    lexer::{self, Lexer, Operands},
    operand::Value,
    statement::Statement,
    tuples,
};
use crate::Instruction;

/// How many of a line's bracketed lists are tried as registers, in every combination.
const MAX_JOINED_LISTS: usize = 4;

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// The instruction on `line`, or `None` if it has only blanks and a comment.
    ///
    /// # Errors
    /// If the line is not one instruction of the subtarget.
    pub fn parse<'a>(&self, line: &'a str) -> Result<Option<Instruction<T>>, AsmError<'a, T>> {
        self.parse_then(line, |instruction, _| Ok(instruction))
    }

    /// Parses `line`, and hands the instruction to `finish` with the operands that made it.
    #[inline]
    pub(super) fn parse_then<'a, R>(
        &self,
        line: &'a str,
        finish: impl FnOnce(Instruction<T>, &Statement<'a, T>) -> Result<R, AsmError<'a, T>>,
    ) -> Result<Option<R>, AsmError<'a, T>> {
        let mut lexer = Lexer::new(line, self.variant, &self.subtarget);
        let Some(name) = lexer.mnemonic()? else {
            return Ok(None);
        };
        let mnemonic = Mnemonic::from_name(name).or_else(|| in_lower_case(name));
        let mut statement = Statement {
            line,
            name,
            mnemonic: mnemonic.ok_or_else(|| self.unknown_mnemonic(line, name))?,
            operands: Operands::new(),
        };
        let lexed = lexer.operands(&mut statement.operands);
        lexed.map_err(|error| self.lacking(&statement).unwrap_or(error))?;
        let instruction = match self.find(statement.mnemonic, &statement.operands) {
            Some(instruction) => instruction,
            None => self.reread(&mut statement)?,
        };
        finish(instruction, &statement).map(Some)
    }

    /// Tries the rarer readings of a line that does not match as it stands: without the words that
    /// only deny a flag, and with lists of registers joined into tuples.
    #[cold]
    fn reread<'a>(
        &self,
        statement: &mut Statement<'a, T>,
    ) -> Result<Instruction<T>, AsmError<'a, T>> {
        if let Some(error) = self.lacking(statement) {
            return Err(error);
        }
        self.drop_negations(statement);
        let written = statement.operands.clone();
        let lists = match T::MATCHER.dialect.register_ranges {
            true => tuples::count_lists(&written).min(MAX_JOINED_LISTS),
            false => 0,
        };
        let line = statement.line;
        let readings = (0..1 << lists)
            .filter_map(|chosen| tuples::join_lists(line, &written, chosen, &self.subtarget));
        for reading in readings.clone() {
            if let Some(instruction) = self.find(statement.mnemonic, &reading) {
                statement.operands = reading;
                return Ok(instruction);
            }
        }
        let errors = readings.map(|operands| self.diagnose(&Statement { operands, ..*statement }));
        let furthest = errors.max_by_key(|error| error.span().start);
        Err(furthest.unwrap_or_else(|| self.diagnose(statement)))
    }

    /// `noglc` says nothing, provided that `glc` could have been there and is not.
    fn drop_negations(&self, statement: &mut Statement<T>) {
        let written = statement.operands.clone();
        let is_absent = |word| written.iter().all(|other| other.leading_word() != Some(word));
        statement.operands.retain(|operand| {
            let denied = lexer::negated(operand);
            !denied.is_some_and(|word| is_absent(word) && self.takes(statement.mnemonic, word))
        });
    }

    /// Whether `word` is a token, a key or a spelling anywhere in a row of `mnemonic`.
    pub(super) fn takes(&self, mnemonic: Mnemonic<T>, word: Word<T>) -> bool {
        let plain = ParsedOperand::plain("", Value::Word(word));
        let mut classes = self
            .rows(mnemonic)
            .flat_map(|row| row.classes())
            .filter(|class| !class.takes_registers());
        classes.any(|class| {
            let fits = |operand| !matches!(class.fit(operand, &self.subtarget), Fit::WrongKind);
            fits(&plain) || fits(&plain.keyed(word.name()))
        })
    }
}

#[cold]
fn in_lower_case<T: HasMatcher>(name: &str) -> Option<Mnemonic<T>> {
    let mut name = ArrayString::<96>::from(name).ok()?;
    name.make_ascii_lowercase();
    Mnemonic::from_name(&name)
}
