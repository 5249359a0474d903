//! Literals, and the expressions that operands are.

use super::{
    HasMatcher,
    expression::{Precedence, Reader, Stop},
    input::Flaw,
    line::Line,
    symbols::{Estimate, Estimator},
};
use crate::tables::Extent;

/// More characters than any literal of 64 bits needs.
const MAX_LITERAL: usize = 80;

/// The value of an expression.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub(super) value: Estimate,
    pub(super) end: usize,
    /// Whether one pair of brackets holds all of it.
    pub(super) is_enclosed: bool,
}

impl Number {
    /// Its value, where that is needed at once. Its text starts at `start`.
    #[inline]
    pub(super) fn known(self, start: usize) -> Result<i64, Flaw> {
        self.value.value().ok_or(Flaw::new(start..self.end, "this value must be known by now"))
    }
}

type Evaluated = Result<(i64, usize), Flaw>;

impl<T: HasMatcher> Line<'_, T> {
    /// Whether a literal follows, after any signs and brackets.
    #[inline]
    pub(super) fn starts_number(&self, at: usize) -> bool {
        let at = self.after_signs(at);
        self.byte(at).is_ascii_digit()
            || self.prefixed(at).is_some()
            || self.byte(at) == b'\'' && self.dialect().character_literals
    }

    #[inline]
    pub(super) fn after_signs(&self, at: usize) -> usize {
        let is_sign = |byte: &&u8| matches!(byte, b'-' | b'+' | b'~' | b'(' | b' ' | b'\t');
        at + self.rest(at).iter().take_while(is_sign).count()
    }

    /// The expression at `at`, as far as an operand of this `extent` goes. A comparison must be in
    /// brackets, since its marks may be tokens.
    #[inline]
    pub(super) fn expression(&self, extent: Extent, at: usize) -> Result<Number, Flaw> {
        match extent {
            Extent::Whole => self.number_until(Stop::Never, Precedence::Comparison, at),
            Extent::BeforeSign => self.number_until(Stop::AtSign, Precedence::Comparison, at),
            Extent::Term | Extent::PartOfName | Extent::PartOfWord => {
                self.number_until(Stop::Never, Precedence::Product, at)
            }
        }
    }

    /// The expression at `at`, leaving an operator that joins it to something else.
    pub(super) fn leading_expression(&self, at: usize) -> Result<Number, Flaw> {
        self.number_until(Stop::AtOtherText, Precedence::Comparison, at)
    }

    #[inline]
    fn number_until(&self, stop: Stop, floor: Precedence, at: usize) -> Result<Number, Flaw> {
        let mut reader = Reader { line: self, terms: &mut Estimator(self.scope) };
        let first = reader.term(at, 0)?;
        let (value, end) = reader.operations(at, first, floor, stop, 0)?;
        Ok(Number { value, end, is_enclosed: end == first.1 && self.byte(at) == b'(' })
    }

    /// The literal at `start` with its end, if one starts there.
    #[inline]
    pub(super) fn number_literal(&self, start: usize) -> Option<Evaluated> {
        let (end, value) = match (self.prefixed(start), self.byte(start)) {
            (Some((digits, radix)), _) => {
                let end = self.token_end(digits);
                (end, parse_digits(&self.text[digits..end], radix))
            }
            (_, b'0'..=b'9') => {
                let end = self.token_end(start);
                (end, self.unprefixed(&self.text[start..end]))
            }
            (_, b'\'') if self.dialect().character_literals => return Some(self.character(start)),
            _ => return None,
        };
        Some(value.map(|value| (value, end)).map_err(|why| Flaw::new(start..end, why)))
    }

    #[inline]
    fn unprefixed(&self, text: &str) -> Result<i64, &'static str> {
        match text.as_bytes() {
            [b'0', b'0'..=b'9', ..] if self.dialect().decimal_zeros => parse_digits(text, 10),
            _ => parse_integer(text),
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
                .map_or_else(|| self.unprefixed(text), |(_, radix)| parse_digits(text, radix));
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
}
