//! Features, the processors that have them and the predicates over them.

mod read;

use std::collections::BTreeSet;

use index_vec::IndexVec;
use tdgen_records::{Record, RecordId, Span};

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
    predicate_ids: ByRecord<PredicateId>,
    mode_ids: ByRecord<HwModeId>,
}

/// A `SubtargetFeature` def.
#[derive(Clone, Debug)]
pub struct Feature {
    /// The def's name, such as `FeatureAtomics`.
    pub name: String,
    /// Where it is defined.
    pub span: Span,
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
    /// The def.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// `PredicateName`: what an error message calls it. May be empty.
    pub description: String,
    /// When it holds.
    pub condition: Condition,
}

/// A Boolean expression over features.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// The feature is present.
    Feature(FeatureId),
    /// The condition does not hold.
    Not(Box<Condition>),
    /// Every condition holds.
    All(Vec<Condition>),
    /// At least one condition holds.
    Any(Vec<Condition>),
}

/// A `HwMode` def.
#[derive(Clone, Debug)]
pub struct HwMode {
    /// The def's name.
    pub name: String,
    /// When it is in force. `None` for the default mode, which applies when no other does, and
    /// for a mode that only a compiler can select.
    pub condition: Option<Condition>,
}

impl Subtargets {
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

    /// What `choices` give in each hardware mode. A mode that they do not list has the default's.
    pub fn in_each_mode<T: Copy>(
        &self,
        choices: &[(HwModeId, T)],
    ) -> impl Iterator<Item = Option<T>> {
        let listed = |mode| choices.iter().find(|choice| choice.0 == mode).map(|choice| choice.1);
        self.hw_modes.indices().map(move |mode| listed(mode).or(listed(HwModeId::DEFAULT)))
    }

    /// The choices of a `HwModeSelect` def, sorted by mode.
    pub(crate) fn by_mode<'r>(&self, select: Record<'r>) -> Result<Vec<(HwModeId, Record<'r>)>> {
        let modes = select.resolve_all("Modes", &self.mode_ids, "a hardware mode")?;
        let mut choices: Vec<_> = modes.into_iter().zip(select.defs("Objects")?).collect();
        choices.sort_by_key(|&(mode, _)| mode);
        Ok(choices)
    }
}

impl Condition {
    /// Whether it holds on a subtarget that has just the features that `has` accepts.
    pub fn holds(&self, has: &impl Fn(FeatureId) -> bool) -> bool {
        match self {
            Self::Feature(feature) => has(*feature),
            Self::Not(condition) => !condition.holds(has),
            Self::All(conditions) => conditions.iter().all(|condition| condition.holds(has)),
            Self::Any(conditions) => conditions.iter().any(|condition| condition.holds(has)),
        }
    }
}
