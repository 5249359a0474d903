//! Walks rows as a trie, so that they share the work of their common start.

use core::{cell::OnceCell, ops::Range};

use super::{
    HasMatcher, MatchContext, MatchRow, MatchWith, Matcher, Mnemonic,
    element::Element,
    hooks::Taken,
    input::{Input, Miss},
    trail::{Mark, Shape, Trail, Values},
};
use crate::{
    Instruction, Operand, Register,
    tables::{Accepts, ConvertStep, ElementRow, Gap, GroupRow, HookRole},
};

/// How often one search may go back for another reading. Each optional operand could otherwise
/// double its work.
const MAX_RETRIES: u32 = 1 << 18;

/// What becomes of the rows that a search tries.
pub(super) trait Visitor<T: HasMatcher> {
    /// Whether `row`, all of whose elements fit, is worth converting.
    fn wants(&self, _row: MatchRow<T>, _trail: &Trail<T>) -> bool {
        true
    }

    /// Tells whether `instruction` would do as the answer.
    fn matched(&mut self, row: MatchRow<T>, instruction: &Instruction<T>, trail: &Trail<T>)
    -> bool;

    /// A row cannot be tried without the hook called `name`.
    fn lacks(&mut self, _name: &'static str) {}

    /// Some rows get no further than `at`.
    #[inline(always)]
    fn stopped(&mut self, _at: usize, _stop: Stop<T>) {}
}

/// Why rows get no further.
#[derive(Clone, Copy)]
pub(super) enum Stop<T> {
    /// This gap is missing, before this element if there is one.
    Gap(Gap, Option<Element<T>>),
    Missed(Element<T>, Miss),
    /// The row ends, and the input does not.
    Excess,
    /// The operand here, which ends at `end`, is tied to an earlier one, but differs. That one
    /// starts at `first`, and has this `number` among the operands.
    Unequal {
        end: usize,
        first: usize,
        number: usize,
    },
    /// The row's converter refused.
    Refused,
}

/// Rows that share their first elements.
#[derive(Clone, Copy)]
struct Trie {
    /// Its list of branches.
    list: u32,
    /// Where its rows start in `grouped_rows`.
    first: u32,
}

/// A position, and what an operand that was left out has done to the gap there.
#[derive(Clone, Copy)]
struct Cursor {
    at: usize,
    comma: Comma,
}

#[derive(Clone, Copy, PartialEq)]
enum Comma {
    AsWritten,
    /// The one before the missing operand has been read, so that after it need not be there.
    Passed,
    /// The one before the missing operand is not there, so that after it must be.
    Owed,
}

pub(super) struct Search<'a, T: HasMatcher, H, I, V> {
    matcher: &'a Matcher<T, H>,
    input: &'a I,
    visitor: &'a mut V,
    trail: Trail<T>,
    /// Where the rows' elements start.
    start: usize,
    retries: u32,
    /// How many rows would have done so far.
    matches: u32,
    /// The place in `grouped_rows` of the only row to try, if there is just one.
    only: Option<u32>,
}

impl<'a, T: MatchWith<H>, H, I: Input<T>, V: Visitor<T>> Search<'a, T, H, I, V> {
    #[inline]
    pub(super) fn new(
        matcher: &'a Matcher<T, H>,
        input: &'a I,
        start: usize,
        visitor: &'a mut V,
    ) -> Self {
        Self {
            matcher,
            input,
            visitor,
            trail: Trail::new(),
            start,
            retries: 0,
            matches: 0,
            only: None,
        }
    }

    /// Tries the rows that the subtarget has for `mnemonic`.
    #[inline]
    pub(super) fn try_mnemonic(&mut self, mnemonic: Mnemonic<T>) {
        let table = mnemonic.target().matcher_table();
        for group in table.groups.get(self.matcher.resolve(mnemonic).index()) {
            if self.matcher.is_open(group.guard) {
                self.try_group(group);
            }
        }
    }

    /// Tries one row, whether or not the subtarget has it.
    pub(super) fn try_row(&mut self, row: MatchRow<T>) {
        let table = self.matcher.subtarget.target().matcher_table();
        let groups = table.groups.get(row.mnemonic().index());
        if let Some(group) = groups.iter().find(|group| group.guard == row.guard_index()) {
            let mut places = (group.start..).zip(&table.grouped_rows[group.start as usize..]);
            self.only = places.find(|&(_, number)| number == row.number()).map(|(place, _)| place);
            self.try_group(group);
        }
    }

    #[inline(always)]
    fn try_group(&mut self, group: &GroupRow) {
        let trie = Trie { list: group.trie, first: group.start };
        self.walk_and_rewind(trie, Cursor::at(self.start), self.trail.mark());
    }

