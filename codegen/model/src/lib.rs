//! Turns TableGen records into a model of an instruction set, as plain data.
//!
//! [`Target::read`] builds what every table needs, and [`Model::read`] adds the other parts and
//! checks them. Those cover just the instructions that the target has, so after [`Target::narrow`]
//! every reference in them is valid.
//!
//! The definitions may be written against `tdgen/Target.td` or against LLVM's `Target.td`.

#![warn(clippy::cast_possible_truncation)]

mod aliases;
mod asm_string;
mod bindings;
mod description;
mod dump;
mod encoding;
mod fields;
mod ids;
mod instructions;
mod limits;
mod mappings;
mod matcher;
mod mistakes;
mod mode_set;
mod model;
mod profiles;
mod program;
mod registers;
mod searchable;
mod sets;
mod site;
mod soundness;
mod subtarget;
mod target;
mod text;

use aliases::InstAlias;
use asm_string::select_variant;

pub use aliases::Fixed;
pub use bindings::BindingsTemplate;
pub use description::{
    Description, Descriptions, Escape, Hook, Notation, Numbers, OperandHooks, Representation, Sign,
    Spelling, Values,
};
pub use encoding::{
    ByteOrder, DecoderTree, Decoding, Encoding, Encodings, Field, FieldBits, Immediate, Length,
    Meaning, Node, NodeId, Pattern, Refusal, Rule,
};
pub use ids::*;
pub use index_vec::{Idx, IndexVec};
pub use instructions::{
    DeclaredOperand, Instruction, InstructionFlags, Operand, OperandKind, OperandList,
    RegisterConstraint, SchedClass, TsFlagField,
};
pub use mappings::{Mapping, MappingRow};
pub use matcher::{
    Content, ConvertStep, Converter, Element, MatchClass, MatchClassKind, MatchRow, Matcher,
    MnemonicAlias, Variant,
};
pub use mistakes::Mistakes;
pub use mode_set::ModeSet;
pub use model::{Absence, Model, Part, Parts};
pub use profiles::Profile;
pub use program::{
    Directive, Effect, Elf, ElfFlags, Modifier, Program, Relocation, Rewrite, RewriteKind, Source,
    Step,
};
pub use registers::{
    AltName, ClassByMode, NameStyle, Register, RegisterByMode, RegisterClass, RegisterFile,
    RegisterSize, RegisterUnit, SubRegIndex, SubRegRange,
};
pub use searchable::{Cell, Column, ColumnType, Enum, SearchIndex, SearchableTables, Table};
pub use subtarget::{
    ByMode, Condition, Feature, HwMode, ModeKind, Predicate, Processor, Subtargets,
};
pub use target::{Prelude, Target};
pub use text::{AliasTest, Dialect, Piece, PrintAlias, Printing, Template, Writer};
