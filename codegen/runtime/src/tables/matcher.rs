//! The table that matches a mnemonic and operands to an instruction.

use super::{Dictionary, Lists, Names, Strings};

/// The most classes that a row may have, and the most values that they may make.
pub const MAX_MATCH_OPERANDS: usize = 64;

/// A target's matcher rows, and the words of its assembly language.
#[derive(Debug)]
pub struct MatcherTable {
    /// The mnemonics of rows and of aliases, sorted.
    pub mnemonics: Dictionary,
    /// Each mnemonic's first row, and then the number of rows.
    pub first_rows: &'static [u32],
    /// Each mnemonic's replacements, in the order to try them.
    pub aliases: Lists<MnemonicAliasRow>,
    /// Each mnemonic's rows, grouped by their guard.
    pub groups: Lists<GroupRow>,
    /// The rows of every group. A group's are sorted by their classes, like the leaves of a trie.
    pub grouped_rows: &'static [u32],
    /// For each of those, how many of its first classes are sure to fare like the previous one's.
    pub shared: &'static [u8],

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
    /// A row for each match class.
    pub classes: &'static [MatchClassRow],
    /// The lists of match classes that `forms` name.
    pub class_lists: Lists<u16>,
    /// Sets of registers: bit `n % 8` of byte `n / 8` is register `first + n`.
    pub register_sets: Lists<u8>,
    /// The lists of spellings that `classes` name.
    pub spellings: Lists<SpellingRow>,

    /// The converters' names.
    pub converter_names: Names,
    /// Each converter's steps.
    pub converters: Lists<ConvertStep>,

    /// Every token, key, spelling and register name. Those that may come in any order are first,
    /// in the order that rows have them.
    pub words: Dictionary,
    /// The registers that each word names.
    pub registers_of_word: Lists<u16>,
    /// The lists of words that `classes` name.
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
    /// Where they end.
    pub end: u32,
}

/// The operands of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FormRow {
    /// The list of their classes.
    pub classes: u16,
    /// The converter.
    pub converter: u16,
}

/// When a row or an alias applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GuardRow {
    /// The variant that has it.
    pub variant: u16,
    /// The list of predicates that must hold.
    pub requirements: u16,
}

/// A set of parsed operands.
#[derive(Clone, Copy, Debug)]
pub struct MatchClassRow {
    /// What is in it.
    pub accepts: Accepts,
    /// Whether the operand may be left out.
    pub optional: bool,
}

/// What a match class accepts.
#[derive(Clone, Copy, Debug)]
pub enum Accepts {
    /// A word of this list. It makes no value.
    Token(u16),
    /// A member of a set.
    Registers {
        /// The set's lowest member.
        first: u16,
        /// The set.
        set: u16,
    },
    /// What the class at the hardware mode's place in this list accepts.
    ByMode(u16),
    /// A number or a word that stands for one.
    Declared(DeclaredRow),
    /// Whatever this hook takes.
    Hook(u16),
}

/// The declared syntax of an immediate operand.
#[derive(Clone, Copy, Debug)]
pub struct DeclaredRow {
    /// The list of words that may stand before its colon; empty if it has none.
    pub keys: u16,
    /// The list of its spellings.
    pub spellings: u16,
    /// The least number that it takes. It takes none if this is above `max`.
    pub min: i64,
    /// The greatest number that it takes.
    pub max: i64,
    /// Its value when it is left out.
    pub default: i64,
}

/// A word that stands for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpellingRow {
    /// The word.
    pub word: u16,
    /// The number.
    pub value: i64,
}

/// One step from matched operands to an instruction's. A slot is a position in a row's classes.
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
    /// Refuse unless these slots made the same values.
    RequireEqual(u8, u8),
    /// Leave the conversion to this hook.
    Hook(u16),
}

/// How one variant's lines split into words.
#[derive(Clone, Copy, Debug)]
pub struct VariantRow {
    /// The bytes that continue a word.
    pub word_characters: ByteSet,
    /// What stands before a register's name.
    pub register_prefix: &'static str,
}

/// A set of ASCII characters that takes one load to ask.
#[derive(Clone, Copy, Debug)]
pub struct ByteSet([bool; 256]);

impl ByteSet {
    /// The set of these characters.
    pub const fn of(members: &str) -> Self {
        let (mut set, mut rest) = ([false; 256], members.as_bytes());
        while let [member, others @ ..] = rest {
            (set[*member as usize], rest) = (true, others);
        }
        Self(set)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// The `AsmDialect` def.
#[derive(Clone, Copy, Debug)]
pub struct DialectRow {
    /// What starts a comment.
    pub comment_markers: &'static [&'static str],
    /// Whether blanks alone may separate operands.
    pub optional_commas: bool,
    /// Whether `v[0:1]` and `[v0, v1]` name the register that has those parts.
    pub register_ranges: bool,
    /// How many words may come in any order.
    pub any_order: u16,
    /// The words that may be written with `no` in front.
    pub negatable: &'static [u16],
}
