//! A reader over pest's flat list of tokens, which is much quicker than its tree of pairs.

use pest::Token;
use pest::iterators::Tokens;

use super::grammar::Rule;
use crate::stream::Locator;
use crate::{Span, Stream};

pub(super) struct Pairs<'s> {
    text: &'s str,
    /// Where in the stream the text that pest saw starts.
    origin: usize,
    tokens: Tokens<'s, Rule>,
    /// The rule of the pair that starts at the current token. `None` at the end of a pair.
    upcoming: Option<Rule>,
    /// Where in the stream the current token is.
    offset: usize,
    locator: Locator<'s>,
}

/// A pair that has been entered but not yet left.
#[must_use]
pub(super) struct Entered {
    start: u32,
}

impl<'s> Pairs<'s> {
    pub(super) fn new(stream: &'s Stream, origin: usize, tokens: Tokens<'s, Rule>) -> Self {
        let (text, locator) = (stream.text(), stream.locator(origin));
        let mut pairs = Self { text, origin, tokens, upcoming: None, offset: origin, locator };
        pairs.advance();
        pairs
    }

    fn advance(&mut self) {
        (self.upcoming, self.offset) = match self.tokens.next() {
            Some(Token::Start { rule, pos }) => (Some(rule), self.origin + pos.pos()),
            Some(Token::End { pos, .. }) => (None, self.origin + pos.pos()),
            None => (None, self.offset),
        };
    }

    /// The rule of the next pair, unless the enclosing one ends first.
    pub(super) fn peek(&self) -> Option<Rule> {
        self.upcoming
    }

    pub(super) fn offset(&self) -> usize {
        self.offset
    }

    pub(super) fn at(&self, rule: Rule) -> bool {
        self.upcoming == Some(rule)
    }

    /// The place of the word that ends where the next pair starts.
    pub(super) fn keyword(&mut self) -> Span {
        let before = self.text[..self.offset].bytes().rev();
        let length = before.take(MAX_KEYWORD).take_while(u8::is_ascii_lowercase).count();
        self.locator.span(self.offset - length..self.offset)
    }

    pub(super) fn enter(&mut self) -> Entered {
        let start = self.locator.source_of(self.offset);
        self.advance();
        Entered { start }
    }

    pub(super) fn leave(&mut self, Entered { start }: Entered) -> Span {
        let end = self.locator.end_of(self.offset);
        self.advance();
        Span { start, end }
    }

    /// Takes a pair that has no children.
    pub(super) fn token(&mut self) -> (&'s str, Span) {
        let offset = self.offset;
        let start = self.locator.source_of(offset);
        self.advance();
        let text = &self.text[offset..self.offset];
        self.advance();
        (text, Span { start, end: start + text.len() as u32 })
    }

    /// Takes the next pair if it is a `rule`, which must have no children.
    pub(super) fn eat(&mut self, rule: Rule) -> bool {
        self.at(rule) && {
            self.token();
            true
        }
    }
}

const MAX_KEYWORD: usize = "multiclass".len();
