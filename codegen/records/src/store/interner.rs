//! The hash index behind every kind of interning.

use std::hash::{BuildHasher, Hash};

use index_vec::Idx;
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

    /// No other id has the same digest, since each step can be undone.
    #[inline]
    pub(crate) fn of_id(id: impl Idx) -> Digest {
        Digest((id.index() as u32).wrapping_mul(0x9e37_79b9).rotate_left(16))
    }
}

/// Finds ids by content that is stored elsewhere.
///
/// Interning waits on memory more than on anything else. So this is a plain table with linear
/// probing, where a search reads one cache line rather than `HashMap`'s two. It keeps each digest
/// beside its id, so that neither a near miss nor growth reads the content.
#[derive(Clone, Debug)]
pub(crate) struct Interner<I> {
    /// Their number is a power of two, and some are always free.
    slots: Vec<Option<(Digest, I)>>,
    len: usize,
}

impl<I: Copy> Default for Interner<I> {
    fn default() -> Self {
        Interner { slots: vec![None; 8], len: 0 }
    }
}

impl<I: Copy> Interner<I> {
    /// What an entry takes, at the table's usual load.
    pub(crate) const ENTRY_BYTES: usize = 2 * size_of::<(Digest, I)>();

    /// The first slot on the way of `digest` that is free, or whose id `is_it`.
    #[inline(always)]
    fn probe(&self, digest: Digest, is_it: impl Fn(I) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut index = digest.0 as usize & mask;
        while self.slots[index].is_some_and(|(other, id)| other != digest || !is_it(id)) {
            index = (index + 1) & mask;
        }
        index
    }

    #[inline(always)]
    pub(crate) fn find(&self, digest: Digest, is_it: impl Fn(I) -> bool) -> Option<I> {
        self.slots[self.probe(digest, is_it)].map(|(_, id)| id)
    }

    /// Adds an id whose content is new.
    #[inline]
    pub(crate) fn insert(&mut self, digest: Digest, id: I) {
        self.len += 1;
        if self.len > self.slots.len() / 8 * 5 {
            self.grow();
        }
        self.place(digest, id);
    }

    /// Takes out the id that `is_it`, if it is there.
    pub(crate) fn remove(&mut self, digest: Digest, is_it: impl Fn(I) -> bool) {
        let (mask, mut index) = (self.slots.len() - 1, self.probe(digest, is_it));
        if self.slots[index].take().is_none() {
            return;
        }
        self.len -= 1;
        // The gap would hide the ids that were placed beyond it.
        while let Some((digest, id)) = self.slots[(index + 1) & mask].take() {
            self.place(digest, id);
            index += 1;
        }
    }

    #[inline(always)]
    fn place(&mut self, digest: Digest, id: I) {
        let free = self.probe(digest, |_| false);
        self.slots[free] = Some((digest, id));
    }

    /// In place, since fresh memory is dear.
    #[cold]
    fn grow(&mut self) {
        let old = self.slots.len();
        self.slots.resize(2 * old, None);
        // An id that had wrapped around is first moved past the old end, and then has to move again.
        for index in 0..2 * old {
            match self.slots[index].take() {
                Some((digest, id)) => self.place(digest, id),
                None if index >= old => break,
                None => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_all_that_it_was_given_however_digests_collide() {
        for seed in 0..2_000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut interner, mut digests) = (Interner::default(), Vec::new());
            for id in 0..100 {
                // Near the ends of the table, where runs wrap around.
                digests
                    .push(Digest((random.u32(..16) << (seed % 6)).wrapping_sub(random.u32(..6))));
                interner.insert(digests[id], id);
                for (id, &digest) in digests.iter().enumerate().skip(random.usize(..=id)) {
                    assert_eq!(interner.find(digest, |other| other == id), Some(id), "{seed}");
                }
            }
            for id in (0..100).step_by(3) {
                interner.remove(digests[id], |other| other == id);
            }
            for (id, &digest) in digests.iter().enumerate() {
                assert_eq!(
                    interner.find(digest, |other| other == id).is_some(),
                    id % 3 != 0,
                    "{seed}"
                );
            }
        }
    }
}
