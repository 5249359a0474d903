//! Features, processors, predicates and hardware modes, as JSON.

use serde::ser::SerializeMap;
use serde_json::{Value, json};

use super::{Array, names, object};
use crate::{Condition, ModeKind, Subtargets};

pub(super) fn write<M: SerializeMap>(map: &mut M, all: &Subtargets) -> Result<(), M::Error> {
    let features = all.features.iter().map(|feature| {
        object! {
            name: &feature.name,
            key: &feature.key,
            description: &feature.description,
            implies: names!(all.features, feature.implies),
        }
    });
    map.serialize_entry("features", &Array(features))?;

    let processors = all.processors.iter().map(|processor| {
        let features = all.with_implied(&processor.features);
        let has = |feature| features.binary_search(&feature).is_ok();
        let mode = |kind| &all.hw_modes[all.mode_on(kind, &has)].name;
        object! {
            name: &processor.name,
            aliases: &processor.aliases,
            features: names!(all.features, processor.features),
            tune_features: names!(all.features, processor.tune_features),
            hw_mode: mode(ModeKind::Registers),
            encoding_mode: mode(ModeKind::Encodings),
        }
    });
    map.serialize_entry("processors", &Array(processors))?;

    let predicates = all.predicates.iter().map(|predicate| {
        object! {
            name: &predicate.name,
            description: &predicate.description,
            condition: condition(all, &predicate.condition),
        }
    });
    map.serialize_entry("predicates", &Array(predicates))?;

    let modes = all.hw_modes.iter().map(|mode| {
        object! { name: &mode.name, condition: mode.condition.as_ref().map(|c| condition(all, c)) }
    });
    map.serialize_entry("hw_modes", &Array(modes))
}

fn condition(all: &Subtargets, of: &Condition) -> Value {
    let each = |terms: &[Condition]| Vec::from_iter(terms.iter().map(|term| condition(all, term)));
    match of {
        Condition::Feature(id) => json!(all.features[*id].name),
        Condition::Not(term) => json!({ "not": condition(all, term) }),
        Condition::All(terms) => json!({ "all_of": each(terms) }),
        Condition::Any(terms) => json!({ "any_of": each(terms) }),
    }
}
