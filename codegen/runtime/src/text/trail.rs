//! What the elements of a row have read so far.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::{HasMatcher, MatchRow, line::Places};
use crate::{
    Operand,
    tables::{ConvertStep, MAX_MATCH_OPERANDS},
};

pub(super) type Values<T> = ArrayVec<Operand<T>, MAX_MATCH_OPERANDS>;

pub(super) struct Trail<T> {
    pub(super) slots: ArrayVec<Slot, MAX_MATCH_OPERANDS>,
    /// The values that they made.
    pub(super) values: Values<T>,
    /// Whether any slot has ever been wholly in brackets. On most lines none is.
    has_seen_enclosed: bool,
    /// Likewise for slots that wait for a symbol.
    has_seen_open: bool,
}

/// How long a trail was at some time.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    slots: usize,
    values: usize,
}

/// What one element has read.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) start: usize,
    pub(super) end: usize,
    /// Where its values end.
    pub(super) values: usize,
    pub(super) shape: Shape,
    /// Whether its number is not known yet.
    pub(super) is_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Plain,
    /// It is wholly in brackets.
    Enclosed,
    /// A hook took several operands.
    Several,
}

impl Slot {
    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

impl<T: HasMatcher> Trail<T> {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            slots: ArrayVec::new(),
            values: Values::new(),
            has_seen_enclosed: false,
            has_seen_open: false,
        }
    }

    #[inline(always)]
    pub(super) fn mark(&self) -> Mark {
        Mark { slots: self.slots.len(), values: self.values.len() }
    }

    /// Forgets all that has been read since `mark`.
    #[inline(always)]
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.slots.truncate(mark.slots);
        self.values.truncate(mark.values);
    }

    /// Adds a slot that made the values since the last.
    #[inline(always)]
    pub(super) fn push(&mut self, Range { start, end }: Range<usize>, shape: Shape) {
        self.has_seen_enclosed |= shape == Shape::Enclosed;
        self.slots.push(Slot { start, end, values: self.values.len(), shape, is_open: false });
    }

    /// Notes that the last slot waits for a symbol.
    pub(super) fn leave_open(&mut self) {
        self.has_seen_open = true;
        self.slots.last_mut().into_iter().for_each(|slot| slot.is_open = true);
    }

    #[inline]
    pub(super) fn is_open(&self) -> bool {
        self.has_seen_open && self.slots.iter().any(|slot| slot.is_open)
    }

    pub(super) fn operands_made_by(&self, step: ConvertStep) -> usize {
        match step {
            ConvertStep::Slot(slot) => self.values_of(slot).len(),
            ConvertStep::RequireEqual(..) => 0,
            _ => 1,
        }
    }

    #[inline]
    pub(super) fn values_of(&self, slot: u8) -> &[Operand<T>] {
        let slot = usize::from(slot);
        let start = slot.checked_sub(1).map_or(0, |before| self.slots[before].values);
        &self.values[start..self.slots[slot].values]
    }

    /// Where the operands start that are wholly in brackets.
    #[inline]
    pub(super) fn enclosed(&self) -> Places {
        if !self.has_seen_enclosed {
            return Places::default();
        }
        let enclosed = self.slots.iter().filter(|slot| slot.shape == Shape::Enclosed);
        enclosed.fold(Places::default(), |places, slot| places.with(slot.start))
    }

    /// The slot that became operand `index` of the instruction of `row`, or what that is tied to.
    pub(super) fn source_of(&self, row: MatchRow<T>, index: usize) -> Option<Slot> {
        let slots = row.converter().steps().iter().flat_map(|&step| {
            let slot = if let ConvertStep::Slot(slot) = step { Some(slot) } else { None };
            core::iter::repeat_n(slot, self.operands_made_by(step))
        });
        let tied_to = row.opcode().descriptor().operand(index)?.tied_to();
        let slot_of = |index| slots.clone().nth(index).flatten();
        Some(self.slots[usize::from(slot_of(index).or_else(|| slot_of(tied_to?))?)])
    }
}
