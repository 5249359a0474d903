//! From tokens to statements.
//!
//! pest parses each batch of tokens into a [`chunk`]. A [`reader`] turns that into [`clauses`] and
//! [`values`], and [`blocks`] nests the clauses.

mod blocks;
mod chunk;
mod clauses;
mod expected;
mod reader;
mod values;

pub(crate) use blocks::Statements;
pub(crate) use chunk::{BatchParser, Chunk};

use crate::Diagnostic;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "parse/grammar.pest"]
    pub(super) struct Grammar;
}

type Result<T> = std::result::Result<T, Diagnostic>;
