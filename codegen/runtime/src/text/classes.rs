//! Match classes: which parsed operands fit a place in a row, and the values that they make.

use super::{
    HasMatcher, ParsedOperand, Word,
    operand::{Key, Value},
};
use crate::{
    Operand, Register, Subtarget,
    id::named_id,
    tables::{Accepts, DeclaredRow, MatchClassRow, SpellingRow},
};

named_id! {
    /// A set of parsed operands: a token, a class of registers, or an `AsmOperandClass`.
    MatchClass<T: HasMatcher>(u16) in T::MATCHER.class_names
}

/// How an operand fares against a class.
pub(super) enum Fit<T> {
    /// It belongs, and makes this value; a token makes none.
    Yes(Option<Operand<T>>),
    /// It is of the right kind, but its value is not allowed.
    WrongValue,
    WrongKind,
}

impl<T: HasMatcher> MatchClass<T> {
    /// Whether its operand may be left out.
    pub fn is_optional(self) -> bool {
        self.row().optional
    }

    /// Its `DiagnosticString`: the error for an operand that does not belong.
    pub fn diagnostic(self) -> Option<&'static str> {
        Some(T::MATCHER.class_diagnostics.get(self.index())).filter(|text| !text.is_empty())
    }

    pub(super) fn has_spellings(self) -> bool {
        matches!(self.row().accepts, Accepts::Declared(syntax) if syntax.spellings != 0)
    }

    /// The word that it prints before its colon.
    pub(super) fn key(self) -> Option<Word<T>> {
        match self.row().accepts {
            Accepts::Declared(syntax) => words(syntax.keys).next(),
            _ => None,
        }
    }

    pub(super) fn takes_registers(self) -> bool {
        !matches!(self.row().accepts, Accepts::Token(_) | Accepts::Declared(_))
    }

    #[inline]
    pub(super) fn row(self) -> &'static MatchClassRow {
        &T::MATCHER.classes[self.index()]
    }

    /// Whether `operand` belongs, as far as the tables know. A hook's class is not theirs to judge.
    #[inline(always)]
    pub(super) fn fit(self, operand: &ParsedOperand<T>, subtarget: &Subtarget<T>) -> Fit<T> {
        match &self.row().accepts {
            &Accepts::Token(list) => match (operand.key, operand.value) {
                (Key::None, Value::Word(word)) if is_listed(word, list) => Fit::Yes(None),
                _ => Fit::WrongKind,
            },
            Accepts::Registers { .. } => {
                let is_usable = |register| self.contains(register) && register.exists_on(subtarget);
                match operand.register(is_usable) {
                    Some(register) => Fit::Yes(Some(register.into())),
                    None => Fit::WrongKind,
                }
            }
            &Accepts::ByMode(list) => Self::fit_by_mode(list, operand, subtarget),
            Accepts::Declared(syntax) => fit_declared(syntax, operand),
            Accepts::Hook(_) => Fit::WrongKind,
        }
    }

    #[inline(never)]
    fn fit_by_mode(list: u16, operand: &ParsedOperand<T>, subtarget: &Subtarget<T>) -> Fit<T> {
        let class = T::MATCHER.class_lists.get(list.into()).get(subtarget.hw_mode().index());
        class.map_or(Fit::WrongKind, |&class| Self::at(class).fit(operand, subtarget))
    }

    #[inline(always)]
    pub(super) fn contains(self, register: Register<T>) -> bool {
        let Accepts::Registers { first, set } = self.row().accepts else {
            return false;
        };
        T::MATCHER.register_sets.has_bit(set, first, register.index())
    }
}

#[inline(always)]
fn fit_declared<T: HasMatcher>(syntax: &DeclaredRow, operand: &ParsedOperand<T>) -> Fit<T> {
    let is_keyed = match operand.key {
        Key::None if syntax.keys == 0 => false,
        Key::Known(key) if is_listed(key, syntax.keys) => true,
        _ => return Fit::WrongKind,
    };
    let value = match operand.value {
        Value::Integer(number) => Some(number).filter(|n| (syntax.min..=syntax.max).contains(n)),
        Value::Word(word) => (spellings::<T>(syntax).iter())
            .find(|spelling| usize::from(spelling.word) == word.index())
            .map(|spelling| spelling.value),
        _ => None,
    };
    match value {
        Some(value) => Fit::Yes(Some(value.into())),
        None if is_keyed || (operand.integer().is_some() && syntax.min <= syntax.max) => {
            Fit::WrongValue
        }
        None => Fit::WrongKind,
    }
}

#[inline]
pub(super) fn spellings<T: HasMatcher>(syntax: &DeclaredRow) -> &'static [SpellingRow] {
    T::MATCHER.spellings.get(syntax.spellings.into())
}

pub(super) fn words<T: HasMatcher>(list: u16) -> impl Iterator<Item = Word<T>> {
    let words = T::MATCHER.word_lists.get(list.into());
    words.iter().copied().map(Word::at)
}

#[inline]
fn is_listed<T: HasMatcher>(word: Word<T>, list: u16) -> bool {
    words(list).any(|listed| listed == word)
}
