//! From the preprocessed stream to statements.
//!
//! pest parses the stream in chunks, on two threads, into [`clauses`]. [`blocks`] then nests those.

mod ahead;
mod blocks;
mod clauses;
mod expected;
mod pairs;
mod values;

pub use blocks::Statements;

use crate::{Diagnostic, Stream};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "parse/grammar.pest"]
    pub(super) struct Grammar;
}

type Result<T> = std::result::Result<T, Diagnostic>;

/// Hands `consume` the top-level statements of `stream`, while a second thread parses ahead.
///
/// Statements end at the first syntax error; any further items are independent syntax errors.
/// The calling thread parses too, so it needs stack for [`NESTING`](crate::limits::NESTING)
/// brackets: 32 MiB is ample.
pub fn parse<'s, T>(stream: &'s Stream, consume: impl FnOnce(Statements<'s, '_>) -> T) -> T {
    ahead::with_chunks(stream, |chunks| consume(Statements::new(stream, chunks)))
}
