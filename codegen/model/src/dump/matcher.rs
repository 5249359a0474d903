//! The matcher, as JSON.

use serde::ser::SerializeMap;

use super::{Array, names, object};
use crate::{Matcher, Target};

pub(super) fn write<M: SerializeMap>(
    map: &mut M,
    target: &Target,
    matcher: &Matcher,
) -> Result<(), M::Error> {
    let predicates = &target.subtargets.predicates;
    let rows = matcher.variants.iter().flat_map(|variant| {
        variant.rows.iter().map(|row| {
            object! {
                mnemonic: &row.mnemonic,
                opcode: &target.instructions[row.opcode].name,
                converter: &matcher.converters[row.converter].name,
                features: names!(predicates, row.predicates),
                classes: Array(row.classes().map(|class| &matcher.classes[class].name)),
                variant: variant.number,
            }
        })
    });
    map.serialize_entry("matches", &Array(rows))?;

    let classes = matcher.classes.iter().map(|class| {
        object! { name: &class.name, superclasses: names!(matcher.classes, class.superclasses) }
    });
    map.serialize_entry("match_classes", &Array(classes))?;

    let aliases = matcher.variants.iter().flat_map(|variant| {
        variant.mnemonic_aliases.iter().map(|alias| {
            object! {
                from: &alias.from,
                to: &alias.to,
                features: names!(predicates, alias.predicates),
                variant: variant.number,
            }
        })
    });
    map.serialize_entry("mnemonic_aliases", &Array(aliases))
}
