//! How instructions are encoded, and the trees that decode them.

mod collisions;
mod fields;
mod inst;
mod limits;
mod pattern;
mod registers;
mod rules;
mod tree;

use index_vec::IndexVec;
use tdgen_records::{Diagnostic, Record, Records};

pub(crate) use inst::is_placed;
pub use pattern::Pattern;
pub use rules::{Refusal, Rule};
pub use tree::{DecoderTree, DecoderTrees, Node, NodeId};

use self::{fields::FieldReader, inst::Inst};
use crate::{
    Instruction, InstructionFlags, Mistakes, Opcode, Prelude, RegisterClassId, Target,
    fields::Fields,
};

/// The encodings of a target's instructions.
#[derive(Clone, Debug)]
pub struct Encodings {
    /// Whether the `Target` def is `BigEndian`.
    pub is_big_endian: bool,
    /// Each instruction's encoding, if it has one.
    pub by_opcode: IndexVec<Opcode, Option<Encoding>>,
}

/// How one instruction is encoded.
#[derive(Clone, Debug)]
pub struct Encoding {
    /// The size in bytes.
    pub size: usize,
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
    /// The hooks that it is `CheckedBy`.
    pub checks: Vec<String>,
    /// `PostEncoderMethod`.
    pub post_encoder: Option<String>,
    /// Its own `DecoderMethod`, which takes the place of its fields'.
    pub decoder: Option<String>,
}

/// How one operand becomes bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The operand's name.
    pub name: String,
    /// Its place among the flat operands; for a compound operand, that of its first part.
    pub operand: usize,
    /// Where its bits are.
    pub bits: FieldBits,
    /// What they mean.
    pub meaning: Meaning,
    /// The hook that turns the operand into its value.
    pub encoder: Option<String>,
    /// The hook that turns the value into the operand.
    pub decoder: Option<String>,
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// A number.
    Immediate(Numbers),
    /// The known bits of the `HWEncoding` of a member of this class.
    Register(RegisterClassId),
    /// Nothing: the operand equals the flat operand at this place.
    Tied(usize),
    /// The definitions do not say.
    Opaque,
}

/// The numbers that an operand may be.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Numbers {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
    /// The only ones, if it is `OneOf` a list.
    pub choices: Option<Vec<i64>>,
    /// Whether the field's highest known bit is a sign.
    pub is_signed: bool,
    /// Its value when none is given.
    pub default: Option<i64>,
}

impl Numbers {
    /// Whether `number` is one of them.
    pub fn allows(&self, number: i64) -> bool {
        (self.min..=self.max).contains(&number)
            && self.choices.as_ref().is_none_or(|choices| choices.contains(&number))
    }
}

impl Encodings {
    /// Reads the encoding of every instruction of `target`.
    ///
    /// # Errors
    /// If an encoding disagrees with its instruction's size or operands. With LLVM's `Target.td`,
    /// what LLVM tolerates is tolerated.
    pub fn read(records: &Records, target: &Target) -> Result<Self, Mistakes> {
        let def = records.record(target.record);
        let instruction_set = def.optional::<Record>("InstructionSet")?;
        let reader = Reader {
            records,
            prelude: target.prelude,
            is_reversed: instruction_set
                .map_or(Ok(false), |set| set.flag("isLittleEndianEncoding"))?,
            fields: FieldReader::new(records, target)?,
        };
        let read = |instruction| reader.encoding(instruction);
        let encodings = Self {
            is_big_endian: def.is_a("BigEndian"),
            by_opcode: Mistakes::gather(target.instructions.iter().map(read))?,
        };
        if target.prelude == Prelude::Tdgen {
            registers::check(target, &encodings)?;
        }
        Ok(encodings)
    }
}

struct Reader<'a> {
    records: &'a Records,
    prelude: Prelude,
    /// Whether `Inst{0}` is the most significant bit, as in PowerPC's manuals.
    is_reversed: bool,
    fields: FieldReader<'a>,
}

impl Reader<'_> {
    fn encoding(&self, instruction: &Instruction) -> Result<Option<Encoding>, Diagnostic> {
        if instruction.is_target_independent || instruction.flags.contains(InstructionFlags::Pseudo)
        {
            return Ok(None);
        }
        let def = self.records.record(instruction.record);
        let Some(inst) = Inst::read(def, instruction, self.prelude, self.is_reversed)? else {
            return Ok(None);
        };
        let is_hidden = instruction.is_codegen_only || instruction.is_asm_parser_only;
        let is_blank = self.prelude == Prelude::Llvm && inst.pattern.fixed_count() == 0;
        let fields = self.fields.read(def, instruction, &inst)?;
        Ok(Some(Encoding {
            size: instruction.size as usize,
            rules: rules::read(def, &fields)?,
            fields,
            pattern: inst.pattern,
            fixed: inst.fixed,
            namespace: (!is_hidden && !is_blank).then_some(def.or_default("DecoderNamespace")?),
            checks: def.or_default("CheckMethods")?,
            post_encoder: def.non_empty("PostEncoderMethod")?,
            decoder: def.non_empty("DecoderMethod")?,
        }))
    }
}
