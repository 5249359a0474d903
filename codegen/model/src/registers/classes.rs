//! Reads register classes, given their members.

use rustc_hash::FxHashMap;
use tdgen_records::{Field, Record, Records, Value};

use super::{RegisterClass, RegisterSize};
use crate::fields::{Fields, Result};
use crate::ids::in_definition_order;
use crate::{RegisterId, Subtargets};

pub(super) struct ClassReader<'a, 'r> {
    subtargets: &'a Subtargets,
    /// The first value type with each identity. Any later one is another name for it.
    machine_types: FxHashMap<Value<'r>, Record<'r>>,
}

impl<'a, 'r> ClassReader<'a, 'r> {
    pub(super) fn new(records: &'r Records, subtargets: &'a Subtargets) -> Self {
        let last_to_first = in_definition_order(records.defs_of("ValueType")).into_iter().rev();
        let machine_types = last_to_first.filter_map(|ty| Some((identity(ty)?, ty))).collect();
        Self { subtargets, machine_types }
    }

    pub(super) fn read(&self, def: Record<'r>, members: Vec<RegisterId>) -> Result<RegisterClass> {
        let value_types = def.defs("RegTypes")?;
        let sizes = self.subtargets.by_mode_in(def, "RegInfos", read_size)?;
        let sizes = sizes.with_default(|| self.plain_size(def, &value_types))?;
        Ok(RegisterClass {
            name: def.name().to_owned(),
            record: def.id(),
            span: def.span(),
            members,
            value_types: value_types.iter().map(|ty| ty.name().to_owned()).collect(),
            sizes,
            copy_cost: def.optional("CopyCost")?.unwrap_or(1),
            is_allocatable: def.optional("isAllocatable")?.unwrap_or(true),
        })
    }

    /// A `Size` of 0 means that of the first value type.
    fn plain_size(&self, def: Record<'r>, value_types: &[Record<'r>]) -> Result<RegisterSize> {
        let bits = match (def.or_default("Size")?, value_types.first()) {
            (0, Some(ty)) => {
                let machine_type = identity(*ty).and_then(|key| self.machine_types.get(&key));
                machine_type.unwrap_or(ty).get("Size")?
            }
            (0, None) => return Err(def.error("a register class needs a value type or a `Size`")),
            (bits, _) => bits,
        };
        Ok(RegisterSize { bits, spill_bits: bits, spill_alignment: def.or_default("Alignment")? })
    }
}

fn read_size(info: Record<'_>) -> Result<RegisterSize> {
    Ok(RegisterSize {
        bits: info.get("RegSize")?,
        spill_bits: info.get("SpillSize")?,
        spill_alignment: info.get("SpillAlignment")?,
    })
}

/// What LLVM knows a value type by: a number up to release 21, and a name since.
fn identity(value_type: Record<'_>) -> Option<Value<'_>> {
    value_type.field("Value").or(value_type.field("LLVMName")).map(Field::value)
}
