//! The assembly matcher: which operands, after which mnemonic, make which instruction.

mod classes;
mod converters;
mod form;
mod mnemonics;
mod order;
mod read;
mod register_classes;
mod words;

use index_vec::IndexVec;
use tdgen_records::{RecordId, Span};

use crate::{
    ConverterId, DescriptionId, Fixed, Hook, HwModeId, MatchClassId, Opcode, PredicateId,
    RegisterId, TextId,
};

/// The matcher's tables for every variant of a target's syntax.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    /// The classes that the rows need, in the order of trying: tokens, then registers, then the
    /// rest, each before its superclasses.
    pub classes: IndexVec<MatchClassId, MatchClass>,
    /// The tokens of the rows, and what stands between their elements.
    pub texts: IndexVec<TextId, String>,
    /// The distinct ways to turn parsed operands into an instruction's.
    pub converters: IndexVec<ConverterId, Converter>,
    /// The variants of the syntax.
    pub variants: Vec<Variant>,
    /// `HasMnemonicFirst`. Without it, a row's classes cover its first token too.
    pub has_mnemonic_first: bool,
}

/// An `AsmParserVariant` def, with its rows.
#[derive(Clone, Debug)]
pub struct Variant {
    /// `Name`; may be empty.
    pub name: String,
    /// `Variant`: which of the `{a|b}` choices in a syntax string is this one's.
    pub number: usize,
    /// What stands before a register's name.
    pub register_prefix: String,
    /// Characters that are tokens by themselves.
    pub tokenizing_characters: String,
    /// Characters that only separate tokens.
    pub separator_characters: String,
    /// Characters that start a new token.
    pub break_characters: String,
    /// The rows, by mnemonic and then in the order in which to try them.
    pub rows: Vec<MatchRow>,
    /// Replacements for mnemonics, sorted by `from`. The first whose predicates hold applies.
    pub mnemonic_aliases: Vec<MnemonicAlias>,
}

/// One way to write one instruction.
#[derive(Clone, Debug)]
pub struct MatchRow {
    /// The first token, in lower case.
    pub mnemonic: String,
    /// The instruction.
    pub opcode: Opcode,
    /// Each operand or token after the mnemonic.
    pub elements: Vec<Element>,
    /// What is printed after the last of them.
    pub closing: TextId,
    /// How those become the instruction's operands.
    pub converter: ConverterId,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// The instruction or alias that gives the syntax.
    pub record: RecordId,
    /// Where that is defined.
    pub span: Span,
    /// Whether that is an alias.
    pub is_alias: bool,
    /// Whether its instruction `isDisassemblyOnly`, so that other rows may always win.
    pub may_be_hidden: bool,
}

/// One thing to read in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Element {
    /// Its match class.
    pub class: MatchClassId,
    /// What is printed before it.
    pub gap: TextId,
    /// What it is.
    pub content: Content,
}

/// What an [`Element`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    /// A token or a register, as the syntax spells it.
    Literal(TextId),
    /// An operand.
    Operand(DescriptionId),
}

impl MatchRow {
    /// The class of each element.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = MatchClassId> + Clone {
        self.elements.iter().map(|element| element.class)
    }
}

impl Variant {
    /// Whether `byte` can be inside a word of an assembly line.
    pub fn is_word_byte(&self, byte: u8) -> bool {
        let sets =
            [&self.break_characters, &self.separator_characters, &self.tokenizing_characters];
        let is_splitting = || sets.iter().any(|set| set.as_bytes().contains(&byte));
        !byte.is_ascii()
            || (byte.is_ascii_alphanumeric() || b"_.".contains(&byte)) && !is_splitting()
    }
}

/// A `MnemonicAlias` def.
#[derive(Clone, Debug)]
pub struct MnemonicAlias {
    /// The mnemonic as written, in lower case.
    pub from: String,
    /// The mnemonic to match in its place, in lower case.
    pub to: String,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// Where it is defined.
    pub span: Span,
}

/// A set of parsed operands.
#[derive(Clone, Debug)]
pub struct MatchClass {
    /// LLVM's name for it, without `MCK_`.
    pub name: String,
    /// What is in it.
    pub kind: MatchClassKind,
    /// Every other class that contains it, sorted.
    pub superclasses: Vec<MatchClassId>,
    /// `DiagnosticString`, unless it is empty.
    pub diagnostic: Option<String>,
}

/// What a [`MatchClass`] holds.
#[derive(Clone, Debug)]
pub enum MatchClassKind {
    /// One token.
    Token,
    /// These registers, sorted.
    Registers(Vec<RegisterId>),
    /// The registers of a class that depends on the hardware mode.
    ByMode(Vec<(HwModeId, MatchClassId)>),
    /// What an `AsmOperandClass` def accepts.
    Operand,
}

/// How parsed operands become an instruction's.
#[derive(Clone, Debug)]
pub struct Converter {
    /// LLVM's name for it, such as `Convert__Reg1_0__Imm1_1`.
    pub name: String,
    /// What to do; each step adds the next flat operands.
    pub steps: Vec<ConvertStep>,
}

/// One step of a [`Converter`]. An element is a position in [`MatchRow::elements`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConvertStep {
    /// Add what an element has read, or its default if it was left out.
    Element {
        /// The element.
        element: usize,
        /// How many flat operands that makes.
        width: usize,
    },
    /// Repeat this earlier flat operand.
    Repeat(usize),
    /// Add nothing, but require two elements to be equal.
    RequireEqual(usize, usize),
    /// Add this value.
    Fixed(Fixed),
    /// Add 0 for an operand that the syntax leaves out, and that has no default.
    Unwritten,
    /// Leave the whole conversion to this `AsmMatchConverter`; always the only step.
    Hook(Hook),
}

impl Converter {
    /// Each step that adds something, with the first flat operand that it adds.
    pub fn fills(&self) -> impl Iterator<Item = (usize, &ConvertStep)> {
        let fills = self.steps.iter().filter(|step| !matches!(step, ConvertStep::RequireEqual(..)));
        fills.scan(0, |next, step| {
            let width = if let ConvertStep::Element { width, .. } = step { *width } else { 1 };
            Some((std::mem::replace(next, *next + width), step))
        })
    }
}
