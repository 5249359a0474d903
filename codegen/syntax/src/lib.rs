//! TableGen's preprocessor and parser. Nothing here evaluates.
//!
//! [`preprocess`] reads a root file with all that it includes, and [`parse`] turns the result into
//! [`ast`] statements. Both report problems as [`Diagnostic`]s, which [`Errors`] prints.

pub mod ast;
mod diagnostic;
pub mod limits;
mod operator;
mod parse;
mod preprocess;
mod render;
mod source;
mod spelling;
mod stream;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use operator::Operator;
pub use parse::{Statements, parse};
pub use preprocess::{Options, Preprocessed, Root, preprocess};
pub use render::{Errors, Style};
pub use source::{Location, Sources, Span};
pub use spelling::nearest;
pub use stream::Stream;
