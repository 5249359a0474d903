//! The text side of a target: declared operand syntax, and what the printer needs.

mod dialect;
mod print_aliases;
mod printing;
mod syntax;
mod template;

pub use dialect::Dialect;
pub use print_aliases::{AliasTest, PrintAlias};
pub use printing::{OperandStyle, Printing, Writer};
pub use syntax::{OperandSyntax, Spelling};
pub use template::{Piece, Template};