    /// Tries each element that the rows of `trie` start with, and what follows it.
    fn walk(&mut self, mut trie: Trie, mut cursor: Cursor) {
        let subtarget = &self.matcher.subtarget;
        let target = subtarget.target();
        // Most elements leave no choice, and a turn of this loop costs less than a call.
        'trie: loop {
            let mut branches = target.matcher_table().tries.get(trie.list as usize);
            while let Some(branch) = branches.split_off_first() {
                let (rest, mark) = (Trie { list: branch.rest, ..trie }, self.trail.mark());
                trie.first += branch.rows;
                if self.only.is_some_and(|only| !(rest.first..trie.first).contains(&only)) {
                    continue;
                }
                let Some(element) = branch.element else {
                    self.finish(self.first_row(rest), cursor);
                    continue;
                };
                match self.step(Element::of(target, element).on(subtarget), rest, cursor) {
                    Some(next) if branches.is_empty() => {
                        (trie, cursor) = (rest, next);
                        continue 'trie;
                    }
                    Some(next) => self.walk_and_rewind(rest, next, mark),
                    None => {}
                }
            }
            return;
        }
    }

    #[inline(always)]
    fn walk_and_rewind(&mut self, trie: Trie, cursor: Cursor, mark: Mark) {
        self.walk(trie, cursor);
        self.trail.rewind(mark);
    }

    #[inline(always)]
    fn first_row(&self, trie: Trie) -> MatchRow<T> {
        let target = self.matcher.subtarget.target();
        MatchRow::of(target, target.matcher_table().grouped_rows[trie.first as usize])
    }

    /// Walks `rest` after each way past `element` but the last. That one is added to the trail,
    /// and the caller goes on from its end. An optional element's last way is to be left out.
    #[inline(always)]
    fn step(&mut self, element: Element<T>, rest: Trie, cursor: Cursor) -> Option<Cursor> {
        let (row, start) = (element.row(), self.enter(element, cursor));
        if let Accepts::Hook(hook) = row.accepts {
            return self.call_element(hook, element, self.first_row(rest), start, cursor);
        }
        if let Some(start) = start {
            let mark = self.trail.mark();
            match self.read(element, start, usize::MAX) {
                Some(end) if !row.optional && !row.extent.is_partial() => {
                    return Some(Cursor::at(end));
                }
                Some(end) => self.walk_each_reading(element, rest, start..end, mark)?,
                None => {}
            }
        }
        let notation = element.notation().filter(|_| row.optional)?;
        let next = self.pass(element, cursor)?;
        self.trail.values.try_push(notation.default.into()).ok()?;
        self.trail.push(next.at..next.at, Shape::Plain);
        Some(next)
    }

    /// Walks `rest` after the reading of `element` that the trail has since `mark`, and after each
    /// shorter one. `None` if there is no point in leaving it out.
    #[inline(never)]
    fn walk_each_reading(
        &mut self,
        element: Element<T>,
        rest: Trie,
        Range { start, mut end }: Range<usize>,
        mark: Mark,
    ) -> Option<()> {
        loop {
            let matches = self.matches;
            self.walk_and_rewind(rest, Cursor::at(end), mark);
            self.retries += 1;
            // A modifier that has made the line match is not looked for again further right.
            if self.matches > matches && element.is_modifier() || self.retries >= MAX_RETRIES {
                return None;
            }
            let is_partial = element.row().extent.is_partial();
            match is_partial.then(|| self.read(element, start, end - 1)).flatten() {
                Some(sooner) => end = sooner,
                None => return Some(()),
            }
        }
    }

    /// Adds a reading of `element` to the trail, and gives its end.
    #[inline(always)]
    fn read(&mut self, element: Element<T>, start: usize, limit: usize) -> Option<usize> {
        match self.input.read(element, start, limit) {
            Ok(reading) => {
                reading.value.map_or(Ok(()), |value| self.trail.values.try_push(value)).ok()?;
                let shape = if reading.is_enclosed { Shape::Enclosed } else { Shape::Plain };
                self.trail.push(start..reading.end, shape);
                if reading.is_open {
                    self.trail.leave_open();
                }
                Some(reading.end)
            }
            Err(miss) => {
                self.visitor.stopped(start, Stop::Missed(element, miss));
                None
            }
        }
    }

    /// Where `element` starts, after its gap and its separator.
    #[inline(always)]
    fn enter(&mut self, element: Element<T>, cursor: Cursor) -> Option<usize> {
        let row = element.row();
        let start = match (row.gap, row.separator) {
            (Gap::Comma | Gap::Marks(_), separator) if separator != Gap::Glued => {
                self.cross_both(row, cursor)
            }
            (gap, separator) => {
                self.cross(if separator == Gap::Glued { gap } else { separator }, cursor)
            }
        };
        start.map_err(|(at, gap)| self.visitor.stopped(at, Stop::Gap(gap, Some(element)))).ok()
    }

    #[inline(never)]
    fn cross_both(&self, row: &ElementRow, cursor: Cursor) -> Result<usize, (usize, Gap)> {
        self.cross(row.gap, cursor).and_then(|at| self.cross(row.separator, Cursor::at(at)))
    }

    #[inline(always)]
    fn cross(&self, gap: Gap, cursor: Cursor) -> Result<usize, (usize, Gap)> {
        match cursor.comma {
            Comma::AsWritten => self.cross_as_written(gap, cursor.at),
            _ => self.cross_after_omission(gap, cursor),
        }
    }

    #[inline(always)]
    fn cross_as_written(&self, gap: Gap, at: usize) -> Result<usize, (usize, Gap)> {
        self.input.cross(gap, at, at > self.start).map_err(|at| (at, gap))
    }

    #[inline(never)]
    fn cross_after_omission(
        &self,
        gap: Gap,
        Cursor { at, comma }: Cursor,
    ) -> Result<usize, (usize, Gap)> {
        let cross = |gap| self.cross_as_written(gap, at);
        match comma {
            Comma::Passed if has_marks(gap) => cross(gap).or_else(|_| cross(Gap::Blank)),
            Comma::Owed if !has_marks(gap) => {
                cross(Gap::Blank).and_then(|at| Err((at, Gap::Comma)))
            }
            _ => cross(gap),
        }
    }

    /// Where the next element is looked for, if `element` is left out.
    #[inline(always)]
    fn pass(&self, element: Element<T>, cursor: Cursor) -> Option<Cursor> {
        match element.row().gap {
            Gap::Glued | Gap::Open => Some(cursor),
            gap => self.pass_gap(gap, cursor),
        }
    }

    #[inline(never)]
    fn pass_gap(&self, gap: Gap, cursor: Cursor) -> Option<Cursor> {
        match self.cross(gap, cursor) {
            Ok(at) if has_marks(gap) || cursor.at == self.start => {
                Some(Cursor { at, comma: Comma::Passed })
            }
            Ok(at) => Some(Cursor { at, ..cursor }),
            Err(_) if has_marks(gap) => Some(Cursor { comma: Comma::Owed, ..cursor }),
            Err(_) => (cursor.comma == Comma::Owed).then_some(cursor),
        }
    }

    /// Lets a hook read `element` at `start`. An optional one that is not there gets no input.
    #[inline(never)]
    fn call_element(
        &mut self,
        hook: u16,
        element: Element<T>,
        row: MatchRow<T>,
        start: Option<usize>,
        cursor: Cursor,
    ) -> Option<Cursor> {
        if self.lacks(hook) {
            return None;
        }
        let mark = self.trail.mark();
        let nothing = super::operand::Parsed { operands: &[], subtarget: &self.matcher.subtarget };
        let (fits, taken) = match start {
            Some(start) => {
                self.matcher.call(hook, row, self.input, start, &[], &mut self.trail.values)
            }
            None if element.row().optional => {
                self.matcher.call(hook, row, &nothing, cursor.at, &[], &mut self.trail.values)
            }
            None => return None,
        };
        if !fits {
            self.trail.rewind(mark);
            let miss = taken.flaw.map_or(Miss::Kind, Miss::Malformed);
            self.visitor.stopped(taken.last.start, Stop::Missed(element, miss));
            return None;
        }
        let shape = if taken.count > 1 { Shape::Several } else { Shape::Plain };
        self.trail.push(taken.start..taken.last.end, shape);
        let next = match taken.count {
            0 => self.pass(element, cursor),
            _ => Some(Cursor::at(taken.last.end)),
        };
        if next.is_none() {
            self.trail.rewind(mark);
        }
        next
    }

    #[inline(always)]
    fn lacks(&mut self, hook: u16) -> bool {
        if T::LACKS_HOOKS {
            self.visitor.lacks(self.matcher.subtarget.target().hook_name(HookRole::Matcher, hook));
        }
        T::LACKS_HOOKS
    }

    /// Converts the operands of `row`, if the input ends with it.
    #[inline(never)]
    fn finish(&mut self, row: MatchRow<T>, cursor: Cursor) {
        let end = match row.form().closing {
            Gap::Glued | Gap::Open | Gap::Blank => Ok(cursor.at),
            closing => self.cross(closing, cursor),
        };
        match end.map(|end| self.input.excess(end)) {
            Err((at, gap)) => self.visitor.stopped(at, Stop::Gap(gap, None)),
            Ok(Some(at)) => self.visitor.stopped(at, Stop::Excess),
            Ok(None)
                if T::LACKS_HOOKS
                    && matches!(*row.converter().steps(), [ConvertStep::Hook(hook)] if self.lacks(hook)) =>
                {}
            Ok(None) if self.visitor.wants(row, &self.trail) => {
                let mut made = Builder { instruction: Instruction::new(row.opcode()), next: 0 };
                match self.convert(row, &mut made) {
                    Ok(()) => {
                        self.matches +=
                            u32::from(self.visitor.matched(row, &made.instruction, &self.trail))
                    }
                    Err((at, stop)) => self.visitor.stopped(at, stop),
                }
            }
            Ok(None) => {}
        }
    }

    #[inline]
    fn convert(&self, row: MatchRow<T>, made: &mut Builder<T>) -> Result<(), (usize, Stop<T>)> {
        let subtarget = &self.matcher.subtarget;
        let register = |index: Option<u16>| {
            index.map_or(Operand::Unset, |index| Register::of(subtarget.target(), index).into())
        };
        for &step in row.converter().steps() {
            let done = match step {
                ConvertStep::Slot(slot) => made.extend(self.trail.values_of(slot)),
                ConvertStep::Copy(from) => made.push(made.instruction.operand(from.into())),
                ConvertStep::Immediate(number) => made.push(number.into()),
                ConvertStep::Register(fixed) => made.push(register(fixed)),
                ConvertStep::RegisterByMode(list) => {
                    let by_mode =
                        subtarget.target().matcher_table().registers_by_mode.get(list.into());
                    by_mode[subtarget.hw_mode().index()]
                        .and_then(|one| made.push(register(Some(one))))
                }
                ConvertStep::RequireEqual(a, b)
                    if self.trail.values_of(a) != self.trail.values_of(b) =>
                {
                    return Err(self.unequal(row, a.min(b).into(), a.max(b).into()));
                }
                ConvertStep::RequireEqual(..) => Some(()),
                ConvertStep::Hook(hook) => {
                    let (matched, mut output) = (&self.trail.values, Values::new());
                    let (fits, _) =
                        self.matcher.call(hook, row, self.input, self.start, matched, &mut output);
                    fits.then(|| made.extend(&output)).flatten()
                }
            };
            done.ok_or((self.start, Stop::Refused))?;
        }
        Ok(())
    }

    #[cold]
    fn unequal(&self, row: MatchRow<T>, first: usize, second: usize) -> (usize, Stop<T>) {
        let number = row.elements().take(first + 1).filter(|element| !element.is_token()).count();
        let (first, second) = (self.trail.slots[first].start, self.trail.slots[second]);
        (second.start, Stop::Unequal { end: second.end, first, number })
    }
}

