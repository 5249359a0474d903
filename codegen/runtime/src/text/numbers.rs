//! Numbers, and constant expressions over integers.

use super::{
    HasMatcher,
    input::Flaw,
    line::{Line, starts_name},
};
use crate::tables::Extent;

/// More characters than any literal of 64 bits needs.
const MAX_LITERAL: usize = 80;

/// How deep brackets and signs may nest.
const MAX_DEPTH: u32 = 32;

struct Operator {
    text: &'static str,
    precedence: u8,
    /// `None` if there is no exact result in 64 bits.
    apply: fn(i64, i64) -> Option<i64>,
}

/// As in GNU assemblers, the bitwise operators bind tighter than `+`.
#[rustfmt::skip]
const OPERATORS: &[Operator] = &[
    Operator { text: "+",  precedence: 1, apply: i64::checked_add },
    Operator { text: "-",  precedence: 1, apply: i64::checked_sub },
    Operator { text: "|",  precedence: 2, apply: |a, b| Some(a | b) },
    Operator { text: "&",  precedence: 2, apply: |a, b| Some(a & b) },
    Operator { text: "^",  precedence: 2, apply: |a, b| Some(a ^ b) },
    Operator { text: "*",  precedence: 3, apply: i64::checked_mul },
    Operator { text: "/",  precedence: 3, apply: i64::checked_div },
    Operator { text: "%",  precedence: 3, apply: i64::checked_rem },
    Operator { text: "<<", precedence: 3, apply: shift_left },
    Operator { text: ">>", precedence: 3, apply: shift_right },
];

fn shift_left(value: i64, by: i64) -> Option<i64> {
    let shifted = value.checked_shl(by.try_into().ok()?)?;
    (shifted >> by == value || shift_right(shifted, by) == Some(value)).then_some(shifted)
}

fn shift_right(value: i64, by: i64) -> Option<i64> {
    let shifted = value.cast_unsigned().checked_shr(by.try_into().ok()?)?;
    Some(shifted.cast_signed())
}

/// The value of an expression.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: i64,
    pub(super) end: usize,
    /// Whether one pair of brackets holds all of it.
    pub(super) is_enclosed: bool,
}

/// Where an expression stops, though an operator follows.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Never,
    /// At a sign that has a blank before it and none after it.
    AtSign,
    /// At an operator that no number follows.
    AtOtherText,
}

type Evaluated = Result<(i64, usize), Flaw>;

