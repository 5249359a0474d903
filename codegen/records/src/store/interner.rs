//! The hash index behind every kind of interning.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// The part of a hash that an [`Interner`] keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest(u32);

impl Digest {
    #[inline]
    pub(crate) fn of(key: impl Hash) -> Digest {
        let hash = FxBuildHasher.hash_one(key);
        Digest((hash ^ (hash >> 32)) as u32)
    }

    /// The table takes its bucket from the low bits and its tag from the high ones.
    #[inline]
    fn widen(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// Finds ids by content that is stored elsewhere.
///
/// It keeps each digest beside its id, so that neither a near miss nor growth reads the content.
#[derive(Debug)]
pub(crate) struct Interner<I>(HashTable<(Digest, I)>);

impl<I> Default for Interner<I> {
    fn default() -> Self {
        Self(HashTable::new())
    }
}

impl<I: Copy> Interner<I> {
    /// What an entry takes, at the table's usual load.
    pub(crate) const ENTRY_BYTES: usize = 2 * size_of::<(Digest, I)>();

    #[inline(always)]
    pub(crate) fn find(&self, digest: Digest, is_it: impl Fn(I) -> bool) -> Option<I> {
        // `HashTable::find` would call `is_it` through a pointer.
        for &(other, id) in self.0.iter_hash(digest.widen()) {
            if other == digest && is_it(id) {
                return Some(id);
            }
        }
        None
    }

    #[inline]
    pub(crate) fn insert(&mut self, digest: Digest, id: I) {
        self.0.insert_unique(digest.widen(), (digest, id), |(digest, _)| digest.widen());
    }
}
