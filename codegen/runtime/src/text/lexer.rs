//! Splits a line into a mnemonic and operands.

use arrayvec::ArrayVec;

use super::{
    AsmError, AsmProblem, AsmVariant, HasMatcher, ParsedOperand, Word,
    operand::{Key, Value},
    tuples::starts_range,
};
use crate::{
    Subtarget,
    tables::{MAX_MATCH_OPERANDS, VariantRow},
};

pub(super) type Operands<'a, T> = ArrayVec<ParsedOperand<'a, T>, MAX_MATCH_OPERANDS>;

pub(super) type Lexed<'a, R, T> = Result<R, AsmError<'a, T>>;

/// A position in one line.
pub(super) struct Lexer<'a, 's, T: HasMatcher> {
    pub(super) line: &'a str,
    pub(super) at: usize,
    pub(super) subtarget: &'s Subtarget<T>,
    variant: &'static VariantRow,
}

impl<'a, 's, T: HasMatcher> Lexer<'a, 's, T> {
    #[inline]
    pub(super) fn new(line: &'a str, variant: AsmVariant<T>, subtarget: &'s Subtarget<T>) -> Self {
        Self { line, at: 0, subtarget, variant: &T::MATCHER.variants[variant.index()] }
    }

    /// The line's first word, or `None` if it has only blanks and a comment.
    #[inline]
    pub(super) fn mnemonic(&mut self) -> Lexed<'a, Option<&'a str>, T> {
        if self.is_done() {
            return Ok(None);
        }
        let (start, first) = (self.at, self.peek());
        let name = self.word_or_mark();
        match (first, self.peek_past_blanks()) {
            (_, b':') => Err(self.error(start, AsmProblem::Label)),
            (b'.', _) => Err(self.error(start, AsmProblem::Directive)),
            (_, b'=') => Err(self.error(start, AsmProblem::Symbol)),
            _ => Ok(Some(name)),
        }
    }

    /// The rest of the line. Modifiers that may come in any order are put in that of the rows.
    #[inline]
    pub(super) fn operands(&mut self, operands: &mut Operands<'a, T>) -> Lexed<'a, (), T> {
        let (mut after_comma, mut settled) = (false, 0);
        while !self.is_done() {
            let start = self.at;
            let operand = match operands.last() {
                Some(name) if !after_comma && self.starts_argument(name) => self.argument()?,
                _ => self.operand()?,
            };
            let needs_comma = !T::MATCHER.dialect.optional_commas
                && is_value(&operand)
                && operands.last().is_some_and(is_value);
            if needs_comma && !after_comma {
                return Err(self.error(start, AsmProblem::Syntax("expected `,` before this")));
            }
            if operands.try_push(operand).is_err() {
                return Err(self.error(start, AsmProblem::Syntax("too many operands")));
            }
            // After a comma, a word that is both a modifier and a register is the register.
            match rank(&operand).filter(|_| !(after_comma && is_value(&operand))) {
                Some(_) => operands[settled..].sort_unstable_by_key(rank),
                None => settled = operands.len(),
            }
            after_comma = self.eat(b',');
        }
        if after_comma && !T::MATCHER.dialect.optional_commas {
            return Err(self.error(self.at, AsmProblem::Syntax("expected an operand after `,`")));
        }
        Ok(())
    }

    #[inline]
    fn operand(&mut self) -> Lexed<'a, ParsedOperand<'a, T>, T> {
        let start = self.at;
        if !starts_word(self.peek()) {
            let value = self.number_or_mark()?;
            return Ok(ParsedOperand::plain(self.since(start), value));
        }
        let name = self.word_or_mark();
        let (key, value) = match self.peek_past_blanks() {
            b':' => (Key::named(name), self.keyed_value()?),
            b'[' if starts_range::<T>(name) => (Key::None, self.register_range(start, name)?),
            _ => (Key::None, Value::named(name)),
        };
        let text = self.since(start);
        Ok(ParsedOperand { text, key, value })
    }

    /// Whether a number in brackets follows a word that only a hook can take, as in `count(1)`.
    #[inline]
    fn starts_argument(&self, name: &ParsedOperand<T>) -> bool {
        self.peek() == b'(' && name.value == Value::Unknown && self.starts_number()
    }

    /// It ends at its bracket, so the `&` of `a(1) & b(2)` is a token.
    fn argument(&mut self) -> Lexed<'a, ParsedOperand<'a, T>, T> {
        let start = self.at;
        let value = Value::Integer(self.term(0)?);
        Ok(ParsedOperand::plain(self.since(start), value))
    }

    /// Takes a colon and a value, whose spelling may start with a digit, as `2D` does.
    #[inline]
    fn keyed_value(&mut self) -> Lexed<'a, Value<T>, T> {
        self.eat(b':');
        if self.is_done() {
            return Err(self.error(self.at, AsmProblem::Syntax("expected a value after `:`")));
        }
        let (start, first) = (self.at, self.peek());
        if starts_word(first) {
            return Ok(Value::named(self.word_or_mark()));
        }
        self.number().or_else(|error| {
            self.at = start;
            let word = self.word_or_mark();
            let is_word = matches!(first, b'1'..=b'9') && word.contains(char::is_alphabetic);
            if is_word { Ok(Value::named(word)) } else { Err(error) }
        })
    }

