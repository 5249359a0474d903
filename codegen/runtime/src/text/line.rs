//! A line of text, and the blanks, words, marks and comments that it is made of.

use core::cell::Cell;

use super::{AsmVariant, HasMatcher, Scope, names::FoundNames};
use crate::{
    Subtarget,
    tables::{DialectRow, MatcherTable, VariantRow},
};

pub(super) struct Line<'a, T: HasMatcher> {
    pub(super) text: &'a str,
    /// Where its first word starts.
    pub(super) start: usize,
    pub(super) subtarget: &'a Subtarget<T>,
    pub(super) variant: &'static VariantRow,
    /// What it can refer to, if it is part of a whole program.
    pub(super) scope: Option<Scope<'a>>,
    pub(super) found_names: FoundNames<T>,
    /// The brackets that some row has as tokens around a number. They make no expression.
    pub(super) claimed: Cell<Places>,
}

/// A set of positions. Those far apart may be confused, which only ever refuses a reading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Places(u128);

impl Places {
    pub(super) fn with(self, at: usize) -> Self {
        Self(self.0 | 1 << (at % 128))
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(super) fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl<'a, T: HasMatcher> Line<'a, T> {
    #[inline]
    pub(super) fn new(
        text: &'a str,
        variant: AsmVariant<T>,
        subtarget: &'a Subtarget<T>,
        scope: Option<Scope<'a>>,
    ) -> Self {
        Self {
            text,
            start: text.len() - text.trim_ascii_start().len(),
            subtarget,
            variant: &subtarget.target().matcher_table().variants[variant.index()],
            scope,
            found_names: FoundNames::new(),
            claimed: Cell::default(),
        }
    }

    #[inline(always)]
    pub(super) fn target(&self) -> T {
        self.subtarget.target()
    }

    #[inline(always)]
    pub(super) fn table(&self) -> &'static MatcherTable {
        self.target().matcher_table()
    }

    #[inline(always)]
    pub(super) fn dialect(&self) -> &'static DialectRow {
        &self.table().dialect
    }

    /// The byte at `at`, or 0 past the end.
    #[inline(always)]
    pub(super) fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn rest(&self, at: usize) -> &'a [u8] {
        &self.text.as_bytes()[at..]
    }

    #[inline(always)]
    pub(super) fn skip_blanks(&self, mut at: usize) -> usize {
        while self.text.as_bytes().get(at).is_some_and(u8::is_ascii_whitespace) {
            at += 1;
        }
        at
    }

    /// Where the text before `at` ends, without its blanks.
    #[inline]
    pub(super) fn end_before(&self, at: usize) -> usize {
        self.text.as_bytes()[..at].trim_ascii_end().len()
    }

    /// The position after `mark`, if that is the next thing but for blanks.
    #[inline]
    pub(super) fn after(&self, mark: u8, at: usize) -> Option<usize> {
        let at = self.skip_blanks(at);
        (self.byte(at) == mark).then_some(at + 1)
    }

    /// Whether at most a comment is left at `at`.
    #[inline]
    pub(super) fn is_done(&self, at: usize) -> bool {
        let rest = self.rest(at);
        let starts = |marker: &&str| rest.starts_with(marker.as_bytes());
        rest.is_empty() || self.dialect().comment_markers.iter().any(starts)
    }

    #[inline(always)]
    pub(super) fn is_in_word(&self, at: usize) -> bool {
        self.variant.word_characters.contains(self.byte(at))
    }

    /// Whether the text that ends at `end` and the text that starts at `start` would be one word.
    #[inline(always)]
    pub(super) fn joins(&self, end: usize, start: usize) -> bool {
        self.is_in_word(start) && self.is_in_word(end.wrapping_sub(1))
    }

    /// The end of the word at `at`, or else of the one character there.
    #[inline(always)]
    pub(super) fn token_end(&self, at: usize) -> usize {
        let (rest, word) = (self.rest(at), &self.variant.word_characters);
        match rest.iter().position(|&byte| !word.contains(byte)) {
            Some(length) => at + length.max(1),
            None => self.text.len(),
        }
    }

    /// The end of `literal`, if the line has it at `at`. Blanks may be added outside its words.
    #[inline(always)]
    pub(super) fn literal(&self, literal: &[u8], at: usize) -> Option<usize> {
        let rest = self.rest(at);
        match (literal, rest.first()) {
            ([only], Some(first)) if only == first => Some(at + 1),
            ([one, ..], Some(other)) if !one.eq_ignore_ascii_case(other) => None,
            _ if rest.starts_with(literal) => Some(at + literal.len()),
            _ => self.loose_literal(literal, at),
        }
    }

    #[inline(never)]
    fn loose_literal(&self, literal: &[u8], mut at: usize) -> Option<usize> {
        let is_any_case = self.dialect().any_case || at == self.start;
        let mut follows_blank = false;
        for &wanted in literal {
            let next = self.skip_blanks(at);
            if wanted.is_ascii_whitespace() {
                follows_blank = true;
                continue;
            }
            let found = self.byte(next);
            let is_same = found == wanted || is_any_case && found.eq_ignore_ascii_case(&wanted);
            if !is_same || self.joins(at, next) && follows_blank != (next > at) {
                return None;
            }
            (at, follows_blank) = (next + 1, false);
        }
        Some(at)
    }
}

/// Whether a name may start with `byte`.
#[inline]
pub(super) fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte == b'.' || !byte.is_ascii()
}
