//! TableGen's preprocessor and parser. Nothing here evaluates.
//!
//! An [`Input`] reads a root file with all that it includes, and yields [`ast`] statements. It
//! reports problems as [`Diagnostic`]s, which [`Errors`] prints.

// For the code that pest generates.
extern crate alloc;

pub mod ast;
mod diagnostic;
mod input;
pub mod limits;
mod operator;
mod parse;
mod preprocess;
mod render;
mod source;
mod spelling;
mod token;

pub use diagnostic::{Diagnostic, Note, Severity};
pub use input::Input;
pub use operator::Operator;
pub use preprocess::{Options, Root};
pub use render::{Errors, Style};
pub use source::{Location, Sources, Span};
pub use spelling::nearest;
