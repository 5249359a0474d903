//! How far a row has got through a line's operands.

use arrayvec::ArrayVec;

use crate::{Operand, tables::MAX_MATCH_OPERANDS};

pub(super) type Values<T> = ArrayVec<Operand<T>, MAX_MATCH_OPERANDS>;

pub(super) struct Progress<T> {
    /// How many classes have matched.
    pub(super) matched: usize,
    /// Where each of those began, and then where the next one does.
    slots: [Slot; MAX_MATCH_OPERANDS + 1],
    /// The values that they made.
    pub(super) values: Values<T>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    operand: u16,
    value: u16,
}

impl<T> Progress<T> {
    #[inline]
    pub(super) fn new() -> Self {
        Self { matched: 0, slots: [Slot::default(); MAX_MATCH_OPERANDS + 1], values: Values::new() }
    }

    /// Forgets all but the first `matched` classes.
    #[inline]
    pub(super) fn rewind(&mut self, matched: usize) {
        self.matched = matched;
        self.values.truncate(self.slots[matched].value.into());
    }

    /// Counts one more class, which ended before the parsed operand at `next`.
    #[inline]
    pub(super) fn finish_class(&mut self, next: usize) {
        self.matched += 1;
        self.slots[self.matched] = Slot { operand: next as u16, value: self.values.len() as u16 };
    }

    /// The position of the parsed operand at which the class at `slot` was tried.
    #[inline]
    pub(super) fn position_of(&self, slot: usize) -> usize {
        self.slots[slot].operand.into()
    }

    #[inline]
    pub(super) fn values_of(&self, slot: u8) -> &[Operand<T>] {
        let start = |slot: usize| usize::from(self.slots[slot].value);
        &self.values[start(slot.into())..start(usize::from(slot) + 1)]
    }
}
