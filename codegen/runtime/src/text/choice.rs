//! Chooses among the rows that match a line.

use super::{
    Candidates, HasMatcher, MatchRow,
    line::Places,
    search::Visitor,
    trail::{Slot, Trail},
};
use crate::{EncodeError, Instruction};

/// Makes the caller's result of an instruction, and tells how many bytes that takes.
pub(super) trait Finish<T: HasMatcher, R>:
    Fn(MatchRow<T>, &Instruction<T>) -> Result<(usize, R), EncodeError<T>>
{
}

impl<T: HasMatcher, R, F> Finish<T, R> for F where
    F: Fn(MatchRow<T>, &Instruction<T>) -> Result<(usize, R), EncodeError<T>>
{
}

/// The least wins. Brackets are tokens rather than part of an operand, where both would do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    enclosed: u32,
    size: usize,
    breadth: u32,
    row: u32,
}

impl Rank {
    #[inline]
    pub(super) fn of<T: HasMatcher>(row: MatchRow<T>, enclosed: Places) -> Self {
        let (size, breadth) = (row.form().size.into(), row.form().breadth);
        Self { enclosed: enclosed.count(), size, breadth, row: *row.number() }
    }
}

/// A row that matches, and whose instruction cannot be encoded.
pub(super) struct Refusal<T: HasMatcher> {
    rank: Rank,
    pub(super) error: EncodeError<T>,
    /// What became the operand that is to blame.
    pub(super) source: Option<Slot>,
}

pub(super) struct Choice<'a, T: HasMatcher, F, R> {
    finish: &'a F,
    best: Option<(Rank, R)>,
    /// The rows that wait for a symbol. They count only if no other matches.
    open: Option<&'a mut Candidates<T>>,
    /// The operands that the best row takes wholly in brackets.
    enclosed: Places,
    /// That of the row that takes the most values, since its limits are the real ones.
    refusal: Option<Refusal<T>>,
    /// A hook without which a row could not be judged, so that no choice is certain.
    missing_hook: Option<&'static str>,
}

impl<'a, T: HasMatcher, F: Finish<T, R>, R> Choice<'a, T, F, R> {
    #[inline]
    pub(super) fn new(finish: &'a F, mut open: Option<&'a mut Candidates<T>>) -> Self {
        open.iter_mut().for_each(|open| open.clear());
        Self {
            finish,
            best: None,
            open,
            enclosed: Places::default(),
            refusal: None,
            missing_hook: None,
        }
    }

    #[inline]
    pub(super) fn is_made(&self) -> bool {
        self.best.is_some() || self.open.as_ref().is_some_and(|open| !open.is_empty())
    }

    /// The operands that the chosen rows take wholly in brackets.
    #[inline]
    pub(super) fn enclosed(&self) -> Places {
        match (&self.best, &self.open) {
            (None, Some(open)) => open.enclosed(),
            _ => self.enclosed,
        }
    }

    /// `None` if the choice waits for a symbol.
    #[inline]
    pub(super) fn outcome(self) -> Result<Option<R>, Option<Refusal<T>>> {
        if let Some(hook) = self.missing_hook {
            return Err(Some(Refusal {
                rank: Rank::default(),
                error: EncodeError::NeedsHook(hook),
                source: None,
            }));
        }
        if self.is_made() { Ok(self.best.map(|(_, result)| result)) } else { Err(self.refusal) }
    }

    #[inline]
    fn is_best(&self, rank: Rank) -> bool {
        self.best.as_ref().is_none_or(|(best, _)| rank < *best)
    }

    #[cold]
    fn refuse(&mut self, row: MatchRow<T>, rank: Rank, error: EncodeError<T>, trail: &Trail<T>) {
        let order = |rank: Rank| (rank.enclosed, u32::MAX - rank.breadth, rank.row);
        if self.refusal.as_ref().is_none_or(|other| order(rank) < order(other.rank)) {
            let source = match error {
                EncodeError::Operand { index, .. } => trail.source_of(row, index),
                _ => None,
            };
            self.refusal = Some(Refusal { rank, error, source });
        }
    }
}

impl<T: HasMatcher, F: Finish<T, R>, R> Visitor<T> for Choice<'_, T, F, R> {
    #[inline]
    fn wants(&self, row: MatchRow<T>, trail: &Trail<T>) -> bool {
        self.best.is_none() || !trail.is_open() && self.is_best(Rank::of(row, trail.enclosed()))
    }

    fn lacks(&mut self, name: &'static str) {
        self.missing_hook.get_or_insert(name);
    }

    #[inline]
    fn matched(
        &mut self,
        row: MatchRow<T>,
        instruction: &Instruction<T>,
        trail: &Trail<T>,
    ) -> bool {
        if trail.is_open() {
            return self
                .open
                .as_mut()
                .is_some_and(|open| open.add(row, *instruction, trail).is_some());
        }
        let enclosed = trail.enclosed();
        let rank = Rank::of(row, enclosed);
        match (self.finish)(row, instruction) {
            Ok((size, result)) => {
                if self.is_best(Rank { size, ..rank }) {
                    (self.best, self.enclosed) = (Some((Rank { size, ..rank }, result)), enclosed);
                }
                return size != usize::MAX;
            }
            Err(EncodeError::NeedsHook(hook)) => self.lacks(hook),
            Err(error) => self.refuse(row, rank, error, trail),
        }
        false
    }
}
