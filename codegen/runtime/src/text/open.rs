//! Lines of a whole program, whose numbers may not be known yet.

use core::ops::{Range, RangeInclusive};

use arrayvec::ArrayVec;

use super::{
    AsmError, HasMatcher, MatchRow, MatchWith, Matcher, Scope, Terms,
    choice::Rank,
    error::Fault,
    expression::{Precedence, Reader, Stop},
    line::{Line, Places},
    trail::Trail,
};
use crate::{
    EncodeError, Instruction, Operand, Register,
    tables::{ConvertStep, Reference},
};

/// How many instructions one line may be, and how many unknown operands one of them may have.
const MAX_CANDIDATES: usize = 8;
const MAX_HOLES: usize = 4;

/// An operand whose number is not known yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hole {
    /// Its position in the instruction.
    pub operand: usize,
    /// Where its expression is in the line.
    pub span: Range<usize>,
    /// The numbers that its row allows.
    pub range: RangeInclusive<i64>,
}

/// An instruction that a line may be, if its numbers turn out to fit.
#[derive(Clone, Debug)]
pub struct Candidate<T: HasMatcher> {
    /// The instruction. Those numbers are unset.
    pub instruction: Instruction<T>,
    holes: ArrayVec<Hole, MAX_HOLES>,
    rank: Rank,
    enclosed: Places,
}

impl<T: HasMatcher> Candidate<T> {
    /// The operands that are unset.
    pub fn holes(&self) -> &[Hole] {
        &self.holes
    }
}

/// The instructions that a line may be, the best first. It dereferences to a slice of them.
#[derive(Clone, Debug)]
pub struct Candidates<T: HasMatcher>(ArrayVec<Candidate<T>, MAX_CANDIDATES>);

impl<T: HasMatcher> Default for Candidates<T> {
    fn default() -> Self {
        Self(ArrayVec::new())
    }
}

impl<T: HasMatcher> core::ops::Deref for Candidates<T> {
    type Target = [Candidate<T>];

    fn deref(&self) -> &[Candidate<T>] {
        &self.0
    }
}

/// The value under which a trail keeps an expression that is not known yet: its place in the line.
pub(super) fn placeholder<T>(span: Range<usize>) -> Operand<T> {
    Operand::Immediate((span.start as i64) << 32 | span.end as i64)
}

fn span_of<T>(placeholder: Operand<T>) -> Option<Range<usize>> {
    let packed = placeholder.immediate()?;
    Some((packed >> 32) as usize..packed as u32 as usize)
}

impl<T: HasMatcher> Candidates<T> {
    /// `None` if it has no room for the holes, or a hook has converted them.
    pub(super) fn add(
        &mut self,
        row: MatchRow<T>,
        mut instruction: Instruction<T>,
        trail: &Trail<T>,
    ) -> Option<()> {
        let (mut holes, mut operand) = (ArrayVec::<Hole, MAX_HOLES>::new(), 0);
        for &step in row.converter().steps() {
            let hole = match step {
                ConvertStep::Slot(slot) if trail.slots[usize::from(slot)].is_open => {
                    let notation = row.element(slot.into())?.notation()?;
                    let range = match notation.reference {
                        Reference::Address => i64::MIN..=i64::MAX,
                        _ => notation.min..=notation.max,
                    };
                    Some(Hole { operand, span: span_of(instruction.operand(operand))?, range })
                }
                ConvertStep::Copy(from) => {
                    let original = holes.iter().find(|hole| hole.operand == from.into());
                    original.map(|hole| Hole { operand, ..hole.clone() })
                }
                ConvertStep::Hook(_) => return None,
                _ => None,
            };
            if let Some(hole) = hole {
                instruction.store(operand, Operand::Unset);
                holes.try_push(hole).ok()?;
            }
            operand += trail.operands_made_by(step);
        }
        let enclosed = trail.enclosed();
        self.insert(Candidate { instruction, holes, rank: Rank::of(row, enclosed), enclosed });
        Some(())
    }

