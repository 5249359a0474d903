//! The table that matches a mnemonic and operands to an instruction.

use super::{
    DialectRow, Dictionary, ElementRow, Lists, Names, NotationRow, SpellingRow, Strings,
    VariantRow, WordRow,
};

/// The most elements that a row may have, and the most values that they may make.
pub const MAX_MATCH_OPERANDS: usize = 64;

/// A target's matcher rows, and the words of its assembly language.
#[derive(Debug, Default)]
pub struct MatcherTable {
    /// The mnemonics of rows and of aliases, sorted.
    pub mnemonics: Dictionary,
    /// The length of the longest.
    pub longest_mnemonic: usize,
    /// Whether a row's elements start after its mnemonic, and not with it.
    pub has_mnemonic_first: bool,
    /// Each mnemonic's first row, and then the number of rows.
    pub first_rows: &'static [u32],
    /// Each mnemonic's replacements, in the order to try them.
    pub aliases: Lists<MnemonicAliasRow>,
    /// Each mnemonic's rows, grouped by their guard.
    pub groups: Lists<GroupRow>,
    /// The rows of every group. A group's are sorted by their elements, like the leaves of a trie.
    pub grouped_rows: &'static [u32],
    /// The tries of the groups, and of what follows each element in them.
    pub tries: Lists<BranchRow>,

    /// Each row's opcode.
    pub opcode_of: &'static [u32],
    /// Each row's entry in `forms`.
    pub form_of: &'static [u16],
    /// Each row's entry in `guards`.
    pub guard_of: &'static [u16],
    /// The distinct ways to write and convert operands.
    pub forms: &'static [FormRow],
    /// The distinct conditions on rows and aliases.
    pub guards: &'static [GuardRow],
    /// The lists of predicates that `guards` name.
    pub requirements: Lists<u16>,

    /// The match classes' names.
    pub class_names: Names,
    /// Each match class's `DiagnosticString`.
    pub class_diagnostics: Strings,
    /// The distinct elements.
    pub elements: &'static [ElementRow],
    /// The lists of elements that `forms` name.
    pub element_lists: Lists<u16>,
    /// Sets of registers: bit `n % 8` of byte `n / 8` is register `first + n`.
    pub register_sets: Lists<u8>,
    /// The distinct notations of numbers.
    pub notations: &'static [NotationRow],
    /// The lists of spellings that `notations` name, each sorted by word.
    pub spellings: Lists<SpellingRow>,

    /// The converters' names.
    pub converter_names: Names,
    /// Each converter's steps.
    pub converters: Lists<ConvertStep>,
    /// Lists of a register for each hardware mode.
    pub registers_by_mode: Lists<Option<u16>>,

    /// Every token, key, spelling and register name. Those that may come in any order are first,
    /// in the order that rows have them.
    pub words: Dictionary,
    /// A row for each word.
    pub word_rows: &'static [WordRow],
    /// The registers that each word names.
    pub registers_of_word: Lists<u16>,
    /// The lists of words that elements and notations name.
    pub word_lists: Lists<u16>,

    /// The variants' names.
    pub variant_names: Names,
    /// A row for each variant.
    pub variants: &'static [VariantRow],
    /// What all variants share.
    pub dialect: DialectRow,
}

/// A mnemonic to match in place of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MnemonicAliasRow {
    /// The mnemonic to match.
    pub to: u16,
    /// Its entry in `guards`.
    pub guard: u16,
}

/// The rows of one mnemonic that have one guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroupRow {
    /// Their entry in `guards`.
    pub guard: u16,
    /// Where they start in `grouped_rows`.
    pub start: u32,
    /// Their list in `tries`.
    pub trie: u32,
}

/// The rows of a trie that go on with one element. Its branches have its rows in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BranchRow {
    /// The element, or `None` for a row that ends here.
    pub element: Option<u16>,
    /// How many rows have it.
    pub rows: u32,
    /// The list in `tries` of what follows it.
    pub rest: u32,
}

/// The operands of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormRow {
    /// The list of its elements.
    pub elements: u16,
    /// What stands after the last of them.
    pub closing: super::Gap,
    /// The converter.
    pub converter: u16,
    /// The instruction's size in bytes.
    pub size: u16,
    /// How many values its operands can have together, as a logarithm.
    pub breadth: u32,
}

/// When a row or an alias applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuardRow {
    /// The variant that has it.
    pub variant: u16,
    /// The list of predicates that must hold.
    pub requirements: u16,
}

/// One step from matched operands to an instruction's. A slot is a position in a row's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConvertStep {
    /// Add the values that this slot made.
    Slot(u8),
    /// Add a copy of this earlier operand.
    Copy(u16),
    /// Add this number.
    Immediate(i64),
    /// Add this register, or no register.
    Register(Option<u16>),
    /// Add the register at the hardware mode's place in this list.
    RegisterByMode(u16),
    /// Refuse unless these slots made the same values.
    RequireEqual(u8, u8),
    /// Leave the conversion to this hook.
    Hook(u16),
}
