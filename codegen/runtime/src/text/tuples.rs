//! Registers that are written by their parts: `v[4:5]`, `v[4]`, `[v4, v5]`.

use core::fmt::{self, Write};

use arrayvec::ArrayString;

use super::{
    AsmProblem, HasMatcher, ParsedOperand, Word,
    error::offset_in,
    lexer::{Lexed, Lexer, Operands},
    operand::Value,
};
use crate::{Register, Subtarget};

/// The greatest alignment that an error can tell of.
const MAX_STRIDE: i64 = 8;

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

    fn register<T: HasMatcher>(self, subtarget: &Subtarget<T>) -> Option<Register<T>> {
        let part = |index| {
            let word = word::<T>(format_args!("{}{}", self.prefix, self.first + index))?;
            word.registers().find(|part| part.exists_on(subtarget))
        };
        join((0..self.width).map(part), subtarget)
    }

    /// Where else this run could start, given that such places are evenly spaced.
    pub(super) fn placement<T: HasMatcher>(self, subtarget: &Subtarget<T>) -> Option<Placement<T>> {
        let at = |first| Some((first, Self { first, ..self }.register(subtarget)?));
        let mut places = (0..=2 * MAX_STRIDE).filter_map(at);
        let (first, mut last) = (places.next()?, places.next()?);
        let stride = last.0 - first.0;
        for halving in (0..u16::BITS).rev() {
            last = at(last.0 + (stride << halving)).unwrap_or(last);
        }
        Some(Placement { first: first.1, last: last.1, stride })
    }
}

fn word<T: HasMatcher>(name: fmt::Arguments) -> Option<Word<T>> {
    let mut text = ArrayString::<32>::new();
    text.write_fmt(name).ok()?;
    Word::from_name(&text)
}

/// The register of the subtarget that has exactly these parts, or is the only one.
fn join<T: HasMatcher>(
    parts: impl Iterator<Item = Option<Register<T>>> + Clone,
    subtarget: &Subtarget<T>,
) -> Option<Register<T>> {
    let mut first_two = parts.clone();
    let first = first_two.next()??;
    if first_two.next().is_none() {
        return Some(first);
    }
    let mut wholes = first.super_registers().filter(|whole| whole.exists_on(subtarget));
    wholes.find(|whole| whole.parts().map(Some).eq(parts.clone()))
}

/// Whether a `[` after `prefix` begins a range. In `v0 [v1, v2]` it does not.
#[inline]
pub(super) fn starts_range<T: HasMatcher>(prefix: &str) -> bool {
    T::MATCHER.dialect.register_ranges && !prefix.as_bytes().last().is_some_and(u8::is_ascii_digit)
}

impl<'a, T: HasMatcher> Lexer<'a, '_, T> {
    /// Takes the `[4:5]` after `prefix`, which began at `start`.
    #[inline]
    pub(super) fn register_range(&mut self, start: usize, prefix: &str) -> Lexed<'a, Value<T>, T> {
        // As tools write it, it is the tuple's name.
        let length = self.rest().bytes().position(|byte| byte == b']');
        let end = length.map_or(self.at, |length| self.at + length + 1);
        if let Some(word) = Word::from_name(&self.line[start..end]).filter(|_| end > self.at) {
            self.at = end;
            return Ok(Value::Word(word));
        }

        self.eat(b'[');
        let first = self.integer()?;
        let last = if self.eat(b':') { self.integer()? } else { first };
        if !self.eat(b']') {
            return Err(self.error(start, AsmProblem::Syntax("this `[` is never closed")));
        }
        let Some(run) = Run::between(prefix, first, last) else {
            let problem =
                AsmProblem::Syntax("a range goes from its lowest register to its highest");
            return Err(self.error(start, problem));
        };
        Ok(run.register(self.subtarget).map_or(Value::Absent(run.width), Value::Register))
    }
}

/// What a list with these `parts` stands for.
fn list<T: HasMatcher>(parts: &[ParsedOperand<T>], subtarget: &Subtarget<T>) -> Value<T> {
    let register = |part: &ParsedOperand<T>| part.register(|part| part.exists_on(subtarget));
    let follows = |pair: &[ParsedOperand<T>]| {
        Run::of(&pair[0]).zip(Run::of(&pair[1])).is_some_and(|(one, next)| {
            one.prefix == next.prefix && one.first.checked_add(1) == Some(next.first)
        })
    };
    match join(parts.iter().map(register), subtarget) {
        Some(whole) => Value::Register(whole),
        None if parts.windows(2).all(follows) => Value::Absent(parts.len() as i64),
        None => Value::Scattered,
    }
}

/// How many lists of `operands` could each be one register.
pub(super) fn count_lists<T: HasMatcher>(operands: &[ParsedOperand<T>]) -> usize {
    operands.iter().filter(|operand| operand.text == "[").count()
}

/// `operands`, with the lists that have their bit in `chosen` each joined into one operand.
/// `None` if one of them is not closed.
pub(super) fn join_lists<'a, T: HasMatcher>(
    line: &'a str,
    mut operands: &[ParsedOperand<'a, T>],
    mut chosen: u32,
    subtarget: &Subtarget<T>,
) -> Option<Operands<'a, T>> {
    let mut joined = Operands::new();
    while let Some(&operand) = operands.split_off_first() {
        let is_list = operand.text == "[";
        if is_list && chosen & 1 != 0 {
            let length = operands.iter().position(|operand| operand.text == "]")?;
            let text = offset_in(line, operand.text)..=offset_in(line, operands[length].text);
            joined.push(ParsedOperand::plain(&line[text], list(&operands[..length], subtarget)));
            operands = &operands[length + 1..];
        } else {
            joined.push(operand);
        }
        chosen >>= u32::from(is_list);
    }
    Some(joined)
}
