//! Features, processors, and the subtarget that decides which instructions exist.

use core::{fmt, slice};

use crate::{
    IdSet, Target,
    id::named_id,
    tables::{Array, Condition, FeatureTable, Lists},
};

/// A target with a table of features and processors.
pub trait HasFeatures: Target {
    /// Room for one bit per feature.
    type FeatureWords: Array<u64>;
    /// Room for one bit per predicate.
    type PredicateWords: Array<u64>;

    /// The table.
    #[doc(hidden)]
    fn feature_table(self) -> &'static FeatureTable;
}

/// A set of a target's features.
pub type FeatureSet<T> = IdSet<Feature<T>, <T as HasFeatures>::FeatureWords>;

named_id! {
    /// A `SubtargetFeature`: something that a processor has or lacks.
    Feature<T: HasFeatures>(u16) in feature_table.feature_names
}

impl<T: HasFeatures> Feature<T> {
    /// The feature with this [key](Self::key).
    pub fn from_key(key: &str) -> Option<Self> {
        Self::from_key_in(T::MARKER, key)
    }

    /// As [`from_key`](Self::from_key), for a target that is known only at run time.
    pub fn from_key_in(target: T, key: &str) -> Option<Self> {
        Self::from_index_in(target, target.feature_table().feature_keys.position(key)?)
    }

    /// Its name on a command line, as in `-mattr=+key`.
    pub fn key(self) -> &'static str {
        self.1.feature_table().feature_keys.get(self.index())
    }

    /// What it is, in words.
    pub fn description(self) -> &'static str {
        self.1.feature_table().feature_descriptions.get(self.index())
    }

    /// The features that it implies directly.
    pub fn implies(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.1
            .feature_table()
            .implications
            .get(self.index())
            .iter()
            .map(move |&index| Self::of(self.1, index))
    }

    fn list(target: T, list: u16) -> impl ExactSizeIterator<Item = Self> + Clone {
        let features = target.feature_table().feature_lists.get(list.into());
        features.iter().map(move |&index| Self::of(target, index))
    }
}

named_id! {
    /// A processor, named as in `-mcpu`.
    Processor<T: HasFeatures>(u16) in feature_table.processor_names
}

impl<T: HasFeatures> Processor<T> {
    /// The processor with this name, or with this among its [aliases](Self::aliases).
    pub fn from_name_or_alias(name: &str) -> Option<Self> {
        Self::from_name_or_alias_in(T::MARKER, name)
    }

    /// As [`from_name_or_alias`](Self::from_name_or_alias), for a target that is known only at run time.
    pub fn from_name_or_alias_in(target: T, name: &str) -> Option<Self> {
        let FeatureTable { alias_names, alias_processors, .. } = target.feature_table();
        Self::from_name_in(target, name)
            .or_else(|| Some(Self::of(target, alias_processors[alias_names.position(name)?])))
    }

    /// Its other names, from `ProcessorAlias` defs.
    pub fn aliases(self) -> impl Iterator<Item = &'static str> + Clone {
        let aliases = self.1.feature_table().alias_processors.iter().enumerate();
        let own = aliases.filter(move |&(_, &processor)| processor == self.0);
        own.map(move |(alias, _)| self.1.feature_table().alias_names.get(alias))
    }

    /// The features that it lists, without those that they imply.
    pub fn features(self) -> impl ExactSizeIterator<Item = Feature<T>> + Clone {
        Feature::list(self.1, self.1.feature_table().processors[self.index()].features)
    }

    /// The features that only tune code for it.
    pub fn tune_features(self) -> impl ExactSizeIterator<Item = Feature<T>> + Clone {
        Feature::list(self.1, self.1.feature_table().processors[self.index()].tune_features)
    }

    /// The subtarget with its features and all that they imply.
    pub fn subtarget(self) -> Subtarget<T> {
        Subtarget::new_in(self.1, self.features())
    }
}

named_id! {
    /// An assembler predicate: a named condition on features.
    Predicate<T: HasFeatures>(u16) in feature_table.predicate_names
}

impl<T: HasFeatures> Predicate<T> {
    /// What an error message should call it: its `PredicateName`, or else its name.
    pub fn description(self) -> &'static str {
        match self.1.feature_table().predicate_descriptions.get(self.index()) {
            "" => self.name(),
            description => description,
        }
    }

    fn holds(self, features: &FeatureSet<T>) -> bool {
        evaluate::<T>(&mut self.1.feature_table().conditions.get(self.index()).iter(), features)
    }
}

named_id! {
    /// A hardware mode, such as 32 or 64 bits, on which registers and encodings may depend.
    HwMode<T: HasFeatures>(u16) in feature_table.mode_names
}

impl<T: HasFeatures> HwMode<T> {
    /// The mode that is in force when no other is.
    pub const DEFAULT: Self = Self::at(0);

    /// The first of `modes` whose condition holds, or else the default.
    fn among(modes: &[u16], features: &FeatureSet<T>) -> Self {
        let holds = |mode: &Self| {
            evaluate::<T>(
                &mut mode.1.feature_table().mode_conditions.get(mode.index()).iter(),
                features,
            )
        };
        let mode = |index| Self::of(features.target(), index);
        modes.iter().copied().map(mode).find(holds).unwrap_or(mode(0))
    }
}

/// Consumes one whole condition, which is why the folds do not stop early.
fn evaluate<T: HasFeatures>(terms: &mut slice::Iter<Condition>, on: &FeatureSet<T>) -> bool {
    match terms.next() {
        Some(&Condition::Feature(feature)) => on.contains(Feature::of(on.target(), feature)),
        Some(Condition::Not) => !evaluate::<T>(terms, on),
        Some(&Condition::AllOf(n)) => (0..n).fold(true, |all, _| all & evaluate::<T>(terms, on)),
        Some(&Condition::AnyOf(n)) => (0..n).fold(false, |any, _| any | evaluate::<T>(terms, on)),
        None => true,
    }
}

