//! The table of what whole programs need.

use super::{AliasTest, Lists};
use crate::{Flow, Modifier};

/// What the classes of `tdgen/Programs.td` and `tdgen/Elf.td` declare.
#[derive(Debug, Default)]
pub struct ProgramTable {
    /// Each opcode's list in `rules`. Empty if no opcode has any.
    pub rules_of: &'static [u16],
    /// Lists of rules, each in the order of their kinds and then of trying.
    pub rules: Lists<RuleRow>,
    /// The rules whose one step pads code, the longest first.
    pub no_operations: &'static [RuleRow],
    /// The lists of predicates that rules name.
    pub requirements: Lists<u16>,
    /// The lists of tests that rules name.
    pub tests: Lists<AliasTest>,
    /// The chains that rules name.
    pub chains: Lists<StepRow>,
    /// The lists of operands that steps name.
    pub sources: Lists<Source>,
    /// The operand modifiers, the longest text first.
    pub modifiers: &'static [ModifierRow],
    /// What parts two statements of one line.
    pub statement_separator: Option<u8>,
    /// Whether `name = value` sets a symbol.
    pub has_assignments: bool,
    /// Other ways to write `.`.
    pub here_symbols: &'static [&'static str],
    /// What starts a label that is known only between two others; empty if nothing does.
    pub scoped_label_prefix: &'static str,
    /// The target's own directives, the longest text first.
    pub directives: &'static [DirectiveRow],
    /// How objects are written.
    pub elf: Option<ElfRow>,
}

/// What an instruction may become, if it passes some tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleRow {
    /// When it is used.
    pub kind: RuleKind,
    /// The list of predicates that must hold.
    pub requirements: u16,
    /// The list of tests that the operands must pass.
    pub tests: u16,
    /// The chain that it becomes.
    pub chain: u16,
}

/// What a rule is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleKind {
    /// It gives a shorter encoding.
    Shorten,
    /// It gives what a pseudo instruction stands for.
    Expand,
    /// This hook does.
    ExpandBy(u16),
    /// It reaches further.
    Far,
    /// It gives what a short form stands for.
    Lengthen,
    /// It has no chain, and tells how control leaves.
    Leaves(Flow),
}

/// One instruction of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StepRow {
    /// Its opcode.
    pub opcode: u32,
    /// The list of its operands.
    pub sources: u16,
}

/// Where an operand of a step comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// This operand of the instruction that the rule applies to.
    Operand(u16),
    /// That, under a modifier.
    Modified(u16, Modifier),
    /// This register, or no register.
    Register(Option<u16>),
    /// This number.
    Immediate(i64),
}

/// An `OperandModifier` def.
#[derive(Clone, Copy, Debug)]
pub struct ModifierRow {
    /// How it is written; empty if it is only for chains.
    pub text: &'static str,
    /// Where that stands.
    pub position: Position,
    /// What it takes the bits of.
    pub input: ModifierInput,
    /// The least input.
    pub min: i64,
    /// The greatest input.
    pub max: i64,
    /// What it adds first.
    pub bias: i64,
    /// How many low bits it drops.
    pub shift: u8,
    /// How many bits it keeps, from 1 to 64.
    pub width: u8,
    /// Whether the highest of those is a sign.
    pub signed: bool,
    /// Whether its argument is a thread-local symbol.
    pub thread_local: bool,
}

/// Where a modifier is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// Before one term.
    BeforeTerm,
    /// Before a whole expression.
    BeforeExpression,
    /// After a symbol. It applies to whatever is then added too.
    AfterSymbol,
}

/// What a modifier takes the bits of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierInput {
    /// Its argument.
    Value,
    /// The distance from the instruction to its argument.
    Distance,
    /// The distance that the instruction at its argument took.
    PairedDistance,
    /// Something that only a linker knows.
    Linked,
}

/// An `AsmDirective` def.
#[derive(Clone, Copy, Debug)]
pub struct DirectiveRow {
    /// Its words.
    pub words: &'static [&'static str],
    /// What it does.
    pub effect: Effect,
}

/// What a declared directive does.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// Nothing.
    Ignored,
    /// What the directive of this name does.
    Alias(&'static str),
    /// It changes the subtarget.
    Features {
        /// The features to turn on.
        on: &'static [u16],
        /// The features to turn off.
        off: &'static [u16],
    },
    /// It saves the subtarget.
    Push,
    /// It restores the last one that was saved.
    Pop,
    /// It sets a build attribute.
    Attribute {
        /// The name of the attributes' section.
        section: &'static str,
        /// That section's type.
        section_type: u32,
        /// Whose attributes they are.
        vendor: &'static str,
        /// The tags that have a name.
        tags: &'static [(&'static str, i64)],
    },
}

/// The `ElfFormat` def, and those that go with it.
#[derive(Clone, Copy, Debug)]
pub struct ElfRow {
    /// `e_machine`.
    pub machine: u16,
    /// How many bytes an address has.
    pub address_bytes: u8,
    /// `EI_OSABI`.
    pub os_abi: u8,
    /// `EI_ABIVERSION`.
    pub abi_version: u8,
    /// What a listing calls such a file.
    pub name: &'static str,
    /// The most bytes that a listing shows as one number.
    pub listed_bytes: u8,
    /// The size of what `.plt` starts with.
    pub plt_header_bytes: u16,
    /// The size of each stub after that; 0 if unknown.
    pub plt_entry_bytes: u16,
    /// The parts of `e_flags`, in the order of trying.
    pub flags: &'static [ElfFlagsRow],
    /// The relocations, sorted by what they fill and then by modifier.
    pub relocations: &'static [RelocationRow],
    /// What call frames need.
    pub frames: Option<FrameRow>,
}

/// An `ElfFlags` def.
#[derive(Clone, Copy, Debug)]
pub struct ElfFlagsRow {
    /// The bits that it decides.
    pub mask: u32,
    /// Their value.
    pub value: u32,
    /// The features that this stands for.
    pub features: &'static [u16],
}

/// One use of an `ElfRelocation` def.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RelocationRow {
    /// What it fills.
    pub site: Site,
    /// The modifier that it applies.
    pub modifier: Option<Modifier>,
    /// Its type.
    pub number: u32,
    /// Where it applies, in bytes from the start of the instruction.
    pub offset: u8,
    /// The def's name.
    pub name: &'static str,
}

/// What a relocation fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    /// In the instruction with this opcode, the operand at this position.
    Operand(u32, u16),
    /// So many bytes of data.
    Data(u8, DataEffect),
}

/// What a relocation does to data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DataEffect {
    /// It stores an address.
    Address,
    /// It stores the distance from the data to an address.
    Distance,
    /// It adds an address.
    Add,
    /// It subtracts an address.
    Subtract,
}

/// The `CallFrameFormat` def. Registers have their DWARF numbers.
#[derive(Clone, Copy, Debug)]
pub struct FrameRow {
    /// The register that holds the return address.
    pub return_address: u32,
    /// The stack pointer.
    pub stack_pointer: u32,
    /// The unit of the offsets of saved registers. It is not 0.
    pub data_alignment: i32,
    /// From the stack pointer to the frame's address, as a function is entered.
    pub initial_offset: u32,
}
