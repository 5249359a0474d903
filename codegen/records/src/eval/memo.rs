//! Remembering results within one substitution.

use crate::store::ValueId;

/// Few enough to stay in the processor's cache.
const SLOT_BITS: u32 = 11;

/// Stands for one set of circumstances, under which a value always gives the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(u32);

impl Stamp {
    /// The same bindings, inside the arguments of a class.
    pub(super) fn in_arguments(self) -> Stamp {
        Stamp(self.0 | 1)
    }
}

#[derive(Clone, Copy)]
struct Slot {
    stamp: Stamp,
    value: ValueId,
    result: ValueId,
}

/// A cache in which a new result simply displaces an old one, and which never needs clearing.
pub(super) struct Memo {
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    latest: Stamp,
}

impl Default for Memo {
    fn default() -> Self {
        let empty = Slot { stamp: Stamp(0), value: ValueId::UNSET, result: ValueId::UNSET };
        Memo { slots: Box::new([empty; 1 << SLOT_BITS]), latest: Stamp(0) }
    }
}

impl Memo {
    /// The limit on work keeps stamps from running out.
    #[inline]
    pub(super) fn fresh_stamp(&mut self) -> Stamp {
        self.latest.0 += 2;
        self.latest
    }

    #[inline]
    pub(super) fn get(&self, stamp: Stamp, value: ValueId) -> Option<ValueId> {
        let slot = self.slots[value.scatter(SLOT_BITS)];
        (slot.stamp == stamp && slot.value == value).then_some(slot.result)
    }

    #[inline]
    pub(super) fn set(&mut self, stamp: Stamp, value: ValueId, result: ValueId) {
        self.slots[value.scatter(SLOT_BITS)] = Slot { stamp, value, result };
    }
}
