//! Many short sequences in one vector.

/// Consecutive items in a shared vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slice {
    start: u32,
    len: u32,
}

impl Slice {
    #[inline]
    pub(crate) fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Slice {
        let start = pool.len() as u32;
        pool.extend_from_slice(items);
        Slice { start, len: items.len() as u32 }
    }

    /// Moves its items down to `end`, and `end` past them.
    pub(crate) fn move_down<T: Copy>(&mut self, pool: &mut [T], end: &mut usize) {
        pool.copy_within(self.start as usize..(self.start + self.len) as usize, *end);
        self.start = *end as u32;
        *end += self.len();
    }

    #[inline]
    pub(crate) fn of<T>(self, pool: &[T]) -> &[T] {
        &pool[self.start as usize..][..self.len as usize]
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }
}
