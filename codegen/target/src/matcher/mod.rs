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

use crate::{ConverterId, HwModeId, MatchClassId, Opcode, PredicateId, RegisterId};

/// The matcher's tables for every variant of a target's syntax.
#[derive(Clone, Debug, Default)]
pub struct Matcher {
    /// The classes that the rows need, in the order of trying: tokens, then registers, then the
    /// rest, each before its superclasses.
    pub classes: IndexVec<MatchClassId, MatchClass>,
    /// The smallest class that each register is in. It is in that one's superclasses too.
    pub register_classes: IndexVec<RegisterId, Option<MatchClassId>>,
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
    /// The class of each operand or token after the mnemonic.
    pub classes: Vec<MatchClassId>,
    /// How those become the instruction's operands.
    pub converter: ConverterId,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// The instruction or alias that gives the syntax.
    pub record: RecordId,
    /// Where that is defined.
    pub span: Span,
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
    /// Exactly this text.
    Token(String),
    /// These registers, sorted.
    Registers(Vec<RegisterId>),
    /// The registers of a class that depends on the hardware mode.
    ByMode(Vec<(HwModeId, MatchClassId)>),
    /// What an `AsmOperandClass` def accepts.
    Operand(AsmOperandClass),
}

/// An `AsmOperandClass` def. Methods that it leaves unset have LLVM's default names.
#[derive(Clone, Debug)]
pub struct AsmOperandClass {
    /// The def, for stages that read more of it.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Whether the operand may be left out.
    pub is_optional: bool,
    /// Tests a parsed operand.
    pub predicate_method: String,
    /// Adds a parsed operand to an instruction.
    pub render_method: String,
    /// Makes the operand when it is left out.
    pub default_method: String,
    /// Parses the operand, if it has a syntax of its own.
    pub parser_method: Option<String>,
}

/// How parsed operands become an instruction's.
#[derive(Clone, Debug)]
pub struct Converter {
    /// LLVM's name for it, such as `Convert__Reg1_0__Imm1_1`.
    pub name: String,
    /// What to do; each step adds the next flat operands.
    pub steps: Vec<ConvertStep>,
}

/// One step of a [`Converter`]. `source` is an index into [`MatchRow::classes`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConvertStep {
    /// Add a parsed register.
    Register {
        /// The parsed operand.
        source: usize,
    },
    /// Add a parsed operand as its class renders it, or the class's default if it was left out.
    Render {
        /// The parsed operand.
        source: usize,
        /// Its class.
        class: MatchClassId,
        /// How many flat operands that makes.
        width: usize,
    },
    /// Repeat an earlier flat operand.
    Tied {
        /// The flat operand to repeat.
        operand: usize,
        /// Two parsed operands that must be equal, if the syntax spells both.
        sources: Option<(usize, usize)>,
    },
    /// Add nothing, but require two parsed operands to be equal.
    RequireEqual(usize, usize),
    /// Add a fixed immediate.
    Immediate(i64),
    /// Add a fixed register, or no register.
    FixedRegister(Option<RegisterId>),
    /// Leave the whole conversion to this `AsmMatchConverter`; always the only step.
    Custom(String),
}
