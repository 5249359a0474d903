//! How instructions are encoded, and the trees that decode them.

mod capacity;
mod collisions;
mod dag;
mod decoding;
mod fields;
mod inst;
mod lengths;
mod overlap;
mod pattern;
mod read;
mod registers;
mod rules;
mod tree;

use std::sync::Arc;

use index_vec::IndexVec;
pub use tdgen_runtime::ByteOrder;

pub use self::decoding::{DecoderTree, Decoding};
pub use self::lengths::Length;
pub use self::pattern::Pattern;
pub use self::rules::{Refusal, Rule};
pub use self::tree::{Node, NodeId};
use crate::{DescriptionId, EncodingId, Escape, Hook, ModeSet, Opcode, RegisterClassId};

/// The encodings of a target's instructions.
#[derive(Clone, Debug)]
pub struct Encodings {
    /// How their bits lie in memory.
    pub byte_order: ByteOrder,
    /// All of them, by opcode. An instruction has several if they depend on the hardware mode.
    pub all: IndexVec<EncodingId, Encoding>,
}

impl Encodings {
    /// The encodings of one instruction.
    pub fn of(&self, opcode: Opcode) -> &[Encoding] {
        let rest = &self.all.raw[self.all.raw.partition_point(|one| one.opcode < opcode)..];
        &rest[..rest.iter().take_while(|one| one.opcode == opcode).count()]
    }
}

/// One way to encode one instruction.
#[derive(Clone, Debug)]
pub struct Encoding {
    /// The instruction.
    pub opcode: Opcode,
    /// The modes that choose encodings in which this is the one.
    pub encoding_modes: ModeSet,
    /// The modes that choose registers in which it has these fields.
    pub register_modes: ModeSet,
    /// The size of its `Inst` in bytes. An extension may follow.
    pub size: u8,
    /// The bits that identify it.
    pub pattern: Pattern,
    /// Its bits with every operand zero. Beyond `pattern`, they hold those that `SoftFail` lets vary.
    pub fixed: Vec<u64>,
    /// Its operands' fields in the operands' order, and then its ties.
    pub fields: Vec<Field>,
    /// Its `DecoderNamespace`, or `None` if it is never decoded.
    pub namespace: Option<String>,
    /// What it is `Refusing`.
    pub rules: Vec<Rule>,
    /// Whether a result must not overlap the other operands.
    pub has_early_clobber: bool,
    /// The hooks that it is `CheckedBy`.
    pub checks: Vec<Hook>,
    /// `PostEncoderMethod`.
    pub post_encoder: Option<Hook>,
    /// Its own `DecoderMethod`, which takes the place of its fields'.
    pub decoder: Option<Hook>,
}

impl Encoding {
    /// Whether it is the instruction's encoding in every hardware mode.
    pub fn is_for_every_mode(&self) -> bool {
        (self.encoding_modes, self.register_modes) == (ModeSet::ALL, ModeSet::ALL)
    }

    /// Whether it is the instruction's encoding on the processors of `profile`.
    pub fn applies_on(&self, profile: &crate::Profile) -> bool {
        self.encoding_modes.contains(profile.encoding_mode)
            && self.register_modes.contains(profile.register_mode)
    }
}

/// How one operand becomes bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The operand's name.
    pub name: Arc<str>,
    /// Its place among the flat operands; for a compound operand, that of its first part.
    pub operand: usize,
    /// What the operand is.
    pub description: DescriptionId,
    /// Where its bits are.
    pub bits: FieldBits,
    /// What they mean.
    pub meaning: Meaning,
    /// The hook that turns the operand into its value.
    pub encoder: Option<Hook>,
    /// The hook that turns the value into the operand.
    pub decoder: Option<Hook>,
}

/// Where the bits of a field's value come from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldBits {
    /// Each bit of the instruction that holds one, with the bit of the value that it holds.
    pub places: Vec<(usize, u32)>,
    /// The bits that the def fixes, as with `let dmask = 1`.
    pub constant_mask: u64,
    /// Their values.
    pub constant: u64,
}

impl FieldBits {
    /// The bits of the value that the instruction holds.
    pub fn placed(&self) -> u64 {
        self.places.iter().fold(0, |placed, (_, bit)| placed | 1 << bit)
    }

    /// The bits of the value that are placed or constant.
    pub fn known(&self) -> u64 {
        self.placed() | self.constant_mask
    }

    /// The highest of the known bits, as a mask.
    pub fn highest(&self) -> u64 {
        self.known().checked_ilog2().map_or(0, |bit| 1 << bit)
    }

    /// Every bit up to the highest that is known.
    fn span(&self) -> u64 {
        self.highest() | self.highest().saturating_sub(1)
    }

    /// Whether `number` agrees with the bits of the span that are not placed.
    fn can_spell(&self, number: i64) -> bool {
        (number.cast_unsigned() ^ self.constant) & self.span() & !self.placed() == 0
    }
}

/// What a field's value means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// One of the description's numbers.
    Immediate(Immediate),
    /// The known bits of the number of a member of this class.
    Register(RegisterClassId),
    /// Nothing: the operand equals the flat operand at this place.
    Tied(usize),
    /// Only its hooks know.
    Opaque,
}

/// The numbers of a description that one field can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Immediate {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
    /// Whether the highest bit of the field, or of the extension, is a sign.
    pub is_signed: bool,
    /// Its value when none is given.
    pub default: Option<i64>,
    /// How one that the field cannot hold follows the instruction.
    pub escape: Option<Escape>,
}
