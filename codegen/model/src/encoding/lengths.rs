//! `InstructionLength` defs: how long an instruction is, whether or not it is defined.

use tdgen_records::Record;

use super::inst::{Bit, bits_of};
use super::{ByteOrder, Pattern};
use crate::PredicateId;
use crate::fields::Result;
use crate::ids::in_definition_order;
use crate::model::Context;

/// The size of the instructions that start with some bits.
#[derive(Clone, Debug)]
pub struct Length {
    /// Those bits, among the first eight bytes in memory. The first byte is least significant.
    pub start: Pattern,
    /// The size in bytes.
    pub size: u8,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
}

impl Length {
    /// In the order of their definition, which is that of trying them.
    pub(super) fn read_all(cx: Context, order: ByteOrder) -> Result<Vec<Self>> {
        let defs = in_definition_order(cx.records.defs_of("InstructionLength"));
        defs.into_iter()
            .filter(|def| def.field("LengthInBytes").is_some())
            .map(|def| Self::read(cx, def, order))
            .collect()
    }

    fn read(cx: Context, def: Record, order: ByteOrder) -> Result<Self> {
        let (bits, size) =
            (bits_of(def, "Start").unwrap_or_default(), def.get::<u8>("LengthInBytes")?);
        let bytes = bits.len() / 8;
        if !bits.len().is_multiple_of(8) || !(1..=usize::from(size.min(8))).contains(&bytes) {
            return Err(def.error(
                "`Start` must be the bits of one to eight bytes, and no more than the length",
            ));
        }
        let in_memory = |at: usize| {
            (at / 8 < bytes).then(|| bits[8 * order.significance(at / 8, bytes) + at % 8])
        };
        let start = Pattern::new((0..64).map(|at| in_memory(at).and_then(Bit::fixed)));
        Ok(Self { start, size, predicates: cx.target.subtargets.predicates_of(def)? })
    }
}
