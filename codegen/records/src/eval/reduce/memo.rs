//! Remembering results.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::store::ValueId;

/// A cache in which a new result simply displaces an old one, so it never grows or needs clearing.
/// By default it is small enough to stay in the processor's cache.
pub(super) struct Memo<K, V = ValueId, const SLOTS: usize = 2048>(Box<[Option<(K, V)>; SLOTS]>);

impl<K: Copy, V: Copy, const SLOTS: usize> Default for Memo<K, V, SLOTS> {
    fn default() -> Self {
        Memo(Box::new([None; SLOTS]))
    }
}

impl<K: Copy + Eq + Hash, V: Copy, const SLOTS: usize> Memo<K, V, SLOTS> {
    #[inline(always)]
    fn slot(key: K) -> usize {
        FxBuildHasher.hash_one(key) as usize % SLOTS
    }

    #[inline(always)]
    pub(super) fn get(&self, key: K) -> Option<V> {
        self.0[Self::slot(key)].filter(|&(other, _)| other == key).map(|(_, result)| result)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, key: K, result: V) {
        self.0[Self::slot(key)] = Some((key, result));
    }
}

/// Stands for one set of circumstances, under which a value always gives the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::eval) struct Stamp(u32);

impl Stamp {
    /// The same bindings, in an arm that may be `postponing` its work.
    #[inline]
    pub(super) fn in_arm(self, postponing: bool) -> Stamp {
        Stamp(self.0 | u32::from(postponing))
    }

    /// Moves on to a stamp that has not been used. The limit on work keeps them from running out.
    #[inline]
    pub(super) fn advance(&mut self) -> Stamp {
        self.0 += 2;
        *self
    }
}
