//! Features, the processors that have them and the predicates over them.

mod conditions;
mod modes;
mod read;

use std::collections::BTreeSet;

use index_vec::IndexVec;
use tdgen_records::{Record, Span};

pub use self::conditions::Condition;
pub use self::modes::{ByMode, HwMode, ModeKind};
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, sorted};
use crate::{FeatureId, HwModeId, PredicateId};

/// Everything in which a target's processors differ.
#[derive(Clone, Debug, Default)]
pub struct Subtargets {
    /// The features, in the order of LLVM's feature bits.
    pub features: IndexVec<FeatureId, Feature>,
    /// The processors, by name.
    pub processors: Vec<Processor>,
    /// The predicates that an assembler can test.
    pub predicates: IndexVec<PredicateId, Predicate>,
    /// The hardware modes, the default first.
    pub hw_modes: IndexVec<HwModeId, HwMode>,
    pub(crate) feature_ids: ByRecord<FeatureId>,
    predicate_ids: ByRecord<PredicateId>,
    mode_ids: ByRecord<HwModeId>,
}

/// A `SubtargetFeature` def.
#[derive(Clone, Debug)]
pub struct Feature {
    /// The def's name, such as `FeatureAtomics`.
    pub name: String,
    /// Its name on a command line, such as `atomics`.
    pub key: String,
    /// What it is, in words.
    pub description: String,
    /// The features that it directly implies, sorted.
    pub implies: Vec<FeatureId>,
}

/// A `Processor` def.
#[derive(Clone, Debug)]
pub struct Processor {
    /// Its name on a command line.
    pub name: String,
    /// Where it is defined.
    pub span: Span,
    /// Its other names, from `ProcessorAlias` defs, sorted.
    pub aliases: Vec<String>,
    /// The features that it lists, sorted; see [`Subtargets::with_implied`].
    pub features: Vec<FeatureId>,
    /// The features that only tune code for it, sorted.
    pub tune_features: Vec<FeatureId>,
}

/// A `Predicate` def that is also an `AssemblerPredicate`.
#[derive(Clone, Debug)]
pub struct Predicate {
    /// The def's name.
    pub name: String,
    /// `PredicateName`: what an error message calls it. May be empty.
    pub description: String,
    /// When it holds.
    pub condition: Condition,
}

impl Subtargets {
    /// The processor with this name or alias.
    pub fn processor(&self, name: &str) -> Option<&Processor> {
        let is_named = |processor: &&Processor| {
            processor.name == name || processor.aliases.iter().any(|alias| alias == name)
        };
        self.processors.iter().find(is_named)
    }

    /// The features given and all that they imply, sorted.
    pub fn with_implied(&self, features: &[FeatureId]) -> Vec<FeatureId> {
        let mut found = BTreeSet::new();
        let mut pending = features.to_vec();
        while let Some(feature) = pending.pop() {
            if found.insert(feature) {
                pending.extend(&self.features[feature].implies);
            }
        }
        found.into_iter().collect()
    }

    /// The assembler predicates among a def's `Predicates`, sorted.
    pub(crate) fn predicates_of(&self, def: Record<'_>) -> Result<Vec<PredicateId>> {
        self.listed_predicates(def).map(sorted)
    }

    /// The same, as the def lists them, repeats included.
    pub(crate) fn listed_predicates(&self, def: Record<'_>) -> Result<Vec<PredicateId>> {
        let listed = def.defs("Predicates")?.into_iter();
        let ids = listed.filter_map(|predicate| self.predicate_ids.get(&predicate.id()));
        Ok(ids.copied().collect())
    }
}
