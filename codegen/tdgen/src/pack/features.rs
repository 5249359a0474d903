//! The table of features, processors, predicates and hardware modes.

use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{Condition as Term, FeatureTable, ProcessorRow};
use tdgen_target::{Condition, FeatureId, HwModeId, ModeKind, Subtargets};

use super::Storage;
use super::pool::{self, ListPool, index, indices, position};

pub(super) fn pack(model: &Subtargets, storage: &Storage) -> Result<FeatureTable, Diagnostic> {
    let Subtargets { features, processors, predicates, hw_modes, .. } = model;
    let mut feature_lists = ListPool::new("feature lists");
    let mut rows = Vec::new();
    for processor in processors {
        let mut list =
            |ids: &[FeatureId]| feature_lists.add(indices(ids)).map_err(pool::at(processor.span));
        rows.push(ProcessorRow {
            features: list(&processor.features)?,
            tune_features: list(&processor.tune_features)?,
        });
    }
    let aliases = processors.iter().enumerate().flat_map(|(number, processor)| {
        processor.aliases.iter().map(move |alias| (alias.as_str(), position(number)))
    });
    let modes = |kind| {
        storage.slice(model.modes(kind).filter(|&mode| mode != HwModeId::DEFAULT).map(index))
    };
    Ok(FeatureTable {
        feature_names: storage.names(features.iter().map(|feature| &*feature.name)),
        feature_keys: storage.names(features.iter().map(|feature| &*feature.key)),
        feature_descriptions: storage.strings(features.iter().map(|feature| &*feature.description)),
        implications: storage.lists(features.iter().map(|feature| indices(&feature.implies))),
        processor_names: storage.names(processors.iter().map(|processor| &*processor.name)),
        alias_names: storage.names(aliases.clone().map(|(name, _)| name)),
        alias_processors: storage.slice(aliases.map(|(_, processor)| processor)),
        processors: storage.slice(rows),
        feature_lists: feature_lists.finish(storage),
        predicate_names: storage.names(predicates.iter().map(|predicate| &*predicate.name)),
        predicate_descriptions: storage.strings(predicates.iter().map(|each| &*each.description)),
        conditions: storage
            .lists(predicates.iter().map(|each| prefix_order(Some(&each.condition)))),
        mode_names: storage.names(hw_modes.iter().map(|mode| &*mode.name)),
        mode_conditions: storage
            .lists(hw_modes.iter().map(|mode| prefix_order(mode.condition.as_ref()))),
        register_modes: modes(ModeKind::Registers),
        encoding_modes: modes(ModeKind::Encodings),
    })
}

fn prefix_order(condition: Option<&Condition>) -> Vec<Term> {
    let (mut terms, mut pending) = (Vec::new(), Vec::from_iter(condition));
    while let Some(condition) = pending.pop() {
        let (term, parts) = match condition {
            Condition::Feature(feature) => (Term::Feature(index(*feature)), &[][..]),
            Condition::Not(part) => (Term::Not, std::slice::from_ref(&**part)),
            Condition::All(parts) => (Term::AllOf(position(parts.len())), &parts[..]),
            Condition::Any(parts) => (Term::AnyOf(position(parts.len())), &parts[..]),
        };
        terms.push(term);
        pending.extend(parts.iter().rev());
    }
    terms
}
