//! The table of encodings, which the encoder and the decoder share.
//!
//! An instruction's bits are held in 64-bit words, least significant first. Where a table holds
//! such bits, each entry takes as many words as the target's longest instruction.

use super::{Lists, Names, Strings};
use crate::ByteOrder;

/// The most bytes that may follow an instruction's `Inst`.
pub const MAX_EXTENSION_BYTES: usize = 16;

/// How many pairs of a size and a namespace a decoder may have.
pub const MAX_DECODER_TREES: usize = 1_024;

/// Where a target's instructions have their fixed bits and their operands.
///
/// An encoding's number is that of its opcode. After those come the `alternatives`.
#[derive(Debug, Default)]
pub struct EncodingTable {
    /// The order of an instruction's bytes, unless the caller says otherwise.
    pub byte_order: ByteOrder,
    /// Each encoding's row in `layouts`. Row 0, of size 0, stands for none.
    pub layout_of: &'static [u16],
    /// Each encoding's bits with every operand zero.
    pub fixed_bits: &'static [u64],
    /// The encodings that hold in some hardware modes only, by opcode.
    pub alternatives: &'static [AlternativeRow],
    /// The distinct layouts.
    pub layouts: &'static [LayoutRow],
    /// The bits of each layout that identify an instruction.
    pub masks: &'static [u64],
    /// Lists of rows of `fields`.
    pub field_lists: Lists<u16>,
    /// The distinct fields.
    pub fields: &'static [FieldRow],
    /// The quick way to decode each of `fields`.
    pub shortcuts: &'static [ShortcutRow],
    /// The fields' names.
    pub field_names: Strings,
    /// The pieces of split fields. List 0 is empty.
    pub segment_lists: Lists<Segment>,
    /// Maps from a field's value to what it stands for, end to end. See [`MapEntry`].
    pub maps: &'static [u32],
    /// The lists of predicates that the entries of `maps` need. List 0 is empty.
    pub gates: Lists<u16>,
    /// Sorted lists of the numbers that an operand allows.
    pub choice_lists: Lists<i64>,
    /// Sorted lists of the registers whose number is not their `HWEncoding`. List 0 is empty.
    pub renumberings: Lists<RenumberedRow>,
    /// The ways in which a number may follow an instruction.
    pub escapes: &'static [EscapeRow],
    /// Lists of rules. List 0 is empty. A rule's bits choose among `verdicts`.
    pub rule_lists: Lists<SwitchRow>,
    /// One more than a row of `refusals`, or 0 for bits that are allowed.
    pub verdicts: &'static [u16],
    /// The operand to blame for each refusal.
    pub refusals: &'static [u16],
    /// The reason for each refusal.
    pub reasons: Strings,
    /// Lists of check hooks. List 0 is empty.
    pub check_lists: Lists<u16>,
}

impl EncodingTable {
    /// The number of the first of the `alternatives`.
    #[inline(always)]
    pub(crate) fn first_alternative(&self) -> usize {
        self.layout_of.len() - self.alternatives.len()
    }
}

/// An encoding that an opcode has in some hardware modes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AlternativeRow {
    /// The opcode.
    pub opcode: u32,
    /// The modes that choose encodings, one bit each.
    pub encoding_modes: u64,
    /// The modes that choose registers, one bit each.
    pub register_modes: u64,
}

/// The number by which a field knows a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RenumberedRow {
    /// The register.
    pub register: u16,
    /// Its number.
    pub number: u16,
}

/// How a number that its field cannot hold follows the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EscapeRow {
    /// What the field then holds.
    pub value: u64,
    /// How many bytes the number takes.
    pub size: u8,
    /// Their sign bit, as a mask; 0 if the number is unsigned.
    pub sign: u64,
}

/// What is common to the instructions that differ only in their fixed bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayoutRow {
    /// The size in bytes.
    pub size: u8,
    /// The list of fields. Ties come last.
    pub fields: u16,
    /// The list of rules on its bits.
    pub rules: u16,
    /// The list of hooks that check the whole instruction.
    pub checks: u16,
    /// Whether a result must not overlap the other operands.
    pub has_early_clobber: bool,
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
    /// Its row in `escapes`, if its number may follow the instruction.
    pub escape: Option<u16>,
    /// The hook that turns the operand into the value.
    pub encoder: Option<u16>,
    /// The hook that turns the value into the operand.
    pub decoder: Option<u16>,
}

