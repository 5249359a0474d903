//! Reads a register class, given its members.

use tdgen_records::Record;

use super::{RegisterClass, RegisterSize};
use crate::fields::{Fields, Result};
use crate::{HwModeId, RegisterId, Subtargets};

pub(super) fn read_class(
    def: Record<'_>,
    members: Vec<RegisterId>,
    subtargets: &Subtargets,
) -> Result<RegisterClass> {
    let value_types = def.defs("RegTypes")?;
    let mut sizes = sizes_by_mode(def, subtargets)?;
    if sizes.first().is_none_or(|&(mode, _)| mode != HwModeId::DEFAULT) {
        sizes.insert(0, (HwModeId::DEFAULT, plain_size(def, &value_types)?));
    }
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

fn sizes_by_mode(
    def: Record<'_>,
    subtargets: &Subtargets,
) -> Result<Vec<(HwModeId, RegisterSize)>> {
    let Some(select) = def.optional("RegInfos")? else {
        return Ok(Vec::new());
    };
    let read = |(mode, info): (HwModeId, Record<'_>)| {
        let size = RegisterSize {
            bits: info.get("RegSize")?,
            spill_bits: info.get("SpillSize")?,
            spill_alignment: info.get("SpillAlignment")?,
        };
        Ok((mode, size))
    };
    subtargets.by_mode(select)?.into_iter().map(read).collect()
}

/// A `Size` of 0 means that of the first value type.
fn plain_size(def: Record<'_>, value_types: &[Record<'_>]) -> Result<RegisterSize> {
    let bits = match (def.or_default("Size")?, value_types.first()) {
        (0, Some(value_type)) => value_type.get("Size")?,
        (0, None) => return Err(def.error("a register class needs a value type or a `Size`")),
        (bits, _) => bits,
    };
    Ok(RegisterSize { bits, spill_bits: bits, spill_alignment: def.or_default("Alignment")? })
}
