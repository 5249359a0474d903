//! The table of features, processors and predicates.

use super::{Lists, Names, Strings};

/// A target's features, processors and assembler predicates.
#[derive(Debug, Default)]
pub struct FeatureTable {
    /// The features' def names.
    pub feature_names: Names,
    /// The features' names on a command line.
    pub feature_keys: Names,
    /// The features' descriptions.
    pub feature_descriptions: Strings,
    /// For each feature, those that it implies directly.
    pub implications: Lists<u16>,
    /// The processors' names.
    pub processor_names: Names,
    /// The processors' other names.
    pub alias_names: Names,
    /// The processor that each of those names.
    pub alias_processors: &'static [u16],
    /// A row for each processor.
    pub processors: &'static [ProcessorRow],
    /// The lists of features that the processors have.
    pub feature_lists: Lists<u16>,
    /// The predicates' def names.
    pub predicate_names: Names,
    /// The predicates' descriptions.
    pub predicate_descriptions: Strings,
    /// Each predicate's condition, in prefix order.
    pub conditions: Lists<Condition>,
    /// The hardware modes' names, the default first.
    pub mode_names: Names,
    /// Each mode's condition, in prefix order. A mode that is never tested has none.
    pub mode_conditions: Lists<Condition>,
    /// The modes that can select registers in place of the default, in the order of testing.
    pub register_modes: &'static [u16],
    /// The same for encodings.
    pub encoding_modes: &'static [u16],
}

/// A processor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ProcessorRow {
    /// The list of its features.
    pub features: u16,
    /// The list of the features that only tune code for it.
    pub tune_features: u16,
}

/// A term of a condition on features.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// This feature is on.
    Feature(u16),
    /// The next condition does not hold.
    Not,
    /// Each of the next so many conditions holds.
    AllOf(u16),
    /// One of the next so many conditions holds.
    AnyOf(u16),
}