impl<T: HasMatcher> Line<'_, T> {
    /// Whether a literal follows, after any signs and brackets.
    #[inline]
    pub(super) fn starts_number(&self, at: usize) -> bool {
        let at = at + self.rest(at).iter().take_while(|byte| b"-+~( \t".contains(byte)).count();
        self.byte(at).is_ascii_digit()
            || self.prefixed(at).is_some()
            || self.byte(at) == b'\'' && self.dialect().character_literals
    }

    /// The expression at `at`, as far as an operand of this `extent` goes.
    #[inline]
    pub(super) fn expression(&self, extent: Extent, at: usize) -> Result<Number, Flaw> {
        match extent {
            Extent::Whole => self.number_until(Stop::Never, 0, at),
            Extent::BeforeSign => self.number_until(Stop::AtSign, 0, at),
            Extent::Term | Extent::PartOfName | Extent::PartOfWord => {
                self.number_until(Stop::Never, u8::MAX, at)
            }
        }
    }

    /// The expression at `at`, leaving an operator that joins it to something else.
    pub(super) fn leading_expression(&self, at: usize) -> Result<Number, Flaw> {
        self.number_until(Stop::AtOtherText, 0, at)
    }

    #[inline]
    fn number_until(&self, stop: Stop, floor: u8, at: usize) -> Result<Number, Flaw> {
        let first = self.term(at, 0)?;
        let (value, end) = self.operations(at, first, floor, stop, 0)?;
        Ok(Number { value, end, is_enclosed: end == first.1 && self.byte(at) == b'(' })
    }

    /// Applies the operators that bind tighter than `floor` to the term that began at `start`.
    #[inline]
    fn operations(
        &self,
        start: usize,
        (mut value, mut end): (i64, usize),
        floor: u8,
        stop: Stop,
        depth: u32,
    ) -> Evaluated {
        while let Some((operator, after)) =
            self.operator(end, stop).filter(|(op, _)| op.precedence > floor)
        {
            let right;
            (right, end) = self.tighter(after, operator.precedence, stop, depth)?;
            let overflow = Flaw::new(start..end, "this expression has no value in 64 bits");
            value = (operator.apply)(value, right).ok_or(overflow)?;
        }
        Ok((value, end))
    }

    fn tighter(&self, at: usize, floor: u8, stop: Stop, depth: u32) -> Evaluated {
        self.operations(self.skip_blanks(at), self.term(at, depth)?, floor, stop, depth)
    }

    /// The operator that continues an expression after `end`, and the position after it.
    #[inline]
    fn operator(&self, end: usize, stop: Stop) -> Option<(&'static Operator, usize)> {
        let at = self.skip_blanks(end);
        if !b"+-|&^*/%<>".contains(&self.byte(at)) || self.is_done(at) {
            return None;
        }
        let operator = OPERATORS.iter().find(|op| self.rest(at).starts_with(op.text.as_bytes()))?;
        let after = at + operator.text.len();
        let stops = match stop {
            Stop::Never => false,
            Stop::AtSign => at > end && self.skip_blanks(after) == after && self.starts_number(at),
            Stop::AtOtherText => !self.starts_number(after),
        };
        (!stops).then_some((operator, after))
    }

    fn term(&self, at: usize, depth: u32) -> Evaluated {
        let start = self.skip_blanks(at);
        let flaw = |end, message| Flaw::new(start..end, message);
        if let Some((digits, radix)) = self.prefixed(start) {
            let end = self.token_end(digits);
            return Ok((
                parse_digits(&self.text[digits..end], radix).map_err(|why| flaw(end, why))?,
                end,
            ));
        }
        let (end, inner) = (self.token_end(start), || self.term(start + 1, depth + 1));
        match self.byte(start) {
            b'0'..=b'9' => {
                Ok((parse_integer(&self.text[start..end]).map_err(|why| flaw(end, why))?, end))
            }
            b'\'' if self.dialect().character_literals => self.character(start),
            _ if depth == MAX_DEPTH => Err(flaw(end, "this expression is nested too deeply")),
            b'+' => inner(),
            b'-' => inner().map(|(value, end)| (value.wrapping_neg(), end)),
            b'~' => inner().map(|(value, end)| (!value, end)),
            b'(' => {
                let (value, end) = self.tighter(end, 0, Stop::Never, depth + 1)?;
                Ok((value, self.after(b')', end).ok_or(flaw(end, "this `(` is never closed"))?))
            }
            first if starts_name(first) => Err(Flaw::symbol(start..end)),
            _ => Err(flaw(end, "expected a number")),
        }
    }

    /// Where the digits start and their base, if one of the dialect's prefixes is at `at`.
    #[inline]
    fn prefixed(&self, at: usize) -> Option<(usize, u32)> {
        self.dialect().number_prefixes.iter().find_map(|prefix| {
            let first = *self.rest(at).strip_prefix(prefix.text.as_bytes())?.first()?;
            char::from(first)
                .is_digit(prefix.radix)
                .then_some((at + prefix.text.len(), prefix.radix))
        })
    }

    /// The longest literal at `at` that ends by `limit`, though its word may go on.
    pub(super) fn leading_literal(&self, at: usize, limit: usize) -> Option<(i64, usize)> {
        let prefixed = self.prefixed(at);
        let start = prefixed.map_or(at, |(digits, _)| digits);
        let length =
            self.rest(start).iter().take(MAX_LITERAL).take_while(|b| b.is_ascii_alphanumeric());
        (start + 1..=limit.min(start + length.count())).rev().find_map(|end| {
            let text = &self.text[start..end];
            let value = prefixed
                .map_or_else(|| parse_integer(text), |(_, radix)| parse_digits(text, radix));
            Some((value.ok()?, end))
        })
    }

    fn character(&self, start: usize) -> Evaluated {
        let (value, length) = match self.rest(start + 1) {
            [b'\\', escaped, b'\'', ..] => (unescape(*escaped), 4),
            [plain, b'\'', ..] if *plain != b'\\' => (Some(*plain), 3),
            _ => (None, 1),
        };
        let malformed = Flaw::new(start..start + length, "expected one ASCII character in quotes");
        Ok((value.ok_or(malformed)?.into(), start + length))
    }

    /// The number at `at` with its end, if it has a decimal point or an exponent.
    #[inline]
    pub(super) fn real(&self, at: usize) -> Option<(f64, usize)> {
        let bytes = self.rest(at);
        let sign = usize::from(bytes.first() == Some(&b'-'));
        let digits = bytes[sign..].iter().take_while(|byte| byte.is_ascii_digit());
        let mut end = sign + digits.count();
        if end == sign || !matches!(bytes.get(end), Some(b'.' | b'e' | b'E')) {
            return None;
        }
        while let Some(&byte) = bytes.get(end) {
            let is_exponent_sign = b"+-".contains(&byte) && b"eE".contains(&bytes[end - 1]);
            if !(byte == b'.' || byte.is_ascii_alphanumeric() || is_exponent_sign) {
                break;
            }
            end += 1;
        }
        Some((self.text[at..at + end].parse().ok()?, at + end))
    }
}

