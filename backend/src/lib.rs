//! An assembler and a disassembler for AMDGPU's atomic instructions.
//!
//! Nearly all of both is generated, in [`tdgen_amdgpu`]. This crate adds the [`Hooks`] that the
//! definitions name. It also uses the tables as a compiler would, to
//! [`select`](fn@select) an atomic and to [`lower`](fn@lower) one.
//!
//! ```
//! use amdgpu_backend::{Assembler, Disassembler, Hooks, Printer};
//! use tdgen_amdgpu::processors::gfx900;
//!
//! let assembled = Assembler::new(gfx900, Hooks).assemble("ds_add_u32 v6 v9 offset:0x10")?;
//! let bytes = assembled.expect("the line is not blank").bytes;
//! assert_eq!(*bytes, [0x10, 0x00, 0x00, 0xd8, 0x06, 0x09, 0x00, 0x00]);
//!
//! let instruction = Disassembler::new(gfx900).decode(&bytes)?.instruction;
//! let printer = Printer::new(gfx900, Hooks);
//! assert_eq!(printer.display(&instruction).to_string(), "ds_add_u32 v6, v9 offset:16");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disassembler;
mod hooks;
mod lower;
mod select;

pub use disassembler::{Disassembler, Undecoded};
pub use hooks::Hooks;
pub use lower::{Input, LaneMask, LowerError, Lowered, Lowering, Value, lower};
pub use select::{Addressing, Registers, Request, SelectError, Selection, select};
use tdgen_amdgpu::Amdgpu;

/// Turns a line of text into an instruction and its bytes.
pub type Assembler = tdgen_runtime::Assembler<Amdgpu, Hooks>;

/// Turns a line of text, or parsed operands, into an instruction.
pub type Matcher = tdgen_amdgpu::Matcher<Hooks>;

/// Checks an instruction and turns it into bytes.
pub type Encoder = tdgen_amdgpu::Encoder<Hooks>;

/// Turns bytes into an instruction. To step through code, use a [`Disassembler`].
pub type Decoder = tdgen_amdgpu::Decoder<Hooks>;

/// Turns an instruction into text.
pub type Printer = tdgen_amdgpu::Printer<Hooks>;
