//! RV64IMA. Everything here is generated from `isa/`, and none of it needs a hook.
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

#![no_std]

include!(concat!(env!("OUT_DIR"), "/RISCV.rs"));
