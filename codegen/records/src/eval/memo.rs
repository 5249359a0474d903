//! Remembering results.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::store::ValueId;

/// A cache in which a new result simply displaces an old one, so it never grows or needs clearing.
/// By default it is small enough to stay in the processor's cache.
pub(super) struct Memo<K, const SLOTS: usize = 2048>(Box<[Option<(K, ValueId)>; SLOTS]>);

impl<K: Copy, const SLOTS: usize> Default for Memo<K, SLOTS> {
    fn default() -> Self {
        Memo(Box::new([None; SLOTS]))
    }
}

impl<K: Copy + Eq + Hash, const SLOTS: usize> Memo<K, SLOTS> {
    #[inline(always)]
    fn slot(key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize % SLOTS
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<ValueId> {
        self.0[Self::slot(key)].filter(|&(other, _)| other == key).map(|(_, result)| result)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: K, result: ValueId) {
        self.0[Self::slot(key)] = Some((key, result));
    }
}

/// Stands for one set of circumstances, under which a value always gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stamp(u32);

impl Stamp {
    /// The same bindings, inside the arguments of a class.
    pub(super) fn in_arguments(self) -> Stamp {
        Stamp(self.0 | 1)
    }

    /// Moves on to a stamp that has not been used. The limit on work keeps them from running out.
    #[inline]
    pub(super) fn advance(&mut self) -> Stamp {
        self.0 += 2;
        *self
    }
}
