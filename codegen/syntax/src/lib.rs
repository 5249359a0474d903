//! TableGen's preprocessor and parser. Nothing here evaluates.
//!
//! An [`Input`] reads a root file with all that it includes, and yields [`ast`] statements. It
//! reports problems as [`Diagnostic`]s, which [`Errors`] prints.
//!
//! On the way, `preprocess` cuts the text into *batches* of tokens, pest parses each batch into
//! *chunks* of clauses, and those cross to the caller's thread in *parcels*, to become statements.

// For the code that pest generates.
extern crate alloc;

pub mod ast;
mod batch;
mod diagnostic;
mod input;
mod limits;
mod operator;
mod parse;
mod preprocess;
mod raw_bytes;
mod render;
mod source;
mod spelling;
mod token;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use input::Input;
pub use limits::SOURCE_BYTES as MOST_SOURCE_BYTES;
pub use operator::Operator;
pub use preprocess::{Options, Root};
pub use render::{Errors, Style};
pub use source::{Location, Sources, Span};
pub use spelling::nearest;
