//! What the preprocessor can tell about statements from keywords and brackets alone.

use crate::limits;
use crate::token::Kind;

/// A statement takes about as much memory as this many tokens.
const STATEMENT_WEIGHT: usize = 10;

#[derive(Default)]
pub(super) struct Outline {
    open_brackets: usize,
    /// How many brackets were open at the latest `def` or `class`, while that may still go on.
    record_depth: Option<usize>,
    /// Since the latest statement that stands in no braces.
    tokens: usize,
    /// What `tokens` was at the start of the latest clause.
    clause_start: usize,
}

impl Outline {
    /// Takes note of a token, and tells whether a clause of the grammar starts with it.
    #[inline(always)]
    pub(super) fn starts_clause(&mut self, kind: Kind) -> bool {
        use Kind::*;
        self.tokens += 1;
        // Without branches, which tokens would keep mispredicting.
        let opens = matches!(kind, OpenParen | OpenBracket | OpenBrace | Less);
        let closes = matches!(kind, CloseParen | CloseBracket | CloseBrace | Greater);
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
        self.tokens = if is_top_level { 1 } else { self.tokens + STATEMENT_WEIGHT };
        self.clause_start = self.tokens;
        true
    }

    /// How many tokens of the latest clause come before the latest token.
    pub(super) fn tokens_of_clause(&self) -> usize {
        self.tokens - self.clause_start
    }

    /// The limit that the tokens so far have passed, if any.
    #[inline(always)]
    pub(super) fn excess(&self) -> Option<String> {
        if self.open_brackets > limits::NESTING {
            return Some(format!("brackets nest more than {} deep", limits::NESTING));
        }
        let is_too_long = self.tokens > limits::STATEMENT_TOKENS;
        is_too_long
            .then(|| format!("a statement has more than {} tokens", limits::STATEMENT_TOKENS))
    }
}
