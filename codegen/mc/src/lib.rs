//! Whole programs, for any target of tdgen.
//!
//! A [`CodeBuffer`] is for a JIT: it takes instructions and labels, and gives bytes. It needs only
//! `alloc`, so a `no_std` crate can have it with `default-features = false`.
//!
//! The feature `toolchain` adds an assembler and a disassembler on the same core, with the command
//! line of `llvm-mc`. A `Program` describes one such tool, and its `main` is the whole of a binary:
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
//! A tool with options of its own flattens `Options` beside them, and calls `Program::run`.

#![cfg_attr(not(feature = "toolchain"), no_std)]

extern crate alloc;

mod code;
mod jit;
#[cfg(feature = "toolchain")]
mod toolchain;

pub use jit::{Argument, CodeBuffer, CodeError, Immediate, Label, MachineCode};
#[cfg(feature = "toolchain")]
pub use toolchain::*;