/// The predicates that must all hold for something to exist on a subtarget.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Requirements<T>(&'static [u16], T);

impl<T: HasFeatures> Requirements<T> {
    #[inline]
    pub(crate) fn of(target: T, predicates: &'static [u16]) -> Self {
        Self(predicates, target)
    }

    /// The predicates.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = Predicate<T>> + Clone {
        self.0.iter().map(move |&index| Predicate::of(self.1, index))
    }

    /// The processors that meet them.
    pub fn processors(self) -> impl Iterator<Item = Processor<T>> + Clone {
        Processor::all_in(self.1).filter(move |processor| processor.subtarget().meets(self))
    }
}

impl<T: HasFeatures> fmt::Debug for Requirements<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A set of features, closed under implication, with the predicates and modes that hold for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subtarget<T: HasFeatures> {
    features: FeatureSet<T>,
    predicates: IdSet<Predicate<T>, T::PredicateWords>,
    hw_mode: HwMode<T>,
    encoding_mode: HwMode<T>,
}

impl<T: HasFeatures> Subtarget<T> {
    /// The subtarget with these features and all that they imply.
    pub fn new(features: impl IntoIterator<Item = Feature<T>>) -> Self {
        Self::new_in(T::MARKER, features)
    }

    /// As [`new`](Self::new), for a target that is known only at run time.
    pub fn new_in(target: T, features: impl IntoIterator<Item = Feature<T>>) -> Self {
        Self::from_closure(with_implied::<T>(IdSet::of(target, []), IdSet::of(target, features)))
    }

    /// The target that it belongs to.
    #[inline(always)]
    pub fn target(&self) -> T {
        self.features.target()
    }

    /// This subtarget with `feature` on, and all that it implies.
    #[must_use]
    pub fn with(self, feature: Feature<T>) -> Self {
        Self::from_closure(with_implied::<T>(self.features, IdSet::of(feature.1, [feature])))
    }

    /// This subtarget with `feature` off, and all that imply it.
    #[must_use]
    pub fn without(mut self, feature: Feature<T>) -> Self {
        let mut lost = FeatureSet::<T>::of(feature.1, [feature]);
        while let Some(feature) = lost.pop() {
            self.features.remove(feature);
            for other in self.features.iter() {
                if other.implies().any(|implied| implied == feature) {
                    lost.insert(other);
                }
            }
        }
        Self::from_closure(self.features)
    }

    fn from_closure(features: FeatureSet<T>) -> Self {
        let (target, table) = (features.target(), features.target().feature_table());
        let predicates = Predicate::all_in(target).filter(|predicate| predicate.holds(&features));
        Self {
            features,
            predicates: IdSet::of(target, predicates),
            hw_mode: HwMode::among(table.register_modes, &features),
            encoding_mode: HwMode::among(table.encoding_modes, &features),
        }
    }

    /// The features that are on.
    pub fn features(&self) -> &FeatureSet<T> {
        &self.features
    }

    /// The hardware mode that selects its register classes, registers and their sizes.
    #[inline]
    pub fn hw_mode(&self) -> HwMode<T> {
        self.hw_mode
    }

    /// The hardware mode that selects its encodings.
    #[inline]
    pub fn encoding_mode(&self) -> HwMode<T> {
        self.encoding_mode
    }

    /// Whether `feature` is on.
    #[inline]
    pub fn has(&self, feature: Feature<T>) -> bool {
        self.features.contains(feature)
    }

    /// Whether `predicate` holds.
    #[inline]
    pub fn satisfies(&self, predicate: Predicate<T>) -> bool {
        self.predicates.contains(predicate)
    }

    /// Whether all of `requirements` hold.
    #[inline]
    pub fn meets(&self, requirements: Requirements<T>) -> bool {
        requirements.iter().all(|predicate| self.satisfies(predicate))
    }

    /// Whether all the predicates of one of the tables' lists hold.
    #[inline]
    pub(crate) fn holds(&self, predicates: &'static [u16]) -> bool {
        self.meets(Requirements::of(self.target(), predicates))
    }

    /// A bit for each of the first 64 `lists` of predicates, set if all of them hold.
    pub(crate) fn met(&self, lists: &Lists<u16>) -> u64 {
        let met = (0..lists.count().min(64)).filter(|&list| self.holds(lists.get(list)));
        met.fold(0, |bits, list| bits | 1 << list)
    }

    /// The first of `requirements` that does not hold.
    #[inline]
    pub(crate) fn first_unmet(&self, requirements: Requirements<T>) -> Option<Predicate<T>> {
        requirements.iter().find(|&predicate| !self.satisfies(predicate))
    }
}

/// `closure`, with `added` and all that those imply. It does not recurse, as chains may be long.
fn with_implied<T: HasFeatures>(
    mut closure: FeatureSet<T>,
    mut added: FeatureSet<T>,
) -> FeatureSet<T> {
    while let Some(feature) = added.pop() {
        if closure.insert(feature) {
            feature.implies().for_each(|implied| _ = added.insert(implied));
        }
    }
    closure
}

impl<T: HasFeatures> From<Processor<T>> for Subtarget<T> {
    fn from(processor: Processor<T>) -> Self {
        processor.subtarget()
    }
}

impl<T: HasFeatures> fmt::Debug for Subtarget<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Subtarget").field(&self.features).finish()
    }
}
