//! What LLVM's generators know without reading it from `.td` files, so that nothing under `codegen/`
//! names a target.

#![no_std]

/// The opcodes that every LLVM target starts with, in order and separated by white space. A release may
/// lack some of them.
pub const TARGET_INDEPENDENT_OPCODES: &str = include_str!("../generic-opcodes.txt");

/// Targets whose registers derive from one of these classes number their tuples among their other
/// registers, not after them.
pub const REGISTER_CLASSES_MIXED_WITH_TUPLES: &[&str] = &["X86Reg"];
