//! Registers that are written by their parts: `v[4:5]`, `v[4]`, `[v4, v5]`.

use core::fmt::Write;

use arrayvec::{ArrayString, ArrayVec};

use super::{
    HasMatcher, ParsedOperand,
    input::{Flaw, Scanned},
    line::{Line, starts_name},
    names::Name,
    operand::Value,
};
use crate::{
    Register,
    tables::{Extent, MAX_MATCH_OPERANDS},
};

/// The greatest alignment that an error can tell of.
const MAX_STRIDE: i64 = 8;

const UNCLOSED: &str = "this `[` is never closed";

/// The `width` registers from `prefix` followed by `first`.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    prefix: &'a str,
    first: i64,
    width: i64,
}

/// Where the runs of one prefix and width exist on a subtarget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement<T: HasMatcher> {
    pub(super) first: Register<T>,
    pub(super) last: Register<T>,
    pub(super) stride: i64,
}

impl<'a> Run<'a> {
    /// The run that `operand` is written as. Of a range or a list, only the width is kept.
    pub(super) fn of<T: HasMatcher>(operand: &ParsedOperand<'a, T>) -> Option<Self> {
        let name = operand.text.trim_start_matches(['[', ' ', '\t']);
        let (prefix, numbers) = name.split_at(name.find(|c: char| c == '[' || c.is_ascii_digit())?);
        let numbers = numbers.trim_matches(['[', ']']);
        let (first, last) = match operand.value {
            Value::Absent(width) => (0, width - 1),
            _ => {
                let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
                (first.trim().parse().ok()?, last.trim().parse().ok()?)
            }
        };
        Self::between(prefix.trim(), first, last)
    }

    fn between(prefix: &'a str, first: i64, last: i64) -> Option<Self> {
        let width = last.checked_sub(first)?.checked_add(1)?;
        (first >= 0 && width >= 1).then_some(Self { prefix, first, width })
    }

    /// The register of the line's subtarget that it is.
    pub(super) fn register<T: HasMatcher>(self, line: &Line<T>) -> Option<Register<T>> {
        let part = |index| {
            let mut name = ArrayString::<32>::new();
            write!(name, "{}{}", self.prefix, self.first + index).ok()?;
            line.look_up(name.as_bytes())?.registers().find(|part| part.exists_on(line.subtarget))
        };
        line.join((0..self.width).map(part))
    }

    /// Where else this run could start, if such places are evenly spaced.
    pub(super) fn placement<T: HasMatcher>(self, line: &Line<T>) -> Option<Placement<T>> {
        let at = |first| Some((first, Self { first, ..self }.register(line)?));
        let mut places = (0..=2 * MAX_STRIDE).filter_map(at);
        let (first, second) = (places.next()?, places.next()?);
        let stride = second.0 - first.0;
        let last = (2..).map_while(|step| at(first.0 + step * stride)).last().unwrap_or(second);
        let is_regular = |(start, _)| (start - first.0) % stride == 0 && start <= last.0;
        let all = (0..=last.0 + 4 * MAX_STRIDE).filter_map(at);
        let is_all = first.0 % stride == 0 && { all }.all(is_regular);
        is_all.then_some(Placement { first: first.1, last: last.1, stride })
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// The range or the list at `at`, whose first token ends at `end`, if one is there.
    #[inline]
    pub(super) fn tuple(&self, at: usize, end: usize) -> Option<Name<T>> {
        if self.byte(at) == b'[' {
            return self.list(at);
        }
        // In `v0 [v1, v2]`, the bracket starts another operand.
        let is_prefix = starts_name(self.byte(at)) && !self.byte(end - 1).is_ascii_digit();
        let inside = self.after(b'[', end).filter(|&inside| {
            is_prefix && (self.starts_number(inside) || self.starts_constant(inside))
        })?;
        Some(self.range(at, &self.text[at..end], inside))
    }

    #[cold]
    fn range(&self, start: usize, prefix: &str, inside: usize) -> Name<T> {
        let first = self.expression(Extent::Whole, inside)?;
        let second = self.after(b':', first.end);
        let last = second.map_or(Ok(first), |at| self.expression(Extent::Whole, at))?;
        let (low, high) = (first.known(inside)?, last.known(second.unwrap_or(inside))?);
        let end = self.after(b']', last.end).ok_or(Flaw::new(start..last.end, UNCLOSED))?;
        let backwards =
            Flaw::new(start..end, "a range goes from its lowest register to its highest");
        let run = Run::between(prefix, low, high).ok_or(backwards)?;
        Ok((run.register(self).map_or(Value::Absent(run.width), Value::Register), end))
    }

    /// `None` unless there are just registers after the bracket at `start`.
    #[inline(never)]
    fn list(&self, start: usize) -> Option<Name<T>> {
        let (mut parts, mut at) = (ArrayVec::<_, MAX_MATCH_OPERANDS>::new(), start + 1);
        let end = loop {
            at = self.skip_blanks(at);
            let (value, end) = Some(at)
                .filter(|&at| starts_name(self.byte(at)))
                .and_then(|at| self.name(at).ok())?;
            value.register(|_| true)?;
            parts.try_push(value.register(|part| part.exists_on(self.subtarget))).ok()?;
            match (self.after(b']', end), self.after(b',', end)) {
                (Some(end), _) => break end,
                (_, Some(next)) => at = next,
                _ if self.is_done(self.skip_blanks(end)) => {
                    return Some(Err(Flaw::new(start..start + 1, UNCLOSED)));
                }
                _ => at = end,
            }
        };
        let whole = self.join(parts.iter().copied());
        Some(Ok((whole.map_or(Value::Absent(parts.len() as i64), Value::Register), end)))
    }

    /// Whether the list of `count` registers at `start` has one that does not follow the last.
    pub(super) fn is_scattered(&self, start: usize, count: i64) -> bool {
        let Some(inside) = self.after(b'[', start) else { return false };
        let follows = |pair: &[Scanned<T>]| {
            Run::of(&pair[0].0).zip(Run::of(&pair[1].0)).is_some_and(|(one, next)| {
                one.prefix == next.prefix && one.first.checked_add(one.width) == Some(next.first)
            })
        };
        !self.operands(inside).windows(2).take(count as usize - 1).all(follows)
    }

    /// The register of the subtarget that has exactly these parts, or is the only one.
    fn join(
        &self,
        parts: impl Iterator<Item = Option<Register<T>>> + Clone,
    ) -> Option<Register<T>> {
        let mut first_two = parts.clone();
        let first = first_two.next()??;
        let Some(second) = first_two.next() else { return Some(first) };
        let mut wholes = first.super_registers().filter(|whole| whole.parts().nth(1) == second);
        wholes.find(|whole| {
            whole.parts().map(Some).eq(parts.clone()) && whole.exists_on(self.subtarget)
        })
    }
}
