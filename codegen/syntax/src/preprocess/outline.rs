//! What the preprocessor can tell about statements from keywords and brackets alone.

use crate::limits;
use crate::token::Kind;

/// A statement takes about as much memory as this many words.
const STATEMENT_WEIGHT: usize = 4;

#[derive(Default)]
pub(super) struct Outline {
    open_brackets: usize,
    /// How many brackets were open at the latest `def` or `class`, while that may still go on.
    record_depth: Option<usize>,
    /// The words, literals and brackets since the latest statement that stands in no braces.
    words: usize,
}

impl Outline {
    /// Takes note of a token, and tells whether a clause of the grammar starts with it.
    #[inline(always)]
    pub(super) fn starts_clause(&mut self, kind: Kind) -> bool {
        use Kind::*;
        // Without branches, which tokens would keep mispredicting.
        let opens = matches!(kind, OpenParen | OpenBracket | OpenBrace | Less);
        let closes = matches!(kind, CloseParen | CloseBracket | CloseBrace | Greater);
        let separates =
            matches!(kind, Comma | Colon | Equals | Paste | Dot | Through | Minus | Plus);
        self.words += usize::from(!(closes | separates));
        self.open_brackets =
            (self.open_brackets + usize::from(opens)).saturating_sub(usize::from(closes));
        kind.is_phrase_keyword() && self.keyword(kind)
    }

    fn keyword(&mut self, keyword: Kind) -> bool {
        use Kind::*;
        let is_in_record = self.record_depth.is_some_and(|depth| self.open_brackets > depth);
        self.record_depth = match keyword {
            Def | Class => Some(self.open_brackets),
            Defm | Defset | Deftype | Else | Foreach | If | Multiclass => None,
            Assert | Defvar | Dump | Let if !is_in_record => None,
            _ => return false,
        };
        let is_top_level = self.open_brackets == 0 && keyword != Else;
        self.words = if is_top_level { 1 } else { self.words + STATEMENT_WEIGHT };
        true
    }

    /// Whether one top-level statement ends with `last`, and another starts with the keyword `next`.
    pub(super) fn is_between(&self, last: Kind, next: Kind) -> bool {
        self.open_brackets == 0
            && matches!(last, Kind::Semicolon | Kind::CloseBrace)
            && next != Kind::Else
    }

    /// The limit that the input so far has passed, if any, when `pending` tokens wait to be parsed.
    #[inline(always)]
    pub(super) fn excess(&self, pending: usize) -> Option<String> {
        if self.open_brackets > limits::NESTING {
            return Some(format!("brackets nest more than {} deep", limits::NESTING));
        }
        let is_too_long = self.words > limits::STATEMENT_WORDS || pending > limits::CLAUSE_TOKENS;
        is_too_long.then(|| format!("a statement has more than {} tokens", limits::STATEMENT_WORDS))
    }
}
