//! What the preprocessor can tell about statements from keywords and brackets alone.

use crate::limits;

/// A statement takes about as much memory as this many tokens.
const STATEMENT_WEIGHT: usize = 4;

#[derive(Default)]
pub(super) struct Outline {
    open_brackets: usize,
    /// How many brackets were open at the latest `def` or `class`, while that may still go on.
    record_depth: Option<usize>,
    /// Since the latest statement that stands in no braces.
    tokens: usize,
}

impl Outline {
    /// Takes note of a word, and tells whether a clause of the grammar starts with it.
    #[inline]
    pub(super) fn word(&mut self, word: &str) -> bool {
        self.tokens += 1;
        let in_record = || self.record_depth.is_some_and(|depth| self.open_brackets > depth);
        self.record_depth = match word {
            "def" | "class" => Some(self.open_brackets),
            "defm" | "defset" | "deftype" | "else" | "foreach" | "if" | "multiclass" => None,
            "assert" | "defvar" | "dump" | "let" if !in_record() => None,
            _ => return false,
        };
        self.tokens = if self.open_brackets == 0 && word != "else" {
            1
        } else {
            self.tokens + STATEMENT_WEIGHT
        };
        true
    }

    #[inline]
    pub(super) fn literal(&mut self) {
        self.tokens += 1;
    }

    #[inline]
    pub(super) fn open_bracket(&mut self) {
        self.tokens += 1;
        self.open_brackets += 1;
    }

    #[inline]
    pub(super) fn close_bracket(&mut self) {
        self.open_brackets = self.open_brackets.saturating_sub(1);
    }

    /// The limit that the text so far has passed, if any.
    #[inline]
    pub(super) fn excess(&self) -> Option<String> {
        if self.open_brackets > limits::NESTING {
            return Some(format!("brackets nest more than {} deep", limits::NESTING));
        }
        let is_too_long = self.tokens > limits::STATEMENT_TOKENS;
        is_too_long
            .then(|| format!("a statement has more than {} tokens", limits::STATEMENT_TOKENS))
    }
}
