//! Reads and writes runs of an instruction's bits.

use crate::tables::{Segment, SwitchRow};

impl<M: Into<u64>> Segment<M> {
    #[inline(always)]
    pub(super) fn read(self, words: &[u64]) -> u64 {
        words[usize::from(self.word)].rotate_right(self.rotation.into()) & self.mask.into()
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
    pub(super) fn pick<E: Copy>(&self, table: &[E], choice: usize) -> E {
        table[self.choices as usize + choice]
    }
}