    /// Only those that read the least as symbols are kept. Of too many, the longest stays too.
    fn insert(&mut self, candidate: Candidate<T>) {
        let strain = |one: &Candidate<T>| (one.holes.len(), one.enclosed.count());
        match self.0.first().map(|best| strain(best).cmp(&strain(&candidate))) {
            Some(core::cmp::Ordering::Less) => return,
            Some(core::cmp::Ordering::Greater) => self.0.clear(),
            _ => {}
        }
        if self.0.is_full() {
            self.0.remove(MAX_CANDIDATES - 2);
        }
        self.0.insert(self.0.partition_point(|other| other.rank < candidate.rank), candidate);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The operands that any of them takes wholly in brackets.
    pub(super) fn enclosed(&self) -> Places {
        self.0.iter().fold(Places::default(), |all, one| all.and(one.enclosed))
    }

    pub(super) fn move_spans(&mut self, to: impl Fn(Range<usize>) -> Range<usize>) {
        for hole in self.0.iter_mut().flat_map(|candidate| &mut candidate.holes) {
            hole.span = to(hole.span.clone());
        }
    }
}

/// Makes the caller's result of an instruction whose operands are all known, and gives its size.
pub trait Encode<T: HasMatcher, R>:
    Fn(&Instruction<T>) -> Result<(usize, R), EncodeError<T>>
{
}

impl<T: HasMatcher, R, F> Encode<T, R> for F where
    F: Fn(&Instruction<T>) -> Result<(usize, R), EncodeError<T>>
{
}

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// What `encode` makes of the best instruction that `statement` can be in `scope`. If that waits
    /// for a symbol, it is `None`, and `open` has the candidates.
    ///
    /// # Errors
    /// If the statement is not one instruction of the subtarget.
    pub fn parse_in<'a, R>(
        &self,
        statement: &'a str,
        scope: Scope,
        open: &mut Candidates<T>,
        encode: &impl Encode<T, R>,
    ) -> Result<Option<R>, AsmError<'a, T>> {
        let (line, finish) =
            (self.line(statement, Some(scope)), |_, one: &Instruction<T>| encode(one));
        let result = self.choose(&line, &finish, Some(open));
        let result = result.or_else(|refusal| self.retry(&line, refusal, &finish, Some(open)));
        result.map_err(|fault| fault.in_line(statement))
    }

    /// As [`parse_in`](Self::parse_in), but spends no time on a statement that is unusual or wrong.
    #[inline]
    pub fn try_parse_in<R>(
        &self,
        statement: &str,
        scope: Scope,
        open: &mut Candidates<T>,
        encode: &impl Encode<T, R>,
    ) -> Option<Option<R>> {
        let finish = |_, one: &Instruction<T>| encode(one);
        self.choose(&self.line(statement, Some(scope)), &finish, Some(open)).ok()
    }

    /// The register that `name` is, with or without the syntax's prefix. Of several, it is the first that
    /// the subtarget has.
    pub fn register(&self, name: &str) -> Option<Register<T>> {
        let line = self.line(name, None);
        let word = line.look_up(line.rest(line.after_register_prefix(0).unwrap_or(0)))?;
        word.registers().find(|register| register.exists_on(&self.subtarget))
    }

    /// The value of the expression at `at` in `text`, and where it ends.
    ///
    /// # Errors
    /// If none is there, or `terms` refuse it.
    pub fn expression<'a, E: Terms>(
        &self,
        text: &'a str,
        at: usize,
        scope: Scope,
        terms: &mut E,
    ) -> Result<(E::Value, usize), AsmError<'a, T>> {
        let line: &Line<T> = &self.line(text, Some(scope));
        let read = Reader { line, terms }.expression(at, Precedence::None, Stop::Never, 0);
        read.map_err(|flaw| Fault::from(flaw).in_line(text))
    }
}
