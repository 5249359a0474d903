//! The table of registers and register classes.

use super::{Lists, Names, Strings};

/// A target's registers and register classes.
#[derive(Debug)]
pub struct RegisterTable {
    /// The registers' def names.
    pub names: Names,
    /// The registers' names in assembly.
    pub asm_names: Strings,
    /// A row for each register.
    pub registers: &'static [RegisterRow],
    /// The classes' names.
    pub class_names: Names,
    /// A row for each class.
    pub classes: &'static [ClassRow],
    /// The names of the sub-register indices.
    pub sub_reg_index_names: Names,
    /// The lists of registers that the rows name.
    pub register_lists: Lists<u16>,
    /// Sets of registers: bit `n % 8` of byte `n / 8` is register `first + n`.
    pub register_sets: Lists<u8>,
}

/// A register.
#[derive(Debug)]
pub struct RegisterRow {
    /// Its `HWEncoding`.
    pub encoding: u32,
}

/// A register class.
#[derive(Debug)]
pub struct ClassRow {
    /// The list of its members, in allocation order.
    pub members: u32,
    /// The set of its members.
    pub set: u32,
    /// Its lowest member.
    pub first: u16,
    /// The width of a member in bits.
    pub bits: u32,
    /// Whether a register allocator may use it.
    pub allocatable: bool,
}
