//! Finds the registers' names, spellings and keys in a line.

use core::cell::Cell;

use arrayvec::ArrayString;

use super::{HasMatcher, element::Word, input::Flaw, line::Line, operand::Value};
use crate::tables::Extent;

/// The longest name or mnemonic that may be written in another case.
const MAX_FOLDED: usize = 96;

/// What a line has at some position, taken as a name.
pub(super) type Name<T> = Result<(Value<T>, usize), Flaw>;

/// The names that have been found in a line, since rows ask for the same ones again and again.
pub(super) struct FoundNames<T: HasMatcher>([Cell<Option<Found<T>>>; 32]);

#[derive(Clone, Copy)]
struct Found<T: HasMatcher> {
    start: usize,
    end: usize,
    value: Value<T>,
}

impl<T: HasMatcher> FoundNames<T> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self([const { Cell::new(None) }; 32])
    }

    /// Names seldom start less than four bytes apart. Those that share a place evict each other.
    #[inline(always)]
    fn place(&self, at: usize) -> &Cell<Option<Found<T>>> {
        &self.0[at / 4 % self.0.len()]
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// The longest name at `at`, with its end. Without one, it is the word or the mark there.
    #[inline(always)]
    pub(super) fn name(&self, at: usize) -> Name<T> {
        let place = self.found_names.place(at);
        if let Some(Found { end, value, .. }) = place.get().filter(|found| found.start == at) {
            return Ok((value, end));
        }
        let (value, end) = self.find_name(at)?;
        place.set(Some(Found { start: at, end, value }));
        Ok((value, end))
    }

    #[inline(never)]
    fn find_name(&self, at: usize) -> Name<T> {
        let end = self.token_end(at);
        let word = self.word(at, end);
        if let Some(longest @ 1..) = word.map(|word| usize::from(word.row().longest))
            && let Some((word, end)) = self.longer_word(at, end, at + longest)
        {
            return Ok((Value::Word(word), end));
        }
        if self.dialect().register_ranges
            && let Some(tuple) = self.tuple(at, end)
        {
            return tuple;
        }
        Ok((word.map_or(Value::Unknown, Value::Word), end))
    }

    /// The longest word at `at` that goes on after `stem`, and ends by `limit` where a word may end.
    fn longer_word(&self, at: usize, stem: usize, limit: usize) -> Option<(Word<T>, usize)> {
        let mut end = self.name_end(stem, limit);
        while end > stem {
            if !self.joins(end, end)
                && let Some(word) = self.word(at, end)
            {
                return Some((word, end));
            }
            end -= 1;
        }
        None
    }

    /// Every word that starts at `at` and ends by `limit`, as far as `extent` lets it, the longest first.
    pub(super) fn words_within(
        &self,
        extent: Extent,
        at: usize,
        limit: usize,
    ) -> impl Iterator<Item = (Word<T>, usize)> {
        let last = self.name_end(at, limit.min(at + self.dialect().longest_name));
        let may_end = move |&end: &usize| extent == Extent::PartOfWord || !self.joins(end, end);
        (at + 1..last + 1)
            .rev()
            .filter(may_end)
            .filter_map(move |end| Some((self.word(at, end)?, end)))
    }

    /// The end of the characters from `at` that could be in a name, or `limit`.
    fn name_end(&self, at: usize, limit: usize) -> usize {
        let characters = &self.dialect().name_characters;
        let room = self.rest(at).iter().take(limit.saturating_sub(at));
        at + room.take_while(|&&byte| characters.contains(byte)).count()
    }

    /// The word from `start` to `end`, if the syntax has it.
    #[inline(always)]
    fn word(&self, start: usize, end: usize) -> Option<Word<T>> {
        self.look_up(self.text.as_bytes().get(start..end)?)
    }

    #[inline(always)]
    pub(super) fn look_up(&self, text: &[u8]) -> Option<Word<T>> {
        let words = &self.table().words;
        let index = match words.position(text) {
            None if self.dialect().any_case => {
                words.position(&*in_lower_case(str::from_utf8(text).ok()?)?)
            }
            index => index,
        };
        Some(Word::of(self.target(), index? as u16))
    }

    /// The end of `word`, if the line has it whole at `at`. This is quicker than finding the name.
    #[inline(always)]
    pub(super) fn after_word(&self, word: u16, at: usize) -> Option<usize> {
        let (words, word) = (&self.table().words.strings, usize::from(word));
        let end = at + words.span(word).len();
        let found = self.text.as_bytes().get(at..end)?;
        let is_same = words.is(word, found)
            || self.dialect().any_case && found.eq_ignore_ascii_case(words.bytes(word));
        (is_same && !self.joins(end, end)).then_some(end)
    }

    /// The position after the register prefix, if the line has one at `at`.
    #[inline(always)]
    pub(super) fn after_register_prefix(&self, at: usize) -> Option<usize> {
        let prefix = self.variant.register_prefix.as_bytes();
        (!prefix.is_empty() && self.rest(at).starts_with(prefix)).then_some(at + prefix.len())
    }
}

/// `text` in lower case, if that is other text.
#[cold]
pub(super) fn in_lower_case(text: &str) -> Option<ArrayString<MAX_FOLDED>> {
    let mut lower = ArrayString::from(text).ok()?;
    lower.make_ascii_lowercase();
    (*lower != *text).then_some(lower)
}
