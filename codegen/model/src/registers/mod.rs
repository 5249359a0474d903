//! Registers, their parts and their classes.

mod by_mode;
mod classes;
mod list;
mod nesting;
mod overhang;
mod read;
mod units;

use index_vec::IndexVec;
use tdgen_records::{RecordId, Span};

use crate::ids::ByRecord;
use crate::{
    ByMode, HwModeId, NameStyleId, PredicateId, RegisterClassId, RegisterId, RegisterUnitId,
    SubRegIndexId,
};

/// Everything about a target's registers.
#[derive(Clone, Debug, Default)]
pub struct RegisterFile {
    /// The registers in LLVM's order: the declared ones, then the tuples.
    pub registers: IndexVec<RegisterId, Register>,
    /// The declared classes, by name. LLVM infers more, for its register allocator.
    pub classes: IndexVec<RegisterClassId, RegisterClass>,
    /// The `RegClassByHwMode` defs, by name.
    pub classes_by_mode: Vec<ClassByMode>,
    /// The `RegisterByHwMode` defs, by name.
    pub registers_by_mode: Vec<RegisterByMode>,
    /// The pieces in which registers overlap, sorted by their roots.
    pub units: IndexVec<RegisterUnitId, RegisterUnit>,
    /// The ways to name a part of a register.
    pub sub_reg_indices: IndexVec<SubRegIndexId, SubRegIndex>,
    /// The families of alternative names.
    pub name_styles: IndexVec<NameStyleId, NameStyle>,
    pub(crate) register_ids: ByRecord<RegisterId>,
    pub(crate) class_ids: ByRecord<RegisterClassId>,
    register_by_mode_positions: ByRecord<usize>,
}

impl RegisterFile {
    /// The register that a def declares.
    pub fn register_of(&self, record: RecordId) -> Option<RegisterId> {
        self.register_ids.get(&record).copied()
    }

    /// The registers that a `RegisterByHwMode` def stands for.
    pub fn register_by_mode_of(&self, record: RecordId) -> Option<&ByMode<RegisterId>> {
        Some(&self.registers_by_mode[*self.register_by_mode_positions.get(&record)?].registers)
    }

    /// The class that a def declares.
    pub fn class_of(&self, record: RecordId) -> Option<RegisterClassId> {
        self.class_ids.get(&record).copied()
    }
}

/// A `Register` def, or one tuple of a `RegisterTuples`.
#[derive(Clone, Debug)]
pub struct Register {
    /// The def's name; a tuple joins those of its parts with `_`.
    pub name: String,
    /// The def; for a tuple, that of its first part, from which it takes its other fields.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Its name in assembly; may be empty.
    pub asm_name: String,
    /// Its other names in assembly.
    pub alt_names: Vec<AltName>,
    /// `HWEncoding`.
    pub encoding: u16,
    /// The parts that it is declared with, in order.
    pub parts: Vec<RegisterId>,
    /// The index of each of those.
    pub part_indices: Vec<SubRegIndexId>,
    /// Every register inside it, at any depth, sorted by index.
    pub sub_registers: Vec<(SubRegIndexId, RegisterId)>,
    /// Every register that it is inside, sorted.
    pub super_registers: Vec<RegisterId>,
    /// The registers that `Aliases` says it overlaps, in either direction, sorted.
    pub aliases: Vec<RegisterId>,
    /// Its units, sorted. Two registers overlap if they share one.
    pub units: Vec<RegisterUnitId>,
    /// Its number in each flavour of DWARF, or its `DwarfAlias`'s; negative where it has none.
    pub dwarf_numbers: Vec<i32>,
    /// What a subtarget must satisfy to have it: its own `OnlyWith` and its parts', sorted.
    pub predicates: Vec<PredicateId>,
    /// `isArtificial`: it only pads out another register.
    pub is_artificial: bool,
    /// `isConstant`: it always reads the same.
    pub is_constant: bool,
}

/// A `RegisterByHwMode` def.
#[derive(Clone, Debug)]
pub struct RegisterByMode {
    /// The def's name.
    pub name: String,
    /// The register in each mode that has one.
    pub registers: ByMode<RegisterId>,
}

/// A piece of storage that is in a register either wholly or not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RegisterUnit {
    /// The smallest register that has it.
    pub root: RegisterId,
    /// If it is what `root` shares with one of its `Aliases`: that register, which comes later.
    pub alias: Option<RegisterId>,
}

/// Another name for a register.
#[derive(Clone, Debug)]
pub struct AltName {
    /// The name in assembly.
    pub name: String,
    /// The style that prints it; without one it is only parsed.
    pub style: Option<NameStyleId>,
}

/// A `RegAltNameIndex` def, such as a target's ABI names.
#[derive(Clone, Debug)]
pub struct NameStyle {
    /// The def's name.
    pub name: String,
    /// The style for registers that have no name in this one.
    pub fallback: Option<NameStyleId>,
}

/// A position within a register, declared or composed of declared ones.
#[derive(Clone, Debug)]
pub struct SubRegIndex {
    /// The def's name, or the name that LLVM makes up.
    pub name: String,
    /// Where the part lies. The default mode has a range, and so has each mode that differs from it.
    pub ranges: ByMode<SubRegRange>,
}

impl SubRegIndex {
    /// Where the part lies in `mode`.
    pub fn range_in(&self, mode: HwModeId) -> SubRegRange {
        self.ranges.get(mode).copied().unwrap_or_default()
    }
}

/// The bits of a register that a part takes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SubRegRange {
    /// The part's size in bits, if known.
    pub size: Option<u32>,
    /// The part's offset in bits, if it is one run of bits.
    pub offset: Option<u32>,
}

/// A `RegisterClass` def.
#[derive(Clone, Debug)]
pub struct RegisterClass {
    /// The def's name.
    pub name: String,
    /// The def, for stages that read more of it.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Its members, in allocation order.
    pub members: Vec<RegisterId>,
    /// The names of the value types that it holds.
    pub value_types: Vec<String>,
    /// Its sizes by hardware mode, the default among them.
    pub sizes: ByMode<RegisterSize>,
    /// `CopyCost`; negative if it cannot be copied.
    pub copy_cost: i32,
    /// `isAllocatable`.
    pub is_allocatable: bool,
}

impl RegisterClass {
    /// Its sizes in the default hardware mode.
    pub fn size(&self) -> RegisterSize {
        self.size_in(HwModeId::DEFAULT)
    }

    /// Its sizes in `mode`.
    pub fn size_in(&self, mode: HwModeId) -> RegisterSize {
        self.sizes.get(mode).copied().unwrap_or_default()
    }
}

/// A `RegClassByHwMode` def.
#[derive(Clone, Debug)]
pub struct ClassByMode {
    /// The def's name.
    pub name: String,
    /// The class in each mode that has one.
    pub classes: ByMode<RegisterClassId>,
}

/// The sizes of a class's registers, in bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RegisterSize {
    /// The size of a register.
    pub bits: u32,
    /// The size of its stack slot.
    pub spill_bits: u32,
    /// The alignment of that slot.
    pub spill_alignment: u32,
}
