//! The table of features, processors and predicates.

use super::{Lists, Names, Strings};

/// A target's features, processors and assembler predicates.
#[derive(Debug)]
pub struct FeatureTable {
    /// The features' def names.
    pub feature_names: Names,
    /// The features' names on a command line.
    pub feature_keys: Names,
    /// The features' descriptions.
    pub feature_descriptions: Strings,
    /// A row for each feature.
    pub features: &'static [FeatureRow],
    /// The processors' names.
    pub processor_names: Names,
    /// A row for each processor.
    pub processors: &'static [ProcessorRow],
    /// The lists of features that the rows name.
    pub feature_lists: Lists<u16>,
    /// The predicates' def names.
    pub predicate_names: Names,
    /// Each predicate's condition, in prefix order.
    pub conditions: Lists<Condition>,
    /// Lists of predicates that must all hold. Other tables index this one.
    pub requirements: Lists<u16>,
}

/// A subtarget feature.
#[derive(Debug)]
pub struct FeatureRow {
    /// The list of features that it implies directly.
    pub implies: u32,
}

/// A processor.
#[derive(Debug)]
pub struct ProcessorRow {
    /// The list of its features.
    pub features: u32,
    /// The list of the features that only tune code for it.
    pub tune_features: u32,
}

/// A term of a condition on features.
#[derive(Clone, Copy, Debug)]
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
