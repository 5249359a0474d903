//! Turns TableGen records into a model of an instruction set, as plain data.
//!
//! [`Target::read`] builds what every table needs. Each other part is read on its own, from the
//! records and the target, so that nobody pays for a part they do not use: [`Matcher`],
//! [`InstAlias`], [`Mapping`] and [`SearchableTables`]. Those parts cover just the instructions
//! that the target has, so after [`Target::narrow`] every reference in them is valid.
//!
//! The definitions may be written against `tdgen/Target.td` or against LLVM's `Target.td`.

#![warn(clippy::cast_possible_truncation)]

mod aliases;
mod asm_string;
mod dump;
mod encoding;
mod exceptions;
mod fields;
mod ids;
mod instructions;
mod limits;
mod mappings;
mod matcher;
mod mistakes;
mod registers;
mod searchable;
mod sets;
mod site;
mod subtarget;
mod target;
mod text;

use asm_string::select_variant;

pub use aliases::{AliasArgument, AliasValue, InstAlias};
pub use dump::Dump;
pub use encoding::{
    DecoderTree, DecoderTrees, Encoding, Encodings, Field, FieldBits, Meaning, Node, NodeId,
    Numbers, Pattern, Refusal, Rule,
};
pub use ids::*;
pub use index_vec::{Idx, IndexVec};
pub use instructions::{
    DeclaredOperand, Instruction, InstructionFlags, Operand, OperandKind, OperandList,
    RegisterConstraint, SchedClass, TsFlagField,
};
pub use mappings::{Mapping, MappingRow};
pub use matcher::{
    AsmOperandClass, ConvertStep, Converter, MatchClass, MatchClassKind, MatchRow, Matcher,
    MnemonicAlias, Variant,
};
pub use mistakes::Mistakes;
pub use registers::{
    AltName, ClassByMode, NameStyle, Register, RegisterByMode, RegisterClass, RegisterFile,
    RegisterSize, RegisterUnit, SubRegIndex, SubRegRange,
};
pub use searchable::{Cell, Column, ColumnType, Enum, SearchIndex, SearchableTables, Table};
pub use subtarget::{
    ByMode, Condition, Feature, HwMode, ModeKind, Predicate, Processor, Subtargets,
};
pub use target::{Prelude, Target};
pub use text::{
    AliasTest, Dialect, OperandStyle, OperandSyntax, Piece, PrintAlias, Printing, Spelling,
    Template, Writer,
};
