//! Expressions, as GNU assemblers write them. What their terms are worth is up to the caller.

use super::{
    HasMatcher,
    input::Flaw,
    line::{Line, starts_name},
};
use crate::{Modifier, tables::Position};

/// How deep brackets and signs may nest.
const MAX_DEPTH: u32 = 32;

/// An operation on two numbers. One that is written before a term has 0 on its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Operator {
    LogicalOr, LogicalAnd, Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual,
    Add, Subtract, Or, And, Xor, Multiply, Divide, Remainder, ShiftLeft, ShiftRight,
    Negate, Complement, LogicalNot,
}

/// How tightly an operator binds. Unlike in C, the bitwise ones bind tighter than `+`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    None,
    LogicalOr,
    LogicalAnd,
    Comparison,
    Sum,
    Bitwise,
    Product,
}

impl Operator {
    /// The operator that `text` starts with, and its length.
    #[inline]
    fn infix(text: &[u8]) -> Option<(Self, Precedence, usize)> {
        Some(match text {
            [b'|', b'|', ..] => (Self::LogicalOr, Precedence::LogicalOr, 2),
            [b'&', b'&', ..] => (Self::LogicalAnd, Precedence::LogicalAnd, 2),
            [b'=', b'=', ..] => (Self::Equal, Precedence::Comparison, 2),
            [b'!', b'=', ..] | [b'<', b'>', ..] => (Self::NotEqual, Precedence::Comparison, 2),
            [b'<', b'=', ..] => (Self::LessOrEqual, Precedence::Comparison, 2),
            [b'>', b'=', ..] => (Self::GreaterOrEqual, Precedence::Comparison, 2),
            [b'<', b'<', ..] => (Self::ShiftLeft, Precedence::Product, 2),
            [b'>', b'>', ..] => (Self::ShiftRight, Precedence::Product, 2),
            [b'<', ..] => (Self::Less, Precedence::Comparison, 1),
            [b'>', ..] => (Self::Greater, Precedence::Comparison, 1),
            [b'+', ..] => (Self::Add, Precedence::Sum, 1),
            [b'-', ..] => (Self::Subtract, Precedence::Sum, 1),
            [b'|', ..] => (Self::Or, Precedence::Bitwise, 1),
            [b'&', ..] => (Self::And, Precedence::Bitwise, 1),
            [b'^', ..] => (Self::Xor, Precedence::Bitwise, 1),
            [b'*', ..] => (Self::Multiply, Precedence::Product, 1),
            [b'/', ..] => (Self::Divide, Precedence::Product, 1),
            [b'%', ..] => (Self::Remainder, Precedence::Product, 1),
            _ => return None,
        })
    }

    /// The result. A comparison that holds gives -1.
    ///
    /// # Errors
    /// With a message, if there is no exact result in 64 bits.
    pub fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        let truth = |holds: bool| Some(-i64::from(holds));
        let result = match self {
            Self::LogicalOr => Some((left != 0 || right != 0).into()),
            Self::LogicalAnd => Some((left != 0 && right != 0).into()),
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::Less => truth(left < right),
            Self::LessOrEqual => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::GreaterOrEqual => truth(left >= right),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Or => Some(left | right),
            Self::And => Some(left & right),
            Self::Xor => Some(left ^ right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::ShiftLeft => shift_left(left, right),
            Self::ShiftRight => shift_right(left, right),
            Self::Negate => Some(right.wrapping_neg()),
            Self::Complement => Some(!right),
            Self::LogicalNot => Some((right == 0).into()),
        };
        result.ok_or("this expression has no value in 64 bits")
    }
}

fn shift_left(value: i64, by: i64) -> Option<i64> {
    let shifted = value.checked_shl(by.try_into().ok()?)?;
    (shifted >> by == value || shift_right(shifted, by) == Some(value)).then_some(shifted)
}

fn shift_right(value: i64, by: i64) -> Option<i64> {
    let shifted = value.cast_unsigned().checked_shr(by.try_into().ok()?)?;
    Some(shifted.cast_signed())
}

/// Gives the terms of an expression their values, and combines those. An error is a message.
#[allow(clippy::missing_errors_doc)]
pub trait Terms {
    /// What an expression is worth.
    type Value: Copy;

    /// A literal.
    fn number(&mut self, number: i64) -> Self::Value;

    /// A name, `.`, or a reference such as `1b`. A name that is written in quotes has them.
    fn symbol(&mut self, name: &str) -> Result<Self::Value, &'static str>;

    /// `value` under `modifier`.
    fn modify(
        &mut self,
        modifier: Modifier,
        value: Self::Value,
    ) -> Result<Self::Value, &'static str>;

    /// The result of an operation.
    fn apply(
        &mut self,
        operator: Operator,
        left: Self::Value,
        right: Self::Value,
    ) -> Result<Self::Value, &'static str>;
}

