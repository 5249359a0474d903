//! RV64GC. Everything here is generated from `isa/`, but for the one hook that expands `li`.
//!
//! ```
//! use riscv_example::{Assembler, opcodes, processors};
//!
//! let store = Assembler::new(processors::rv64ima, ()).assemble("sd ra, 8(sp)")?.unwrap();
//! assert_eq!(*store.bytes, [0x23, 0x34, 0x11, 0x00]);
//! assert_eq!(store.instruction.opcode(), opcodes::SD);
//! assert!(opcodes::SD.may_store());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Code`] has a method for each instruction:
//!
//! ```
//! # use riscv_example::{Code, Hooks, processors::rv64gc, typed_registers::*};
//! let mut code = Code::new(rv64gc, Hooks);
//! code.addi(a0, a0, 1);
//! code.fadd_d(fa0, fa0, fa1);
//! code.c_and(a0, a1);
//! assert_eq!(*code.finish(0)?, [0x05, 0x05, 0x53, 0x75, 0xb5, 0x02, 0x6d, 0x8d]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A missing operand does not compile:
//!
//! ```compile_fail,E0061
//! # use riscv_example::{Code, Hooks, processors::rv64gc, typed_registers::*};
//! Code::new(rv64gc, Hooks).addi(a0, a0);
//! ```
//!
//! Nor does a number for a register:
//!
//! ```compile_fail,E0277
//! # use riscv_example::{Code, Hooks, processors::rv64gc, typed_registers::*};
//! Code::new(rv64gc, Hooks).addi(a0, 10, 1);
//! ```
//!
//! Nor does a register of the wrong class:
//!
//! ```compile_fail,E0277
//! # use riscv_example::{Code, Hooks, processors::rv64gc, typed_registers::*};
//! Code::new(rv64gc, Hooks).fadd_d(fa0, fa0, a1);
//! ```
//!
//! ```compile_fail,E0277
//! # use riscv_example::{Code, Hooks, processors::rv64gc, typed_registers::*};
//! Code::new(rv64gc, Hooks).c_and(a0, t0);
//! ```

#![no_std]

mod hooks;
#[cfg(feature = "toolchain")]
mod toolchain;

pub use hooks::Hooks;
#[cfg(feature = "toolchain")]
pub use toolchain::program;

include!(concat!(env!("OUT_DIR"), "/RISCV.rs"));
