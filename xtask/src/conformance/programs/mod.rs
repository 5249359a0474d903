//! Whole programs: what `tdgen-mc` makes of them, against other toolchains.

pub(super) mod linked;
pub(super) mod listing;
pub(super) mod mos6502;

use super::tally::Verdict;

/// Whether two results are the same. Otherwise, it tells the first place where they are not.
fn same<T: PartialEq + std::fmt::Debug>(
    what: &str,
    words: &'static str,
    ours: &[T],
    theirs: &[T],
) -> Verdict {
    match (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at)) {
        None => Verdict::Agrees(words),
        Some(at) => Verdict::Differs(format!(
            "{what}, at {at}\nours:   {:?}\ntheirs: {:?}",
            ours.get(at),
            theirs.get(at)
        )),
    }
}
