//! Finds the mnemonic that an unknown one was meant to be.

use core::{array, cell::LazyCell};

use arrayvec::ArrayVec;

use super::{HasMatcher, Mnemonic};

/// The longest mnemonic that is suggested for a misspelling.
const MAX_MNEMONIC: usize = 63;

/// How many of its words a suggestion is held to.
const MAX_WORDS: usize = 8;

/// What stands between the words of a mnemonic.
const JOINERS: [char; 2] = ['_', '.'];

/// The nearest mnemonic that `is_available`: `name` with a suffix, or else with a slip mended.
pub(super) fn nearest<T: HasMatcher>(
    name: &str,
    is_available: impl Fn(Mnemonic<T>) -> bool,
) -> Option<Mnemonic<T>> {
    let most = (name.len() / 4).max(1);
    let near = Mnemonic::all().filter_map(|known| {
        let text = known.name();
        let distance = if extends(text, name) { 0 } else { edit_distance(name, text, most)? };
        Some((distance, text.len(), known))
    });
    let sound = LazyCell::new(|| sound_words::<T>(name));
    let likely = near.filter(|&(.., known)| {
        is_available(known) && sound.iter().all(|word| keeps(known.name(), word))
    });
    likely.min().map(|(.., known)| known)
}

fn extends(known: &str, name: &str) -> bool {
    let halves = known.split_at_checked(name.len());
    halves.is_some_and(|(start, end)| start.eq_ignore_ascii_case(name) && end.starts_with(JOINERS))
}

/// A word that some mnemonic has is no slip: `v_add_f32` is not a misspelling of `ds_add_f32`, but
/// an instruction that is not defined.
fn sound_words<T: HasMatcher>(name: &str) -> ArrayVec<&str, MAX_WORDS> {
    let is_sound = |word: &&str| Mnemonic::<T>::all().any(|known| has_word(known.name(), word));
    name.split(JOINERS).take(MAX_WORDS).filter(is_sound).collect()
}

/// A long word may still lack a letter, as `min` does for `smin`.
fn keeps(candidate: &str, word: &str) -> bool {
    has_word(candidate, word) || word.len() > 2 && candidate.contains(word)
}

fn has_word(mnemonic: &str, word: &str) -> bool {
    let mut words = mnemonic.as_bytes().split(|&byte| JOINERS.contains(&byte.into()));
    words.any(|other| other.eq_ignore_ascii_case(word.as_bytes()))
}

/// How many bytes must be added, dropped or changed to make `from` into `to`, if at most `most`.
fn edit_distance(from: &str, to: &str, most: usize) -> Option<usize> {
    if to.len() > MAX_MNEMONIC || from.len().abs_diff(to.len()) > most {
        return None;
    }
    // `row[n]` is the distance from what has been read of `from` to the first `n` bytes of `to`.
    let row = &mut array::from_fn::<_, { MAX_MNEMONIC + 1 }, _>(|n| n)[..=to.len()];
    for byte in from.bytes().map(|byte| byte.to_ascii_lowercase()) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (n, other) in to.bytes().enumerate() {
            let changed = diagonal + usize::from(byte != other);
            diagonal = row[n + 1];
            row[n + 1] = changed.min(row[n].min(diagonal) + 1);
        }
        row.iter().find(|&&distance| distance <= most)?;
    }
    row.last().copied().filter(|&distance| distance <= most)
}
