//! What the preprocessor can tell about statements from keywords and brackets alone.

use crate::limits;
use crate::token::Kind;

/// A statement takes about as much memory as this many tokens.
const STATEMENT_WEIGHT: usize = 12;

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
        match kind {
            OpenParen | OpenBracket | OpenBrace | Less => self.open_brackets += 1,
            CloseParen | CloseBracket | CloseBrace | Greater => {
                self.open_brackets = self.open_brackets.saturating_sub(1);
            }
            Assert | Defvar | Dump | Let if self.is_in_record() => {}
            Assert | Class | Def | Defm | Defset | Deftype | Defvar | Dump | Else | Foreach
            | If | Let | Multiclass => {
                self.start_clause(kind);
                return true;
            }
            _ => {}
        }
        false
    }

    fn is_in_record(&self) -> bool {
        self.record_depth.is_some_and(|depth| self.open_brackets > depth)
    }

    fn start_clause(&mut self, keyword: Kind) {
        self.record_depth =
            matches!(keyword, Kind::Def | Kind::Class).then_some(self.open_brackets);
        let is_top_level = self.open_brackets == 0 && keyword != Kind::Else;
        self.tokens = if is_top_level { 1 } else { self.tokens + STATEMENT_WEIGHT };
        self.clause_start = self.tokens;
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
