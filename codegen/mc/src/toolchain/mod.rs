//! The assembler and the disassembler, and their command line.

mod assembler;
mod comments;
mod describe;
mod diagnostics;
mod disassemble;
mod driver;
mod error;
mod input;
mod listing;
mod notes;
mod objdump;
mod options;
mod output;
mod pending;
mod program;
mod selection;
mod workers;

pub use self::assembler::{Directive, DirectiveContext, Handling, Mistake};
pub use self::driver::Outcome;
pub use self::error::{Error, UsageError};
pub use self::listing::Layout;
pub use self::options::{Options, with_two_dashes};
pub use self::program::{Isa, Program};
