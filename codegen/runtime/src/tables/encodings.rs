//! The table of encodings, which the encoder and the decoder share.
//!
//! An instruction's bits are held in 64-bit words, least significant first. Where a table holds
//! such bits, each entry takes as many words as the target's longest instruction.

use super::{Lists, Names, Strings};
use crate::ByteOrder;

/// Where a target's instructions have their fixed bits and their operands.
#[derive(Debug)]
pub struct EncodingTable {
    /// The order of an instruction's bytes, unless the caller says otherwise.
    pub byte_order: ByteOrder,
    /// Each opcode's row in `layouts`. Row 0, of size 0, stands for no encoding.
    pub layout_of: &'static [u16],
    /// Each opcode's bits with every operand zero.
    pub fixed_bits: &'static [u64],
    /// The distinct layouts.
    pub layouts: &'static [LayoutRow],
    /// The bits of each layout that identify an instruction.
    pub masks: &'static [u64],
    /// Lists of rows of `fields`.
    pub field_lists: Lists<u16>,
    /// The distinct fields.
    pub fields: &'static [FieldRow],
    /// The fields' names.
    pub field_names: Strings,
    /// The pieces of split fields. List 0 is empty.
    pub segment_lists: Lists<Segment>,
    /// Maps from a field's value to one more than a register's index, or to 0.
    pub register_maps: Lists<u16>,
    /// Lists of the numbers that an operand allows.
    pub choice_lists: Lists<i64>,
    /// Lists of check hooks. List 0 is empty.
    pub check_lists: Lists<u16>,
}

/// What is common to the instructions that differ only in their fixed bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutRow {
    /// The size in bytes.
    pub size: u8,
    /// The list of fields. Ties come last.
    pub fields: u16,
    /// The list of hooks that check the whole instruction.
    pub checks: u16,
    /// The hook that adjusts the encoded bits.
    pub post_encoder: Option<u16>,
    /// The hook that decodes the instruction in place of its fields.
    pub decoder: Option<u16>,
}

/// How an operand becomes bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldRow {
    /// Its name.
    pub name: u16,
    /// The position of its operand, or of the first part of a compound one.
    pub operand: u16,
    /// The first piece, which has no bits if the instruction has no room for the operand.
    pub first: Segment,
    /// The list of the other pieces.
    pub rest: u16,
    /// The bits of the value that are in a piece.
    pub placed: u64,
    /// The bits of the value that are either in a piece or constant.
    pub known: u64,
    /// The constant bits of the value.
    pub constant: u64,
    /// What the value means.
    pub codec: Codec,
    /// The hook that turns the operand into the value.
    pub encoder: Option<u16>,
    /// The hook that turns the value into the operand.
    pub decoder: Option<u16>,
}

/// A run of a value's bits that lies within one word of the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// The word.
    pub word: u8,
    /// The run's lowest bit in the word.
    pub at: u8,
    /// The run's lowest bit in the value.
    pub from: u8,
    /// The number of bits, below 64.
    pub width: u8,
}

impl Segment {
    /// The segment with no bits.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// The segment with these members, in order. It keeps the rows of a table short.
    pub const fn new(word: u8, at: u8, from: u8, width: u8) -> Self {
        Self { word, at, from, width }
    }
}

/// What a field's value means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Codec {
    /// A number.
    Immediate {
        /// The least allowed.
        min: i64,
        /// The greatest allowed.
        max: i64,
        /// The bit of the value that is its sign, as a mask; 0 if it is unsigned.
        sign: u64,
        /// The list of the only numbers allowed, if there is one.
        choices: Option<u16>,
        /// What an unset operand stands for.
        default: Option<i64>,
    },
    /// The known bits of a register's encoding.
    Register {
        /// The register's class.
        class: u16,
        /// The map from value to register; empty if it would be too sparse.
        map: u16,
        /// The value that the map starts at.
        base: u16,
    },
    /// No bits: the operand equals the one at this position.
    Tied(u16),
    /// The definitions do not say. Encodes any operand, and decodes only through a hook.
    Opaque,
}

/// The decision trees that find an instruction from its bits.
///
/// A node is a number: `2n` is list `n` of `leaves`, and `2n + 1` is row `n` of `switches`.
#[derive(Debug)]
pub struct DecoderTable {
    /// The names of the decoder namespaces.
    pub namespace_names: Names,
    /// A tree for each size and namespace, longest first.
    pub trees: &'static [TreeRow],
    /// For each tree, an opcode for each distinct set of requirements in it.
    pub witnesses: Lists<u32>,
    /// The inner nodes.
    pub switches: &'static [SwitchRow],
    /// The children of every switch.
    pub children: &'static [u32],
    /// The opcodes to try at a leaf, most specific first.
    pub leaves: Lists<u32>,
}

/// The instructions of one size in one namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TreeRow {
    /// The namespace.
    pub namespace: u16,
    /// The size in bytes.
    pub size: u8,
    /// The bits of the first word on which all its instructions agree.
    pub mask: u64,
    /// Their values.
    pub bits: u64,
    /// The root node.
    pub root: u32,
}

/// A choice among nodes, by some of the instruction's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwitchRow {
    /// The bits, which together number the child. A run that is not needed has none.
    pub runs: [Segment; 3],
    /// Where its children start.
    pub children: u32,
}
