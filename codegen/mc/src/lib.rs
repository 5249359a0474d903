//! An assembler and disassembler with the command line of `llvm-mc`, for any target.
//!
//! A [`Program`] describes one such tool. [`Program::main`] is the whole of a binary:
//!
//! ```
//! use std::{env, io, process::ExitCode};
//! use tdgen_mc::{Isa, Program};
//!
//! fn toy_mc(toy: impl Isa<()>) -> ExitCode {
//!     let program = Program { name: "toy-mc", ..Program::new(toy, ()) };
//!     program.main(env::args_os(), &mut io::stdout(), &mut io::stderr())
//! }
//! ```
//!
//! A tool with options of its own flattens [`Options`] beside them, and calls [`Program::run`].

mod assemble;
mod comments;
mod describe;
mod diagnostics;
mod disassemble;
mod driver;
mod error;
mod input;
mod listing;
mod notes;
mod options;
mod pending;
mod program;
mod selection;
mod workers;

pub use driver::Outcome;
pub use error::{Error, UsageError};
pub use listing::Layout;
pub use options::{Options, with_two_dashes};
pub use program::{Isa, Program};