    fn number_or_mark(&mut self) -> Lexed<'a, Value<T>, T> {
        let (start, prefix) = (self.at, self.variant.register_prefix);
        if self.starts_number() {
            return self.number();
        }
        if !prefix.is_empty() && self.rest().starts_with(prefix) {
            self.at += prefix.len();
            match Word::from_name(self.word_or_mark()) {
                Some(word) if word.registers().len() > 0 => return Ok(Value::Word(word)),
                _ => self.at = start,
            }
        }
        match self.word_or_mark() {
            "," => Err(self.error(start, AsmProblem::Syntax("expected an operand before `,`"))),
            mark => Ok(Value::named(mark)),
        }
    }

    /// Takes a run of word characters, or else one character.
    #[inline(always)]
    pub(super) fn word_or_mark(&mut self) -> &'a str {
        let start = self.at;
        if starts_word(self.peek()) || self.peek().is_ascii_digit() {
            let (tail, set) = (&self.line.as_bytes()[start + 1..], &self.variant.word_characters);
            self.at += 1 + tail.iter().position(|&byte| !set.contains(byte)).unwrap_or(tail.len());
        } else {
            self.at += self.rest().chars().next().map_or(0, char::len_utf8);
        }
        self.since(start)
    }

    /// Skips blanks, and tells whether at most a comment is left.
    #[inline]
    fn is_done(&mut self) -> bool {
        self.skip_blanks();
        let rest = &self.line.as_bytes()[self.at..];
        rest.is_empty() || starts_comment::<T>(rest)
    }

    /// Takes `mark` if it is the next thing but for blanks.
    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        let is_next = self.peek_past_blanks() == mark;
        if is_next {
            self.skip_blanks();
            self.at += 1;
        }
        is_next
    }

    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        while self.peek().is_ascii_whitespace() {
            self.at += 1;
        }
    }

    #[inline]
    pub(super) fn peek_past_blanks(&self) -> u8 {
        match self.peek() {
            byte @ b'!'.. => byte,
            _ => self.line.as_bytes()[self.at..].trim_ascii_start().first().copied().unwrap_or(0),
        }
    }

    /// The next byte, or 0 at the end.
    #[inline]
    pub(super) fn peek(&self) -> u8 {
        self.line.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a str {
        &self.line[self.at..]
    }

    #[inline]
    pub(super) fn since(&self, start: usize) -> &'a str {
        &self.line[start..self.at]
    }

    /// An error at the text from `start` to here.
    #[cold]
    pub(super) fn error(&self, start: usize, problem: AsmProblem<T>) -> AsmError<'a, T> {
        AsmError::new(self.line, self.since(start), problem)
    }
}

#[inline(always)]
pub(super) fn starts_comment<T: HasMatcher>(text: &[u8]) -> bool {
    T::MATCHER.dialect.comment_markers.iter().any(|marker| text.starts_with(marker.as_bytes()))
}

#[inline]
pub(super) fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte == b'.'
}

/// Whether it is a register or a number, rather than a token.
#[inline]
fn is_value<T: HasMatcher>(operand: &ParsedOperand<T>) -> bool {
    let is_number = matches!(operand.value, Value::Integer(_) | Value::Real(_));
    (is_number && !operand.has_key()) || operand.register(|_| true).is_some()
}

/// Its place among the modifiers that may come in any order, if it is one or the absence of one.
#[inline]
fn rank<T: HasMatcher>(operand: &ParsedOperand<T>) -> Option<usize> {
    let word = operand.leading_word().or_else(|| negated(operand))?;
    Some(word.index()).filter(|&rank| rank < T::MATCHER.dialect.any_order.into())
}

/// The word whose absence `operand` spells out, as `noglc` does for `glc`.
pub(super) fn negated<T: HasMatcher>(operand: &ParsedOperand<T>) -> Option<Word<T>> {
    let word = Word::from_name(operand.text.strip_prefix("no")?)?;
    let is_negatable = T::MATCHER.dialect.negatable.contains(&(word.index() as u16));
    is_negatable.then_some(word)
}
