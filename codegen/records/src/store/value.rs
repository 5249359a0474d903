//! What a value is: a 32-bit id, and the node that it stands for.

use std::num::NonZeroU32;

use index_vec::Idx;
use tdgen_syntax::Operator;

use super::ids::id;
use super::slice::Slice;
use super::{DefId, Symbol, TypeId};

bitflags::bitflags! {
    /// What occurs somewhere inside a value. Empty for one that is fully evaluated.
    ///
    /// It is part of the value's id, so a substitution can pass over what it would not change
    /// without reading any memory.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Mentions: u8 {
        const CLASS_PARAMETER = 1 << 0;
        const MULTICLASS_PARAMETER = 1 << 1;
        /// A field of the record that holds the value, or that record's name if it is anonymous.
        const FIELD = 1 << 2;
        /// The variable of a `foreach`, `!foreach`, `!filter`, `!sort` or `!foldl`.
        const ITERATOR = 1 << 3;
        /// Anything that is not yet known, other than a bare variable.
        const COMPOUND = 1 << 4;
        /// Something that any substitution simplifies, such as `!and(0, x)`.
        const UNSETTLED = 1 << 5;
    }
}

impl Mentions {
    /// The variables that no operator binds.
    pub(crate) const ALWAYS_FREE: Mentions =
        Self::CLASS_PARAMETER.union(Self::MULTICLASS_PARAMETER).union(Self::FIELD);

    /// What a value mentions through parts that mention this.
    #[inline]
    pub(super) fn enclosed(self) -> Mentions {
        if self.is_empty() { self } else { self | Self::COMPOUND }
    }
}

/// An interned value: equal values have equal ids.
///
/// From the low end it holds 6 bits of [`Mentions`], a 2-bit tag and a 24-bit payload. Small
/// integers, plain strings and defs live in the payload. The rest are nodes in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ValueId(NonZeroU32);

/// A [`ValueId`] taken apart.
pub(super) enum Payload {
    Node(NodeId),
    Int(i32),
    String(Symbol),
    Def(DefId),
}

id! {
    /// A node in the store.
    NodeId
}

impl ValueId {
    pub(crate) const UNSET: ValueId = ValueId::pack(Self::NODE, 0);
    pub(crate) const FALSE: ValueId = ValueId::pack(Self::NODE, 1);
    pub(crate) const TRUE: ValueId = ValueId::pack(Self::NODE, 2);

    const INT: u32 = 0 << 6;
    const STRING: u32 = 1 << 6;
    const DEF: u32 = 2 << 6;
    const NODE: u32 = 3 << 6;
    const TAG: u32 = 3 << 6;

    /// Integers are stored with this added, which keeps their ids from being zero.
    const INT_BIAS: i32 = 1 << 23;

    #[inline]
    const fn pack(low_byte: u32, payload: usize) -> ValueId {
        match NonZeroU32::new((payload as u32) << 8 | low_byte) {
            Some(bits) => ValueId(bits),
            None => ValueId(NonZeroU32::MAX),
        }
    }

    #[inline]
    pub(crate) fn bit(set: bool) -> ValueId {
        if set { Self::TRUE } else { Self::FALSE }
    }

    /// The integer 1 or 0.
    #[inline]
    pub(crate) fn truth(holds: bool) -> ValueId {
        Self::pack(Self::INT, (Self::INT_BIAS + i32::from(holds)) as usize)
    }

    #[inline]
    pub(super) fn small_int(number: i64) -> Option<ValueId> {
        let bias = i64::from(Self::INT_BIAS);
        (-bias < number && number < bias).then(|| Self::pack(Self::INT, (number + bias) as usize))
    }

    #[inline]
    pub(crate) fn string(text: Symbol) -> ValueId {
        Self::pack(Self::STRING, text.index())
    }

    #[inline]
    pub(crate) fn def(def: DefId) -> ValueId {
        Self::pack(Self::DEF, def.index())
    }

