//! The one description of each kind of operand, from which every engine is derived.

mod notation;
mod numbers;
mod reach;
mod read;

use std::sync::Arc;

use index_vec::IndexVec;
use tdgen_records::{RecordId, Span};
use tdgen_runtime::Reach;

pub use self::notation::{Notation, Spelling};
pub use self::numbers::Numbers;
pub(crate) use self::read::DescriptionReader;
use crate::{DescriptionId, OperandKindId, RegisterConstraint, RegisterId};

/// The name of a piece of hand-written code.
pub type Hook = Arc<str>;

/// The descriptions of a target's operands, and of those of its aliases.
#[derive(Clone, Debug, Default)]
pub struct Descriptions {
    /// All of them.
    pub all: IndexVec<DescriptionId, Description>,
    by_kind: IndexVec<OperandKindId, DescriptionId>,
}

impl Descriptions {
    /// What the operands of `kind` have to do with addresses, if that has been read.
    pub fn reach_of(&self, kind: OperandKindId) -> Reach {
        self.by_kind.get(kind).map_or(Reach::Unknown, |&id| self.all[id].reach)
    }

    /// The description of the operands that are declared as `kind`.
    pub fn of(&self, kind: OperandKindId) -> DescriptionId {
        self.by_kind[kind]
    }
}

impl std::ops::Index<DescriptionId> for Descriptions {
    type Output = Description;

    fn index(&self, id: DescriptionId) -> &Description {
        &self.all[id]
    }
}

/// Which values an operand takes, how it is written, and how a value becomes bits.
#[derive(Clone, Debug)]
pub struct Description {
    /// The name of the def that operands are declared as.
    pub name: String,
    /// That def.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Its values.
    pub values: Values,
    /// How a number is written.
    pub notation: Notation,
    /// How a value becomes bits.
    pub representation: Representation,
    /// What a number has to do with addresses.
    pub reach: Reach,
    /// Whether its number must be known when its line is read.
    pub needs_constant: bool,
    /// What is left to hand-written code.
    pub hooks: OperandHooks,
    /// The C++ methods that it names and that no binding describes.
    pub unbound_methods: Vec<Hook>,
}

/// The values that an operand takes.
#[derive(Clone, Debug)]
pub enum Values {
    /// A register.
    Registers(RegisterConstraint),
    /// A number.
    Numbers(Numbers),
    /// One for each of several parts, which have descriptions of their own.
    Parts(Vec<DescriptionId>),
    /// The definitions do not say.
    Unknown,
}

/// How a value becomes the bits of a field.
#[derive(Clone, Debug, Default)]
pub struct Representation {
    /// What the field's highest bit means.
    pub sign: Sign,
    /// How many low bits of a number are not in the field.
    pub shift: u32,
    /// How a number that the field cannot hold follows the instruction.
    pub escape: Option<Escape>,
    /// The registers whose number is not their `HWEncoding`, sorted.
    pub renumbered: Vec<(RegisterId, u16)>,
}

/// What the highest bit of a number's field means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sign {
    /// It is a digit like the others.
    #[default]
    Unsigned,
    /// It is a digit, but only by a rule for all the target's numbers, which does not hold where an
    /// instruction has a `DecoderMethod`.
    PresumedUnsigned,
    /// It is the sign, in two's complement.
    Signed,
    /// A number may be given either way, and decodes as unsigned.
    Either,
}

/// A value of a field that says that the operand follows the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Escape {
    /// The value.
    pub value: u64,
    /// How many bytes the operand then takes.
    pub size: u8,
}

/// The hooks of one kind of operand.
#[derive(Clone, Debug, Default)]
pub struct OperandHooks {
    /// It reads the operand's text.
    pub matcher: Option<Hook>,
    /// It writes that text.
    pub printer: Option<Hook>,
    /// It turns the operand into its field.
    pub encoder: Option<Hook>,
    /// It turns the field into the operand.
    pub decoder: Option<Hook>,
}

impl Description {
    /// Its numbers, if it is one.
    pub fn numbers(&self) -> Option<&Numbers> {
        match &self.values {
            Values::Numbers(numbers) => Some(numbers),
            _ => None,
        }
    }

    /// Its registers, if it is one.
    pub fn registers(&self) -> Option<&RegisterConstraint> {
        match &self.values {
            Values::Registers(registers) => Some(registers),
            _ => None,
        }
    }
}

impl Representation {
    /// The number by which a field knows `register`, whose `HWEncoding` is `encoding`.
    pub fn number_of(&self, register: RegisterId, encoding: u16) -> u16 {
        let place = self.renumbered.binary_search_by_key(&register, |&(listed, _)| listed);
        place.map_or(encoding, |place| self.renumbered[place].1)
    }
}
