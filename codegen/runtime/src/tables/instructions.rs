//! The table of opcodes and their descriptors.

use core::fmt;

use super::{Lists, Names};

/// A target's instructions.
#[derive(Debug, Default)]
pub struct InstructionTable {
    /// The opcodes' names.
    pub names: Names,
    /// Each opcode's row in `descriptors`.
    pub descriptor_of: &'static [u32],
    /// Each opcode's list in `requirements`.
    pub requirements_of: &'static [u16],
    /// The pseudo that each opcode encodes, or else itself. Empty if no opcode has a pseudo.
    pub pseudo_of: &'static [u32],
    /// The opcodes that have a pseudo, sorted by it.
    pub reals: &'static [u32],
    /// Lists of predicates.
    pub requirements: Lists<u16>,
    /// The distinct descriptors.
    pub descriptors: &'static [DescriptorRow],
    /// The distinct operand lists, as rows of `operands`.
    pub operand_lists: Lists<u16>,
    /// The distinct operands.
    pub operands: &'static [OperandRow],
    /// The lists of implicitly used and defined registers.
    pub register_lists: Lists<u16>,
    /// Lists of an operand's register class, one for each hardware mode.
    pub class_lists: Lists<Option<u16>>,
    /// The distinct ways in which operands refer to places.
    pub reaches: &'static [crate::Reach],
    /// The operands' names.
    pub operand_names: Names,
    /// The operand types' names.
    pub operand_type_names: Names,
    /// The scheduling classes' names.
    pub sched_class_names: Names,
}

/// What is common to the instructions that differ only in name and encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// Whether the def is an `AtomicAccess`.
    pub atomic: bool,
}

/// An operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OperandRow {
    /// Its name.
    pub name: u16,
    /// Its register class.
    pub class: Option<u16>,
    /// The list of its register classes, if they depend on the hardware mode.
    pub classes_by_mode: Option<u16>,
    /// Its operand type.
    pub ty: u16,
    /// The earlier operand that must be the same register.
    pub tied_to: Option<u16>,
    /// Whether it is written before the inputs are read.
    pub early_clobber: bool,
    /// Whether it is part of the instruction's condition.
    pub predicate: bool,
    /// Whether it is a result that may be left out.
    pub optional_def: bool,
    /// Whether it is where a branch goes.
    pub branch_target: bool,
    /// Whether it is a distance from the instruction.
    pub pc_relative: bool,
    /// Its row in `reaches`.
    pub reach: u8,
}

/// Prints `bits`, and those of the named fields that are not zero. Each is a name, a shift and a
/// width.
pub fn debug_ts_flags(
    f: &mut fmt::Formatter,
    bits: u64,
    fields: &[(&str, u32, u32)],
) -> fmt::Result {
    write!(f, "TsFlags({bits:#x}")?;
    for &(name, shift, width) in fields {
        match bits >> shift & u64::MAX >> (64 - width) {
            0 => {}
            _ if width == 1 => write!(f, ", {name}")?,
            value => write!(f, ", {name} = {value}")?,
        }
    }
    write!(f, ")")
}