    #[inline]
    pub(super) fn node(node: NodeId, mentions: Mentions) -> ValueId {
        Self::pack(Self::NODE | u32::from(mentions.bits()), node.index())
    }

    #[inline]
    pub(super) fn payload(self) -> Payload {
        let payload = (self.0.get() >> 8) as usize;
        match self.0.get() & Self::TAG {
            Self::INT => Payload::Int(payload as i32 - Self::INT_BIAS),
            Self::STRING => Payload::String(Symbol::from_usize(payload)),
            Self::DEF => Payload::Def(DefId::from_usize(payload)),
            _ => Payload::Node(self.node_id()),
        }
    }

    /// Meaningful only for a value that is a node.
    #[inline(always)]
    pub(super) fn node_id(self) -> NodeId {
        NodeId::from_usize((self.0.get() >> 8) as usize)
    }

    #[inline]
    pub(crate) fn as_def(self) -> Option<DefId> {
        if let Payload::Def(def) = self.payload() { Some(def) } else { None }
    }

    #[inline]
    pub(crate) fn mentions(self) -> Mentions {
        Mentions::from_bits_truncate(self.0.get() as u8)
    }

    /// What any of `values` mentions.
    #[inline]
    pub(crate) fn mentions_of(values: &[ValueId]) -> Mentions {
        Mentions::from_bits_truncate(values.iter().fold(0, |all, value| all | value.0.get()) as u8)
    }

    /// Whether it is fully evaluated. It may still hold `?`.
    #[inline]
    pub(crate) fn is_concrete(self) -> bool {
        self.mentions().is_empty()
    }
}

/// How a string is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Quoting {
    Plain,
    /// In `[{ }]`. Joining a plain string to one of these gives another.
    Code,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Unset,
    Bit(bool),
    Int(i64),
    String(Symbol, Quoting),
    Def(DefId),
    Variable(Symbol),
    /// `anonymous_N`, which becomes a string once its record is complete.
    AnonymousName(u32),
    /// Runs of bits, least significant first.
    Bits(Slice),
    Compound(Form, Slice),
}

id! {
    /// A class, and which of its parameters an instantiation gives in which order.
    SignatureId
}

/// What a compound value makes of its operands.
///
/// Each holds at most one 32-bit word, so a form is passed and compared in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    List,
    /// The arguments, then the operator. `labels` lists their names, with `?` for none.
    Dag {
        labels: ValueId,
    },
    /// `record.field`
    Field(Symbol),
    /// `bits{index}`
    BitOf(u32),
    /// `list[index]`
    Element,
    /// `list[indices]`
    Elements,
    /// `first...last` among indices.
    Through,
    /// `Class<operands>`
    Instance(SignatureId),
    /// `!isa<type>`
    IsA(TypeId),
    /// `!exists<type>`
    Exists(TypeId),
    /// `!instances<type>`
    Instances(TypeId),
    /// Any other bang operator. A variable that it binds is a string among its operands.
    Apply(Operator),
}

impl Form {
    pub(crate) const CAST: Form = Form::Apply(Operator::Cast);

    /// Whether it asks about a type.
    #[inline]
    pub(crate) fn is_query(self) -> bool {
        matches!(self, Form::IsA(_) | Form::Exists(_) | Form::Instances(_))
    }

    /// Which operands name variables that are bound in the last one.
    #[inline]
    pub(crate) fn binders(self) -> std::ops::Range<usize> {
        match self {
            Form::Apply(Operator::Foreach | Operator::Filter | Operator::Sort) => 0..1,
            Form::Apply(Operator::Foldl) => 2..4,
            _ => 0..0,
        }
    }
}

id! {
    /// The place in the source of an expression.
    SiteId
}

/// All that a compound value has but its operands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub form: Form,
    pub ty: TypeId,
    /// Where it was written. Equal values share a node, which keeps the first site.
    pub site: Option<SiteId>,
}

impl Head {
    pub(crate) fn new(form: Form, ty: TypeId) -> Head {
        Head { form, ty, site: None }
    }
}