fn unescape(letter: u8) -> Option<u8> {
    match letter {
        b'0' => Some(0),
        b'n' => Some(b'\n'),
        b'r' => Some(b'\r'),
        b't' => Some(b'\t'),
        b'\\' | b'\'' | b'"' => Some(letter),
        _ => None,
    }
}

/// Reads a decimal, hexadecimal (`0x`), binary (`0b`) or octal (`0`) literal, as the assembler does.
/// One of 64 bits is in two's complement, so `0xffffffffffffffff` is -1.
///
/// # Errors
/// With a message, if `text` is no such literal.
#[inline]
pub fn parse_integer(text: &str) -> Result<i64, &'static str> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => parse_digits(&text[2..], 16),
        [b'0', b'b' | b'B', ..] => parse_digits(&text[2..], 2),
        [b'0', b'0'..=b'9', ..] => parse_digits(&text[1..], 8).map_err(|reason| match reason {
            NOT_A_NUMBER => "this is not a number; one that starts with 0 is octal",
            other => other,
        }),
        _ => parse_digits(text, 10),
    }
}

const NOT_A_NUMBER: &str = "this is not a number";

#[inline]
fn parse_digits(digits: &str, radix: u32) -> Result<i64, &'static str> {
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        core::num::IntErrorKind::PosOverflow => "this number does not fit in 64 bits",
        _ => NOT_A_NUMBER,
    });
    value.map(u64::cast_signed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_have_the_bases_of_c() {
        let cases = [
            ("0", 0),
            ("19", 19),
            ("017", 15),
            ("0x1F", 31),
            ("0B101", 5),
            ("0xffffffffffffffff", -1),
        ];
        for (text, value) in cases {
            assert_eq!(parse_integer(text), Ok(value), "{text}");
        }
        for text in ["", "0x", "08", "0b2", "1a", "0x10000000000000000"] {
            assert!(parse_integer(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_shift_loses_no_bit() {
        assert_eq!(shift_left(-1, 63), Some(i64::MIN));
        assert_eq!(shift_left(1, 63), Some(i64::MIN));
        assert_eq!([shift_left(4, 62), shift_left(1, 64), shift_left(1, -1)], [None; 3]);
    }
}
