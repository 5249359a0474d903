//! The table that spells instructions.

use super::{Lists, Strings};

/// A target's `AsmString`s and printable aliases.
#[derive(Debug, Default)]
pub struct PrinterTable {
    /// A row for each `AsmWriter`.
    pub writers: &'static [WriterRow],
    /// The distinct templates: what follows a mnemonic.
    pub templates: Lists<PieceRow>,
    /// The lists of tests that aliases name.
    pub tests: Lists<AliasTest>,
    /// The lists of predicates that aliases name.
    pub requirements: Lists<u16>,
    /// The distinct formats of declared operands.
    pub formats: &'static [FormatRow],
    /// The lists of spellings that `formats` name, each sorted by value. Their words are in `texts`.
    pub spellings: Lists<super::SpellingRow>,
    /// The lists of texts that `formats` name.
    pub phrases: Lists<u16>,
    /// Mnemonics, and every other piece of text.
    pub texts: Strings,
    /// The style in which registers are named, if not by their `AsmName`.
    pub name_style: Option<u16>,
    /// What stands before hexadecimal digits.
    pub hex_prefix: &'static str,
}

/// One variant of the syntax.
#[derive(Debug)]
pub struct WriterRow {
    /// Each opcode's text before its first operand.
    pub head_of: &'static [u16],
    /// Each opcode's template.
    pub template_of: &'static [u16],
    /// The aliases, by opcode and then in the order to try them.
    pub aliases: &'static [PrintAliasRow],
    /// What stands before a register's name.
    pub register_prefix: &'static str,
}

/// How to print one operand, and the text up to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceRow {
    /// Its position in the instruction.
    pub index: u16,
    /// Its format, if it has a declared syntax.
    pub format: Option<u16>,
    /// The hook that prints it, and the text after the colon in `${name:modifier}`.
    pub hook: Option<(u16, u16)>,
    /// The later pieces that could be read as this one, a bit for each from the next on. It is not
    /// left out while one of them is printed.
    pub confusable: u64,
    /// The text after it.
    pub after: u16,
}

/// How to print a declared operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormatRow {
    /// The text before the value: its separator and key.
    pub prefix: u16,
    /// The text after the value.
    pub suffix: Option<u16>,
    /// The list of its spellings.
    pub spellings: u16,
    /// The list of all that it prints for 0, 1 and so on, as long as that is a word or nothing.
    /// Printing a flag then takes no branch.
    pub phrases: u16,
    /// Whether numbers are hexadecimal.
    pub hex: bool,
    /// Its value when it is unset.
    pub default: Option<i64>,
    /// Whether it prints nothing when it has that value.
    pub hides_default: bool,
    /// Whether it refers to a place.
    pub reference: super::Reference,
}

/// An `InstAlias` that may be printed.
#[derive(Clone, Copy, Debug)]
pub struct PrintAliasRow {
    /// The opcode that it stands for.
    pub opcode: u32,
    /// The list of predicates that must hold.
    pub requirements: u16,
    /// The hardware modes that have it, one bit each.
    pub modes: u64,
    /// The list of tests that the operands must pass.
    pub tests: u16,
    /// Its text before its first operand.
    pub head: u16,
    /// Its template.
    pub template: u16,
}

/// What an alias asks of the operand at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AliasTest {
    /// It is this register, or no register.
    Register(u16, Option<u16>),
    /// It is a register of this class.
    InClass(u16, u16),
    /// It is a number in this range.
    InRange(u16, i64, i64),
    /// It equals the operand at this other position.
    SameAs(u16, u16),
}
