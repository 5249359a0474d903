//! Operands as a hook takes them, or as a caller with a parser of its own gives them.

use super::{
    HasMatcher,
    element::{Element, Word},
    input::{Flaw, Input, Miss, Reading, Scan, Scanned},
    reading::parse_signed,
};
use crate::{
    Register, Subtarget,
    tables::{Accepts, Gap, NotationRow},
};

/// One operand or token of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParsedOperand<'a, T: HasMatcher> {
    pub(super) text: &'a str,
    pub(super) key: Key<T>,
    pub(super) value: Value<T>,
}

/// What stands before an operand's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key<T: HasMatcher> {
    None,
    Known(Word<T>),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value<T: HasMatcher> {
    Word(Word<T>),
    Register(Register<T>),
    Integer(i64),
    Real(f64),
    /// A range or a list of so many registers, which the subtarget does not have as one.
    Absent(i64),
    /// A word that the syntax does not have. Only a hook can take it.
    Unknown,
}

impl<T: HasMatcher> Value<T> {
    /// The first of the registers that it may stand for that `fits`.
    #[inline(always)]
    pub(super) fn register(self, fits: impl Fn(Register<T>) -> bool) -> Option<Register<T>> {
        match self {
            Self::Register(register) => fits(register).then_some(register),
            Self::Word(word) => {
                // `Iterator::find` is not inlined here, and most of a line's tests come this way.
                #[allow(clippy::manual_find)]
                for register in word.registers() {
                    if fits(register) {
                        return Some(register);
                    }
                }
                None
            }
            _ => None,
        }
    }
}

impl<'a, T: HasMatcher> ParsedOperand<'a, T> {
    /// A keyword, a punctuation mark or a register's name.
    pub fn word(text: &'a str) -> Self {
        Self::plain(text, Word::from_name(text).map_or(Value::Unknown, Value::Word))
    }

    /// This operand after `key`, as in `offset:16`.
    #[must_use]
    pub fn keyed(self, key: &str) -> Self {
        Self { key: Word::from_name(key).map_or(Key::Unknown, Key::Known), ..self }
    }

    #[inline]
    pub(super) fn plain(text: &'a str, value: Value<T>) -> Self {
        let key = Key::None;
        Self { text, key, value }
    }

    /// Its text in the line, key included. Empty for a register or a number that was not parsed.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Whether it is written `key:value`.
    #[inline]
    pub fn has_key(&self) -> bool {
        self.key != Key::None
    }

    /// Its value, if that is an integer.
    #[inline]
    pub fn integer(&self) -> Option<i64> {
        match self.value {
            Value::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    /// Its value, if that has a decimal point or an exponent.
    #[inline]
    pub fn real(&self) -> Option<f64> {
        match self.value {
            Value::Real(real) => Some(real),
            _ => None,
        }
    }

    /// The first of the registers that it may stand for that `fits`.
    #[inline(always)]
    pub fn register(&self, fits: impl Fn(Register<T>) -> bool) -> Option<Register<T>> {
        if self.has_key() { None } else { self.value.register(fits) }
    }

    /// The word that says which modifier it is: its key, or else itself.
    #[inline]
    pub(super) fn leading_word(&self) -> Option<Word<T>> {
        match (self.key, self.value) {
            (Key::Known(word), _) | (Key::None, Value::Word(word)) => Some(word),
            _ => None,
        }
    }
}

impl<T: HasMatcher> From<Register<T>> for ParsedOperand<'_, T> {
    fn from(register: Register<T>) -> Self {
        Self::plain("", Value::Register(register))
    }
}

impl<T: HasMatcher> From<i64> for ParsedOperand<'_, T> {
    fn from(integer: i64) -> Self {
        Self::plain("", Value::Integer(integer))
    }
}

/// The caller's operands, as an input.
pub(super) struct Parsed<'a, T: HasMatcher> {
    pub(super) operands: &'a [ParsedOperand<'a, T>],
    pub(super) subtarget: &'a Subtarget<T>,
}

impl<T: HasMatcher> Scan<T> for Parsed<'_, T> {
    fn scan(&self, at: usize) -> Result<Option<Scanned<'_, T>>, Flaw> {
        Ok(self.operands.get(at).map(|&operand| (operand, at..at + 1)))
    }
}

impl<T: HasMatcher> Input<T> for Parsed<'_, T> {
    fn cross(&self, _: Gap, at: usize, _: bool) -> Result<usize, usize> {
        Ok(at)
    }

    fn excess(&self, at: usize) -> Option<usize> {
        (at < self.operands.len()).then_some(at)
    }

    fn read(&self, element: Element<T>, at: usize, limit: usize) -> Result<Reading<T>, Miss> {
        let operand = self.operands.get(at).filter(|_| at < limit).ok_or(Miss::Kind)?;
        let value = match element.notation() {
            Some(notation) => Some(operand.number(element, notation, at + 1)?.into()),
            None if element.is_token() => {
                operand.is_token(element).then_some(None).ok_or(Miss::Kind)?
            }
            None if operand.has_key() => return Err(Miss::Kind),
            None => Some(element.member(operand.value, self.subtarget).ok_or(Miss::Kind)?.into()),
        };
        Ok(Reading::new(value, at + 1))
    }
}

impl<T: HasMatcher> ParsedOperand<'_, T> {
    fn is_token(&self, token: Element<T>) -> bool {
        let name = |word| Word::of(token.target(), word).name();
        let has_name =
            |name| Word::from_name_in(token.target(), name).is_some_and(|w| token.has_word(w));
        match (self.key, self.value, token.row().accepts) {
            (Key::None, Value::Integer(number), Accepts::Numeral(word)) => {
                parse_signed(name(word)) == Some(number)
            }
            (Key::None, _, Accepts::Numeral(word)) => self.text == name(word),
            (Key::None, Value::Register(register), _) => has_name(register.asm_name()),
            (Key::None, Value::Word(word), _) => token.has_word(word),
            _ => false,
        }
    }

    fn number(&self, element: Element<T>, notation: &NotationRow, end: usize) -> Result<i64, Miss> {
        match self.key {
            Key::None if notation.keys == 0 => {}
            Key::Known(key) if notation.keys != 0 && element.has_word(key) => {}
            _ => return Err(Miss::Kind),
        }
        let range = notation.min..=notation.max;
        let value = match self.value {
            Value::Integer(number) => Some(number).filter(|number| range.contains(number)),
            Value::Word(word) => word.value_in(notation),
            _ => None,
        };
        let is_right_kind = self.has_key() || self.integer().is_some() && !range.is_empty();
        value.ok_or(if is_right_kind { Miss::Value(end) } else { Miss::Kind })
    }
}
