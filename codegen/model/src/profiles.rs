//! The declared processors, as far as an assembler can tell them apart.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use crate::{FeatureId, HwModeId, ModeKind, PredicateId, Subtargets};

/// Stands for all the processors that satisfy the same predicates and are in the same modes.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The name of the first of them. A target without processors has one profile, with none.
    pub processor: Option<String>,
    /// The mode that chooses its registers.
    pub register_mode: HwModeId,
    /// The mode that chooses its encodings.
    pub encoding_mode: HwModeId,
    satisfied: FixedBitSet,
}

impl Profile {
    pub(crate) fn all(subtargets: &Subtargets) -> Vec<Self> {
        if subtargets.processors.is_empty() {
            return vec![Self::new(subtargets, None, &[])];
        }
        let (mut listed, mut seen) = (FxHashSet::default(), FxHashSet::default());
        let processors = subtargets.processors.iter().filter(|one| listed.insert(&one.features));
        let profiles = processors.map(|one| Self::new(subtargets, Some(&one.name), &one.features));
        profiles
            .filter(|one| {
                seen.insert((one.satisfied.clone(), one.register_mode, one.encoding_mode))
            })
            .collect()
    }

    fn new(subtargets: &Subtargets, processor: Option<&str>, listed: &[FeatureId]) -> Self {
        let features = subtargets.with_implied(listed);
        let has = |feature| features.binary_search(&feature).is_ok();
        let predicates = subtargets.predicates.iter_enumerated();
        Self {
            processor: processor.map(str::to_owned),
            register_mode: subtargets.mode_on(ModeKind::Registers, &has),
            encoding_mode: subtargets.mode_on(ModeKind::Encodings, &has),
            satisfied: predicates
                .filter(|(_, one)| one.condition.holds(&has))
                .map(|(id, _)| id.index())
                .collect(),
        }
    }

    /// Whether all of `predicates` hold.
    pub fn meets(&self, predicates: &[PredicateId]) -> bool {
        predicates.iter().all(|predicate| self.satisfied.contains(predicate.index()))
    }

    /// The end of a sentence that says where something is so.
    pub fn place(&self) -> String {
        self.processor.as_ref().map_or_else(String::new, |name| format!(" on `{name}`"))
    }
}

/// Whether things that need `one` and `other` exist together: on a declared processor, or wherever
/// one of them does.
pub(crate) fn can_coexist(
    profiles: &[Profile],
    one: &[PredicateId],
    other: &[PredicateId],
) -> bool {
    let is_subset = |a: &[PredicateId], b: &[PredicateId]| a.iter().all(|one| b.contains(one));
    is_subset(one, other)
        || is_subset(other, one)
        || profiles.iter().any(|profile| profile.meets(one) && profile.meets(other))
}