/// A field of one piece and no hook, as arithmetic that is the same for registers and numbers.
/// Decoding then takes no branch that depends on the kind of operand.
///
/// The piece's bits give a *rank*, `(bits ^ flip) + bias`. Any other field has no rank in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShortcutRow {
    /// The piece.
    pub piece: Segment,
    /// Its sign bit, if it has one.
    pub flip: u64,
    /// What makes the least value's rank 0, by wrapping.
    pub bias: u64,
    /// The greatest rank.
    pub last: u64,
    /// All ones if the rank chooses an entry of the map, or 0 if it stands for itself.
    pub mapped: u64,
    /// What is added to the rank, or to the entry's value, to give the operand.
    pub least: i64,
    /// Where the map starts. Without one it is entry 0, which has the value 0 and needs nothing.
    pub map: u32,
    /// The position of the operand that it sets.
    pub operand: u16,
    /// Whether that is a register.
    pub is_register: bool,
}

/// An entry of a map: a value in the low half, and in the high half the gate that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MapEntry(pub u32);

impl MapEntry {
    /// The entry for bits that stand for nothing.
    pub const ABSENT: Self = Self::new(u16::MAX, Self::SHUT);
    /// The gate that no subtarget opens. It also stands for every later one.
    pub const SHUT: u16 = 63;

    /// The entry with `value`, for the subtargets that open `gate`.
    pub const fn new(value: u16, gate: u16) -> Self {
        let gate = if gate < Self::SHUT { gate } else { Self::SHUT };
        Self((gate as u32) << 16 | value as u32)
    }
}

/// A run of a value's bits that lies within one word of the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment<M = u64> {
    /// The word.
    pub word: u8,
    /// How far the word is rotated to the right to bring the run to its place in the value.
    pub rotation: u8,
    /// The run's bits in the value.
    pub mask: M,
}

impl<M> Segment<M> {
    /// The segment with these members, in order. It keeps the rows of a table short.
    pub const fn new(word: u8, rotation: u8, mask: M) -> Self {
        Self { word, rotation, mask }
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
        /// Where the map from value to register starts.
        map: u32,
        /// The map's length; 0 if it would be too sparse.
        length: u16,
        /// The value that the map's first entry is for.
        base: u16,
        /// Its list in `renumberings`.
        renumbered: u16,
    },
    /// No bits: the operand equals the one at this position.
    Tied(u16),
    /// The definitions do not say: only its hooks know.
    Opaque,
}

/// The decision trees that find an instruction from its bits.
///
/// A node is a number: `2n + 1` is row `n` of `switches`, `4n + 2` is candidate `n`, and `4n` is list
/// `n` of `leaves`. A candidate is an encoding, or under `length_root` a row of `lengths`.
#[derive(Debug, Default)]
pub struct DecoderTable {
    /// The names of the decoder namespaces.
    pub namespace_names: Names,
    /// The namespaces to try, in order, unless the caller says otherwise.
    pub namespace_order: &'static [u16],
    /// A tree for each size and namespace, longest first.
    pub trees: &'static [TreeRow],
    /// For each tree, an opcode for each distinct set of requirements in it.
    pub witnesses: Lists<u32>,
    /// The inner nodes.
    pub switches: &'static [SwitchRow],
    /// The choices of every switch.
    pub children: &'static [u32],
    /// The nodes of the candidates to try where there is not just one, in order.
    pub leaves: Lists<u32>,
    /// The `InstructionLength` defs.
    pub lengths: &'static [LengthRow],
    /// The tree that finds them, if there are any.
    pub length_root: Option<u32>,
    /// The lists of predicates that they need.
    pub length_requirements: Lists<u16>,
}

/// The size of the instructions that start with some bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LengthRow {
    /// Which bits of the first eight bytes count, the first byte least significant.
    pub mask: u64,
    /// Their values.
    pub bits: u64,
    /// The size in bytes.
    pub size: u8,
    /// Its list of predicates.
    pub requirements: u16,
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

/// A choice among nodes or verdicts, by some of the instruction's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SwitchRow {
    /// The bits, which together number the choice. A run that is not needed has none.
    pub runs: [Segment<u16>; 3],
    /// Where its choices start.
    pub choices: u32,
}
