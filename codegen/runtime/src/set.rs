//! Sets of ids, one bit each.

use core::fmt;

use crate::{Id, Target, tables::Array};

/// A set of ids, held in the words `W`, which the target makes just wide enough.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IdSet<I: Id, W> {
    words: W,
    target: I::Target,
}

impl<I: Id, W: Array<u64>> IdSet<I, W> {
    /// The empty set.
    pub fn new() -> Self {
        Self::of(I::Target::MARKER, [])
    }

    pub(crate) fn of(target: I::Target, ids: impl IntoIterator<Item = I>) -> Self {
        let mut set = Self { words: W::filled(0), target };
        for id in ids {
            set.insert(id);
        }
        set
    }

    #[inline(always)]
    pub(crate) fn target(&self) -> I::Target {
        self.target
    }

    /// Whether `id` is a member.
    #[inline]
    pub fn contains(&self, id: I) -> bool {
        let (word, bit) = locate(id);
        self.words.as_ref()[word] & bit != 0
    }

    /// Adds `id`, and tells whether it was new.
    pub fn insert(&mut self, id: I) -> bool {
        let is_new = !self.contains(id);
        let (word, bit) = locate(id);
        self.words.as_mut()[word] |= bit;
        is_new
    }

    /// Removes `id`, and tells whether it was a member.
    pub fn remove(&mut self, id: I) -> bool {
        let was_member = self.contains(id);
        let (word, bit) = locate(id);
        self.words.as_mut()[word] &= !bit;
        was_member
    }

    /// Removes the first member, and returns it.
    pub(crate) fn pop(&mut self) -> Option<I> {
        let (position, word) =
            self.words.as_mut().iter_mut().enumerate().find(|(_, w)| **w != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        I::from_index_in(self.target, 64 * position + bit)
    }

    /// The members, in the table's order.
    pub fn iter(&self) -> impl Iterator<Item = I> + Clone + use<I, W> {
        let set = *self;
        (0..)
            .map_while(move |index| I::from_index_in(set.target, index))
            .filter(move |&id| set.contains(id))
    }
}

fn locate(id: impl Id) -> (usize, u64) {
    (id.index() / 64, 1 << (id.index() % 64))
}

impl<I: Id, W: Array<u64>> Default for IdSet<I, W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: Id, W: Array<u64>> FromIterator<I> for IdSet<I, W> {
    fn from_iter<Ids: IntoIterator<Item = I>>(ids: Ids) -> Self {
        Self::of(I::Target::MARKER, ids)
    }
}

impl<I: Id + fmt::Debug, W: Array<u64>> fmt::Debug for IdSet<I, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
