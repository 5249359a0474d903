//! Suggestions for misspelt names.

/// The candidate that `name` most likely stands for, if any is close enough to be worth naming.
///
/// Ties go to the first in alphabetical order, so the order of `candidates` does not matter.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing costs the product of the lengths, and no one mistypes a longer name.
    const LONGEST: usize = 200;

    let tolerance = (name.len() / 3).min(3);
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|other| other.len() <= LONGEST && other.len().abs_diff(name.len()) <= tolerance)
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, other)| other)
}