/// Where an expression stops, though an operator follows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Never,
    /// At a sign that has a blank before it and none after it.
    AtSign,
    /// At an operator that no number follows.
    AtOtherText,
}

/// A value, and where its text ends.
type Read<E> = Result<(<E as Terms>::Value, usize), Flaw>;

pub(super) struct Reader<'a, 'l, T: HasMatcher, E> {
    pub(super) line: &'a Line<'l, T>,
    pub(super) terms: &'a mut E,
}

impl<T: HasMatcher, E: Terms> Reader<'_, '_, T, E> {
    /// The expression at `at`, with the operators that bind tighter than `floor`.
    pub(super) fn expression(
        &mut self,
        at: usize,
        floor: Precedence,
        stop: Stop,
        depth: u32,
    ) -> Read<E> {
        let first = self.term(at, depth)?;
        self.operations(self.line.skip_blanks(at), first, floor, stop, depth)
    }

    /// Applies the operators that bind tighter than `floor` to the term that began at `start`.
    #[inline]
    pub(super) fn operations(
        &mut self,
        start: usize,
        (mut value, mut end): (E::Value, usize),
        floor: Precedence,
        stop: Stop,
        depth: u32,
    ) -> Read<E> {
        while let Some((operator, precedence, after)) = self.operator(end, stop)
            && precedence > floor
        {
            let right;
            (right, end) = self.expression(after, precedence, stop, depth)?;
            value = self
                .terms
                .apply(operator, value, right)
                .map_err(|why| Flaw::new(start..end, why))?;
        }
        Ok((value, end))
    }

    /// The operator that continues an expression after `end`, and the position after it.
    #[inline]
    fn operator(&self, end: usize, stop: Stop) -> Option<(Operator, Precedence, usize)> {
        let (line, at) = (self.line, self.line.skip_blanks(end));
        let (operator, precedence, length) = Operator::infix(line.rest(at))?;
        let after = at + length;
        let stops = match stop {
            Stop::Never => false,
            Stop::AtSign => {
                matches!(operator, Operator::Add | Operator::Subtract)
                    && at > end
                    && line.skip_blanks(after) == after
            }
            Stop::AtOtherText => !line.starts_number(after) && !line.starts_constant(after),
        };
        (!stops && !line.is_done(at)).then_some((operator, precedence, after))
    }

    #[inline]
    pub(super) fn term(&mut self, at: usize, depth: u32) -> Read<E> {
        let start = self.line.skip_blanks(at);
        match self.line.number_literal(start) {
            Some(Ok((number, end))) => Ok((self.terms.number(number), end)),
            Some(Err(flaw)) if self.line.symbol_end(start).is_none() => Err(flaw),
            _ => self.compound_term(start, depth),
        }
    }

    fn compound_term(&mut self, start: usize, depth: u32) -> Read<E> {
        let line = self.line;
        let flaw = |end| move |message| Flaw::new(start..end, message);
        if depth == MAX_DEPTH {
            return Err(flaw(line.token_end(start))("this expression is nested too deeply"));
        }
        if let Some((modifier, position, after)) = line.modifier(start, false) {
            let (value, end) = match position {
                Position::BeforeTerm => self.term(after, depth + 1)?,
                _ => self.expression(after, Precedence::Comparison, Stop::Never, depth + 1)?,
            };
            return Ok((self.terms.modify(modifier, value).map_err(flaw(end))?, end));
        }
        if let Some(end) = line.symbol_end(start) {
            let value = self.terms.symbol(&line.text[start..end]).map_err(flaw(end))?;
            let Some((modifier, _, end)) = line.modifier(end, true) else {
                return Ok((value, end));
            };
            return Ok((self.terms.modify(modifier, value).map_err(flaw(end))?, end));
        }
        let operator = match line.byte(start) {
            b'+' => return self.term(start + 1, depth + 1),
            b'-' => Operator::Negate,
            b'~' => Operator::Complement,
            b'!' => Operator::LogicalNot,
            b'(' => {
                let (value, end) =
                    self.expression(start + 1, Precedence::None, Stop::Never, depth + 1)?;
                return Ok((
                    value,
                    line.after(b')', end).ok_or(flaw(end)("this `(` is never closed"))?,
                ));
            }
            first if starts_name(first) => return Err(Flaw::symbol(start..line.token_end(start))),
            _ => return Err(flaw(line.token_end(start))("expected a number")),
        };
        let ((right, end), zero) = (self.term(start + 1, depth + 1)?, self.terms.number(0));
        Ok((self.terms.apply(operator, zero, right).map_err(flaw(end))?, end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_loses_no_bit() {
        assert_eq!(shift_left(-1, 63), Some(i64::MIN));
        assert_eq!(shift_left(1, 63), Some(i64::MIN));
        assert_eq!([shift_left(4, 62), shift_left(1, 64), shift_left(1, -1)], [None; 3]);
    }
}
