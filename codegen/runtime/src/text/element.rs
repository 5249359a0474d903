//! The elements of rows, and the words that they are written with.

use super::{HasMatcher, MatchClass, operand::Value};
use crate::{
    Register, Subtarget,
    id::named_id,
    tables::{Accepts, ElementRow, MatcherTable, NotationRow, WordRow},
};

named_id! {
    /// A word or a mark that the target's syntax uses: a token, a key or a register's name.
    Word<T: HasMatcher>(u16) in matcher_table.words
}

impl<T: HasMatcher> Word<T> {
    /// The registers that it names. Several may, if they differ in width or in processor.
    #[inline(always)]
    pub(super) fn registers(self) -> impl ExactSizeIterator<Item = Register<T>> + Clone {
        let table = self.target().matcher_table();
        Register::each(self.target(), table.registers_of_word.get(self.index()))
    }

    #[inline]
    pub(super) fn row(self) -> WordRow {
        self.target().matcher_table().word_rows[self.index()]
    }

    /// The words of one of the table's lists.
    #[inline]
    pub(super) fn listed(target: T, list: u16) -> impl ExactSizeIterator<Item = Self> + Clone {
        let words = target.matcher_table().word_lists.get(list.into());
        words.iter().map(move |&word| Self::of(target, word))
    }

    /// The number that it stands for in `notation`.
    #[inline]
    pub(super) fn value_in(self, notation: &NotationRow) -> Option<i64> {
        let spellings = self.target().matcher_table().spellings.get(notation.spellings.into());
        let place = spellings.binary_search_by_key(&self.index(), |one| one.word.into()).ok()?;
        Some(spellings[place].value)
    }
}

/// One thing to read in a row: a token or an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Element<T>(u16, T);

impl<T: HasMatcher> Element<T> {
    #[inline(always)]
    pub(super) fn of(target: T, index: u16) -> Self {
        Self(index, target)
    }

    #[inline(always)]
    pub(super) fn target(self) -> T {
        self.1
    }

    #[inline(always)]
    fn table(self) -> &'static MatcherTable {
        self.1.matcher_table()
    }

    #[inline(always)]
    pub(super) fn row(self) -> &'static ElementRow {
        &self.table().elements[usize::from(self.0)]
    }

    pub(super) fn class(self) -> MatchClass<T> {
        MatchClass::of(self.1, self.row().class)
    }

    /// The element that it is in the hardware mode of `subtarget`.
    #[inline(always)]
    pub(super) fn on(self, subtarget: &Subtarget<T>) -> Self {
        let Accepts::ByMode(list) = self.row().accepts else { return self };
        Self(self.table().element_lists.get(list.into())[subtarget.hw_mode().index()], self.1)
    }

    /// How it is written, if it is a number.
    #[inline(always)]
    pub(super) fn notation(self) -> Option<&'static NotationRow> {
        let Accepts::Number(notation) = self.row().accepts else { return None };
        Some(&self.table().notations[usize::from(notation)])
    }

    /// The word that it prints before its value.
    pub(super) fn key(self) -> Option<Word<T>> {
        Word::listed(self.1, self.notation()?.keys).next()
    }

    pub(super) fn is_token(self) -> bool {
        matches!(self.row().accepts, Accepts::Token(_) | Accepts::Numeral(_))
    }

    /// Whether it is optional, and known by a whole word: a key or a spelling.
    #[inline(always)]
    pub(super) fn is_modifier(self) -> bool {
        let is_word = |notation: &NotationRow| notation.keys != 0 || notation.min > notation.max;
        self.row().optional
            && !self.row().extent.is_partial()
            && self.notation().is_some_and(is_word)
    }

    /// Whether it may be a register, as far as the tables know.
    pub(super) fn takes_registers(self) -> bool {
        !self.is_token() && self.notation().is_none()
    }

    /// Whether `word` is its token, its key or one of its spellings.
    pub(super) fn has_word(self, word: Word<T>) -> bool {
        let is_listed = |list| Word::listed(self.1, list).any(|listed| listed == word);
        match (self.row().accepts, self.notation()) {
            (Accepts::Token(list), _) => is_listed(list),
            (_, Some(notation)) if notation.keys != 0 => is_listed(notation.keys),
            (_, Some(notation)) => word.value_in(notation).is_some(),
            _ => false,
        }
    }

    #[inline(always)]
    pub(super) fn contains(self, register: Register<T>) -> bool {
        let Accepts::Registers { first, set } = self.row().accepts else {
            return false;
        };
        self.table().register_sets.has_bit(set, first, register.index())
    }

    /// The first of its registers that `value` may stand for and `subtarget` has.
    #[inline(always)]
    pub(super) fn member(self, value: Value<T>, subtarget: &Subtarget<T>) -> Option<Register<T>> {
        let register = value.register(|named| self.contains(named))?;
        if register.exists_on(subtarget) { Some(register) } else { self.namesake(value, subtarget) }
    }

    #[inline(never)]
    fn namesake(self, value: Value<T>, subtarget: &Subtarget<T>) -> Option<Register<T>> {
        value.register(|named| self.contains(named) && named.exists_on(subtarget))
    }

    /// One of its registers that `is_usable`. Those numbered from zero are the ordinary ones.
    pub(super) fn example(self, is_usable: impl Fn(Register<T>) -> bool) -> Option<Register<T>> {
        let members = Register::all_in(self.1).filter(|&one| self.contains(one) && is_usable(one));
        members.min_by_key(|member| member.encoding())
    }
}
