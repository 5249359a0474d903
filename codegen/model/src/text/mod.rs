//! The assembly language as a whole, and what the printer needs.

mod dialect;
mod print_aliases;
mod printing;
mod template;

pub use dialect::Dialect;
pub use print_aliases::{AliasTest, PrintAlias};
pub use printing::{Printing, Writer};
pub use template::{Piece, Template};
