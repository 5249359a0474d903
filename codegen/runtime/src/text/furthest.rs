//! Finds where the most successful rows stop, and what they would take there.

use super::{
    Expected, HasMatcher, MatchRow,
    input::Miss,
    search::{Stop, Visitor},
    trail::Trail,
};
use crate::Instruction;

pub(super) struct Furthest<T: HasMatcher> {
    /// The first row that matches after all, with its instruction.
    pub(super) matched: Option<(MatchRow<T>, Instruction<T>)>,
    pub(super) stop: Option<(usize, Stop<T>)>,
    /// Every element that would have done there.
    pub(super) expected: Expected<T>,
    /// Every element that would have done there, but for the gap before it.
    pub(super) after_gap: Expected<T>,
}

impl<T: HasMatcher> Furthest<T> {
    pub(super) fn new() -> Self {
        Self { matched: None, stop: None, expected: Expected::new(), after_gap: Expected::new() }
    }

    /// Whether some row gets past `position`.
    pub(super) fn passes(&self, position: usize) -> bool {
        self.matched.is_some() || self.stop.is_some_and(|(at, stop)| reach(at, stop).0 > position)
    }
}

impl<T: HasMatcher> Visitor<T> for Furthest<T> {
    fn matched(&mut self, row: MatchRow<T>, instruction: &Instruction<T>, _: &Trail<T>) -> bool {
        self.matched.get_or_insert((row, *instruction));
        true
    }

    fn stopped(&mut self, at: usize, stop: Stop<T>) {
        let best = self.stop.map(|(at, stop)| reach(at, stop));
        if best < Some(reach(at, stop)) {
            *self = Self { matched: self.matched, stop: Some((at, stop)), ..Self::new() };
        } else if best > Some(reach(at, stop)) {
            return;
        }
        match stop {
            Stop::Missed(element, _) => self.expected.add(element),
            Stop::Gap(_, Some(element)) => self.after_gap.add(element),
            _ => {}
        }
        // A missing gap is to blame only if nothing else could stand there.
        if matches!(
            (self.stop, stop),
            (Some((_, Stop::Excess)), Stop::Gap(..))
                | (Some((_, Stop::Excess | Stop::Gap(..))), Stop::Missed(..))
        ) {
            self.stop = Some((at, stop));
        }
    }
}

/// How far rows got: the position, and how well they knew what is there. Of those that refuse its
/// value, the one that takes the most tells the real limits.
fn reach<T: HasMatcher>(at: usize, stop: Stop<T>) -> (usize, u8, u64) {
    match stop {
        Stop::Gap(..) | Stop::Excess | Stop::Missed(_, Miss::Kind) => (at, 0, 0),
        Stop::Missed(element, Miss::Value(_)) => {
            let notation = element.notation().filter(|notation| notation.min <= notation.max);
            (at, 1, notation.map_or(0, |notation| notation.max.abs_diff(notation.min)))
        }
        Stop::Missed(_, Miss::Malformed(_)) => (at, 2, 0),
        Stop::Refused => (usize::MAX, 0, 0),
        Stop::Unequal { .. } => (usize::MAX, 1, 0),
    }
}
