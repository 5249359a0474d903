//! The typed indices by which the model's items refer to each other.

use rustc_hash::FxHashMap;
use tdgen_records::{Record, RecordId};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        index_vec::define_index_type! {
            $(#[$doc])*
            pub struct $name = u32;
        }
    )*};
}

ids! {
    /// An [`Instruction`](crate::Instruction). The index is its opcode number.
    Opcode;
    /// An [`OperandKind`](crate::OperandKind).
    OperandKindId;
    /// A [`SchedClass`](crate::SchedClass). Class 0 says nothing about scheduling.
    SchedClassId;
    /// A [`Register`](crate::Register).
    RegisterId;
    /// A [`RegisterClass`](crate::RegisterClass).
    RegisterClassId;
    /// A [`RegisterUnit`](crate::RegisterUnit).
    RegisterUnitId;
    /// A [`SubRegIndex`](crate::SubRegIndex).
    SubRegIndexId;
    /// A [`NameStyle`](crate::NameStyle).
    NameStyleId;
    /// A [`Feature`](crate::Feature). The index is its bit in a feature set.
    FeatureId;
    /// A [`Predicate`](crate::Predicate).
    PredicateId;
    /// A [`HwMode`](crate::HwMode). Mode 0 is the default.
    HwModeId;
    /// A [`Description`](crate::Description).
    DescriptionId;
    /// An [`Encoding`](crate::Encoding).
    EncodingId;
    /// One of a [`Matcher`](crate::Matcher)'s texts.
    TextId;
    /// A [`MatchClass`](crate::MatchClass).
    MatchClassId;
    /// A [`Converter`](crate::Converter).
    ConverterId;
    /// An [`Enum`](crate::Enum).
    EnumId;
    /// An operand modifier.
    ModifierId;
}

impl HwModeId {
    /// The mode that applies when no other does.
    pub const DEFAULT: Self = Self::from_raw_unchecked(0);
}

impl RegisterId {
    /// The register's number in LLVM's tables, where 0 means no register.
    pub fn number(self) -> u32 {
        self.raw() + 1
    }
}

/// Finds a model item from the def that it was read from.
pub(crate) type ByRecord<Id> = FxHashMap<RecordId, Id>;

/// Gives each def the id of its position.
pub(crate) fn number<'r, Id: From<usize>>(
    defs: impl IntoIterator<Item = &'r Record<'r>>,
) -> ByRecord<Id> {
    let ids = (0..).map(Id::from);
    defs.into_iter().map(|def| def.id()).zip(ids).collect()
}

pub(crate) fn in_definition_order<'r>(
    defs: impl IntoIterator<Item = Record<'r>>,
) -> Vec<Record<'r>> {
    let mut defs = Vec::from_iter(defs);
    defs.sort_unstable_by_key(|def| def.id());
    defs
}

/// The ids in order, each once.
pub(crate) fn sorted<Id: Ord>(ids: impl IntoIterator<Item = Id>) -> Vec<Id> {
    let mut ids = Vec::from_iter(ids);
    ids.sort_unstable();
    ids.dedup();
    ids
}
