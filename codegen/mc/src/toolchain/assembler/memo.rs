//! What statements have come to before. Compilers write the same few again and again.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use tdgen_runtime::{Candidate, HasMatcher, Reach};

use super::names::TEMPORARY_PREFIX;

const KEY_BYTES: usize = 32;

const MASKS: &[u8] = [[u8::MAX; KEY_BYTES], [0; KEY_BYTES]].as_flattened();

/// After so many statements it starts again, so that it stays in the processor's cache.
const MAX_ENTRIES: usize = 14_000;

pub(super) type Memo = FxHashMap<Key, Meaning>;

/// A short line or statement. One that ends in a temporary label stands for all that differ only in its letters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key([u64; KEY_BYTES / 8]);

#[derive(Clone)]
pub(super) enum Meaning {
    Bytes(ArrayVec<u8, 8>),
    /// What it may be, among the candidates of the memo's owner.
    Open(Range<u32>),
}

pub(super) fn is_full(memo: &Memo) -> bool {
    memo.len() > MAX_ENTRIES
}

/// The span of the temporary label that is all of the last operand.
#[inline]
pub(super) fn last_label(statement: &str) -> Option<Range<usize>> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let start = statement.bytes().rposition(|byte| !is_in_name(&byte))?;
    let (before, label) = statement.split_at_checked(start)?;
    (label.starts_with(TEMPORARY_PREFIX) && before.ends_with([' ', '\t', ',']))
        .then_some(start..statement.len())
}

/// Whether the text at `label` is a distance in each candidate. Any symbol is read there alike.
pub(super) fn is_distance<T: HasMatcher>(
    label: &Range<usize>,
    candidates: &[Candidate<T>],
) -> bool {
    candidates.iter().all(|candidate| {
        let reach =
            |operand| Some(candidate.instruction.opcode().descriptor().operand(operand)?.reach());
        candidate.holes().iter().any(|hole| {
            hole.span == *label && matches!(reach(hole.operand), Some(Reach::Distance(_)))
        })
    })
}

impl Key {
    /// The key of the first `length` bytes of `text`.
    #[inline]
    pub(super) fn of(text: &[u8], length: usize) -> Option<Self> {
        Self::new(text, length, u8::try_from(length).ok()?)
    }

    /// The key of the statement that `text` starts with, and that `label` ends.
    #[inline]
    pub(super) fn with_label(text: &[u8], label: &Range<usize>) -> Option<Self> {
        // No other key has so large a tag.
        Self::new(text, label.start, u8::try_from(KEY_BYTES + label.end).ok()?)
    }

    /// Reading whole words and masking them is several times as fast as copying `kept` bytes.
    #[inline]
    fn new(text: &[u8], kept: usize, tag: u8) -> Option<Self> {
        let (words, _) = text.first_chunk::<KEY_BYTES>().filter(|_| kept < KEY_BYTES)?.as_chunks();
        let (masks, _) = MASKS[KEY_BYTES - kept..].as_chunks();
        let mut key = Self(std::array::from_fn(|at| {
            u64::from_le_bytes(words[at]) & u64::from_le_bytes(masks[at])
        }));
        let [.., last] = &mut key.0;
        *last |= u64::from(tag) << 56;
        Some(key)
    }
}

impl Hash for Key {
    #[inline]
    fn hash<S: Hasher>(&self, state: &mut S) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}
