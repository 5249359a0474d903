//! The table of opcodes and their descriptors.

use super::{Lists, Names};

/// A target's instructions.
#[derive(Debug)]
pub struct InstructionTable {
    /// The opcodes' names.
    pub names: Names,
    /// Each opcode's row in `descriptors`.
    pub descriptor_of: &'static [u32],
    /// Each opcode's list in [`FeatureTable::requirements`](super::FeatureTable::requirements).
    pub requirements_of: &'static [u16],
    /// The distinct descriptors.
    pub descriptors: &'static [DescriptorRow],
    /// The distinct operand lists, as rows of `operands`.
    pub operand_lists: Lists<u16>,
    /// The distinct operands.
    pub operands: &'static [OperandRow],
    /// The lists of implicitly used and defined registers.
    pub register_lists: Lists<u16>,
    /// The operands' names.
    pub operand_names: Names,
    /// The operand types' names.
    pub operand_type_names: Names,
    /// The scheduling classes' names.
    pub sched_class_names: Names,
}

/// What is common to the instructions that differ only in name and encoding.
#[derive(Debug)]
pub struct DescriptorRow {
    /// The operand list.
    pub operands: u16,
    /// How many of the operands are results.
    pub defs: u16,
    /// The size in bytes.
    pub size: u16,
    /// The scheduling class.
    pub sched_class: u16,
    /// The bits of [`InstrFlags`](crate::InstrFlags).
    pub flags: u64,
    /// The target's own flags.
    pub ts_flags: u64,
    /// The list of implicitly used registers.
    pub uses: u16,
    /// The list of implicitly defined registers.
    pub clobbers: u16,
    /// The descriptor of the pseudo that these instructions encode, if they have one.
    pub pseudo: Option<u32>,
}

/// An operand.
#[derive(Debug)]
pub struct OperandRow {
    /// Its name.
    pub name: u16,
    /// Its register class.
    pub class: Option<u16>,
    /// Its operand type.
    pub ty: u16,
    /// The earlier operand that must be the same register.
    pub tied_to: Option<u16>,
    /// Whether it is written before the inputs are read.
    pub early_clobber: bool,
}
