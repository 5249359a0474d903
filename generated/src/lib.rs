//! AMDGPU's atomic instructions: opcodes, descriptors, registers, syntax and encodings.
//!
//! All of it is generated from `defs/amdgpu` by `cargo xtask regenerate`.
//!
//! ```
//! use tdgen_amdgpu::{opcodes, processors};
//!
//! let gfx900 = processors::gfx900.subtarget();
//! let real = opcodes::S_ATOMIC_ADD_IMM.real_on(&gfx900);
//! assert_eq!(real, Some(opcodes::S_ATOMIC_ADD_IMM_vi));
//! assert!(opcodes::S_ATOMIC_ADD_IMM_vi.may_store());
//! ```

#![no_std]

#[rustfmt::skip]
mod generated;

pub use generated::*;
pub use tdgen_runtime as runtime;
