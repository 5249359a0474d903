//! Reads and writes runs of an instruction's bits.

use crate::tables::{Segment, SwitchRow};

impl<M: Copy + Into<u64>> Segment<M> {
    #[inline(always)]
    pub(super) fn read(&self, words: &[u64]) -> u64 {
        // With a constant length, the remainder costs less than a check of the bounds.
        words[usize::from(self.word) % words.len()].rotate_right(self.rotation.into())
            & self.mask.into()
    }
}

impl Segment {
    #[inline(always)]
    pub(super) fn write(self, words: &mut [u64], value: u64) {
        let word = &mut words[usize::from(self.word)];
        let wrong = (word.rotate_right(self.rotation.into()) ^ value) & self.mask;
        *word ^= wrong.rotate_left(self.rotation.into());
    }
}

impl SwitchRow {
    /// The number that its bits make.
    #[inline(always)]
    pub(super) fn read(&self, words: &[u64]) -> usize {
        self.runs.iter().fold(0, |choice, run| choice | run.read(words)) as usize
    }

    /// The entry of `table` for the number `choice`.
    #[inline(always)]
    pub(super) fn pick<E>(&self, table: &'static [E], choice: usize) -> &'static E {
        &table[self.choices as usize + choice]
    }
}