impl<T: MatchWith<H>, H> Matcher<T, H> {
    /// Calls a hook on the input from `start`, and gives its answer and what it took.
    #[inline(never)]
    fn call(
        &self,
        hook: u16,
        row: MatchRow<T>,
        input: &dyn super::input::Scan<T>,
        start: usize,
        matched: &[Operand<T>],
        output: &mut Values<T>,
    ) -> (bool, Taken) {
        let mut context = MatchContext {
            opcode: row.opcode(),
            subtarget: &self.subtarget,
            input,
            taken: Taken { start, count: 0, last: start..start, flaw: None },
            all: &OnceCell::new(),
            matched,
            output,
        };
        (T::match_hook(&self.hooks, hook, &mut context), context.taken)
    }
}

impl Cursor {
    #[inline(always)]
    fn at(at: usize) -> Self {
        Self { at, comma: Comma::AsWritten }
    }
}

#[inline(always)]
fn has_marks(gap: Gap) -> bool {
    matches!(gap, Gap::Comma | Gap::Marks(_))
}

/// Fills an instruction's operands in order.
struct Builder<T: HasMatcher> {
    instruction: Instruction<T>,
    next: usize,
}

impl<T: HasMatcher> Builder<T> {
    #[inline(always)]
    fn push(&mut self, value: Operand<T>) -> Option<()> {
        self.next += 1;
        self.instruction.set(self.next - 1, value).ok()
    }

    #[inline(always)]
    fn extend(&mut self, values: &[Operand<T>]) -> Option<()> {
        match *values {
            [only] => self.push(only),
            _ => values.iter().try_for_each(|&value| self.push(value)),
        }
    }
}
