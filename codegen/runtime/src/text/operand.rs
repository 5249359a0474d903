//! Operands as they are written, before any row has given them a meaning.

use super::HasMatcher;
use crate::{Register, id::named_id};

named_id! {
    /// A word or a mark that the target's syntax uses: a token, a key or a register's name.
    Word<T: HasMatcher>(u16) in T::MATCHER.words
}

impl<T: HasMatcher> Word<T> {
    /// The registers that it names. Several may, if they differ in width or in processor.
    #[inline]
    pub(super) fn registers(self) -> impl ExactSizeIterator<Item = Register<T>> + Clone {
        Register::each(T::MATCHER.registers_of_word.get(self.index()))
    }
}

/// One operand or token of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParsedOperand<'a, T: HasMatcher> {
    pub(super) text: &'a str,
    pub(super) key: Key<T>,
    pub(super) value: Value<T>,
}

/// What stands before an operand's colon.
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
    /// A list of registers that do not follow each other.
    Scattered,
    /// A word that the syntax does not have. Only a hook can take it.
    Unknown,
}

impl<T: HasMatcher> Value<T> {
    #[inline]
    pub(super) fn named(name: &str) -> Self {
        Word::from_name(name).map_or(Self::Unknown, Self::Word)
    }
}

impl<T: HasMatcher> Key<T> {
    #[inline]
    pub(super) fn named(name: &str) -> Self {
        Word::from_name(name).map_or(Self::Unknown, Self::Known)
    }
}

impl<'a, T: HasMatcher> ParsedOperand<'a, T> {
    /// A keyword, a punctuation mark or a register's name.
    pub fn word(text: &'a str) -> Self {
        Self::plain(text, Value::named(text))
    }

    /// This operand after `key` and a colon, as in `offset:16`.
    #[must_use]
    pub fn keyed(self, key: &str) -> Self {
        Self { key: Key::named(key), ..self }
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
        let named = match (self.key, self.value) {
            (Key::None, Value::Word(word)) => T::MATCHER.registers_of_word.get(word.index()),
            (Key::None, Value::Register(register)) => &[register.index() as u16],
            _ => return None,
        };
        // `Iterator::find` is not inlined here, and most of a line's tests come this way.
        for &register in named {
            if fits(Register::at(register)) {
                return Some(Register::at(register));
            }
        }
        None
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
