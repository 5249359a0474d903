//! `TSFlags`, and the names of its parts.

use rustc_hash::FxHashSet;
use tdgen_records::{Bits, Record, Records, Value, ValueKind};

use super::TsFlagField;
use crate::fields::{Fields, Result};
use crate::ids::in_definition_order;

pub(super) fn value(instruction: Record<'_>) -> Result<u64> {
    let Some(bits) = instruction.optional::<Bits<'_>>("TSFlags")? else {
        return Ok(0);
    };
    bits.to_u64().ok_or_else(|| instruction.error("some bits of `TSFlags` have no value"))
}

/// The fields that `TSField` defs declare, and those that classes of instructions fill in.
pub(super) fn fields(records: &Records) -> Result<Vec<TsFlagField>> {
    let declared = records.defs_of("TSField").into_iter().map(declared_by);
    let mut fields: Vec<_> = declared.collect::<Result<_>>()?;
    let classes = records.classes().filter(|class| class.is_a("Instruction"));
    let mut names = FxHashSet::from_iter(fields.iter().map(|field| field.name.clone()));
    let introduced = in_definition_order(classes).into_iter().flat_map(introduced_by);
    fields.extend(introduced.filter(|field| names.insert(field.name.clone())));
    fields.sort_by_key(|field| field.shift);
    Ok(fields)
}

fn declared_by(def: Record<'_>) -> Result<TsFlagField> {
    let (shift, width): (u32, u32) = (def.get("Offset")?, def.get("Width")?);
    if width == 0 || shift.saturating_add(width) > u64::BITS {
        return Err(def.error(format!("`{def}` does not lie within the 64 bits of `TSFlags`")));
    }
    Ok(TsFlagField { name: def.name().to_owned(), shift, width })
}

/// The fields that a class fills in where its parents left plain bits.
fn introduced_by(class: Record<'_>) -> Vec<TsFlagField> {
    let inherited = class
        .direct_superclasses()
        .flat_map(open_bits)
        .fold(0_u64, |mask, (position, _)| mask | 1 << position);
    let own = open_bits(class).filter(|(position, _)| inherited >> position & 1 == 0);

    let mut fields: Vec<TsFlagField> = Vec::new();
    for (shift, name) in own.filter_map(|(position, bit)| Some((position, source_name(bit)?))) {
        match fields.last_mut() {
            Some(last) if last.name == name && last.shift + last.width == shift => last.width += 1,
            _ => fields.push(TsFlagField { name, shift, width: 1 }),
        }
    }
    fields
}

/// The bits of a class's `TSFlags` that each def decides, with their positions.
fn open_bits(class: Record<'_>) -> impl Iterator<Item = (u32, Value<'_>)> {
    let bits = class.get::<Bits<'_>>("TSFlags").ok();
    let bits = (0..u64::BITS).zip(bits.into_iter().flat_map(Bits::iter));
    bits.filter(|(_, bit)| !matches!(bit.kind(), ValueKind::Bit(_) | ValueKind::Unset))
}

/// `Form` for a bit of the field or argument `Form`, or of `Form.Value`; `Form_Size` for one of
/// `Form.Size`. A bit that is computed has no name.
fn source_name(bit: Value<'_>) -> Option<String> {
    let text = bit.to_string();
    let value = text.split_once('{').map_or(&*text, |(value, _bit)| value);
    let uncast = value
        .strip_prefix("!cast<")
        .and_then(|cast| cast.split_once(">(")?.1.strip_suffix(')'))
        .unwrap_or(value);
    let is_path = |c: char| c.is_ascii_alphanumeric() || "_.:".contains(c);
    let path = uncast.rsplit(':').next().filter(|_| uncast.chars().all(is_path))?;
    Some(path.trim_end_matches(".Value").replace('.', "_"))
}
