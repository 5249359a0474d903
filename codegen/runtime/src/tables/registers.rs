//! The table of registers and register classes.

use super::{Lists, Names, Strings};

/// A target's registers and register classes.
#[derive(Debug, Default)]
pub struct RegisterTable {
    /// The registers' def names.
    pub names: Names,
    /// The registers' names in assembly.
    pub asm_names: Strings,
    /// Each register's `HWEncoding`.
    pub encodings: &'static [u16],
    /// Each register's row in `registers`.
    pub row_of: &'static [u16],
    /// The distinct rows.
    pub registers: &'static [RegisterRow],
    /// Lists of registers or of units, each as its wrapping distance from the register that has the
    /// list. That lets all the tuples of one shape share theirs.
    pub relatives: Lists<i16>,
    /// The two roots of each unit. A unit that has one root has it twice.
    pub unit_roots: &'static [[u16; 2]],
    /// Lists of sub-register indices.
    pub index_lists: Lists<u16>,
    /// Lists of DWARF numbers, one for each flavour.
    pub dwarf_lists: Lists<i32>,
    /// Lists of predicates. List 0 is empty.
    pub requirements: Lists<u16>,
    /// Lists of alternative names.
    pub alt_name_lists: Lists<AltNameRow>,
    /// The text of the alternative names.
    pub alt_names: Strings,
    /// The names of the name styles.
    pub style_names: Names,
    /// The style that each one falls back on.
    pub style_fallbacks: &'static [Option<u16>],
    /// The names of the sub-register indices.
    pub index_names: Names,
    /// For each sub-register index, its range in each hardware mode.
    pub ranges: Lists<SubRegRangeRow>,
    /// The names of the registers that depend on the hardware mode.
    pub by_mode_names: Names,
    /// For each of those, its register in each hardware mode.
    pub by_mode: Lists<Option<u16>>,
    /// The classes' names.
    pub class_names: Names,
    /// A row for each class.
    pub classes: &'static [ClassRow],
    /// The classes' members, in allocation order.
    pub member_lists: Lists<u16>,
    /// The classes' members as sets: bit `n % 8` of byte `n / 8` is register `first + n`.
    pub member_sets: Lists<u8>,
    /// Lists of a class's width in bits, one for each hardware mode.
    pub width_lists: Lists<u32>,
}

/// How a register relates to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterRow {
    /// The relatives that it is declared to consist of.
    pub parts: u16,
    /// The relatives inside it.
    pub subs: u16,
    /// The list of the indices of `subs`, in ascending order.
    pub sub_indices: u16,
    /// The relatives that it is inside.
    pub supers: u16,
    /// The relatives that it is declared to overlap.
    pub aliases: u16,
    /// The relatives that are its units.
    pub units: u16,
    /// The list of its DWARF numbers.
    pub dwarf: u16,
    /// The list of its alternative names.
    pub alt_names: u16,
    /// The list of predicates that it needs.
    pub requirements: u16,
    /// Whether it always reads the same.
    pub constant: bool,
    /// Whether it only pads out another register.
    pub artificial: bool,
}

/// Another name for a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AltNameRow {
    /// Its place in `alt_names`.
    pub name: u32,
    /// The style that prints it.
    pub style: Option<u16>,
}

/// A position within a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SubRegRangeRow {
    /// The part's lowest bit.
    pub offset: Option<u32>,
    /// The part's width in bits.
    pub bits: Option<u32>,
}

/// A register class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassRow {
    /// The list of its members.
    pub members: u16,
    /// The set of its members.
    pub set: u16,
    /// Its lowest member.
    pub first: u16,
    /// The list of its widths.
    pub widths: u16,
    /// Whether a register allocator may use it.
    pub allocatable: bool,
}
