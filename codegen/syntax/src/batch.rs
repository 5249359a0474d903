//! The unit in which the preprocessor hands tokens to the parser.

use crate::token::Token;

/// Tokens that can be parsed on their own, since they start and end between statements.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'b, 's> {
    pub tokens: &'b [Token<'s>],
    pub sequel: Sequel<'s>,
    /// Whether a top-level statement starts right after them.
    pub ends_statement: bool,
}

/// What comes after a [`Batch`].
#[derive(Clone, Copy)]
pub(crate) enum Sequel<'s> {
    Token(Token<'s>),
    End,
    /// An error of the preprocessor's.
    Failure,
}
