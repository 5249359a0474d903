//! Numbers, and constant expressions over integers.

use super::{
    AsmProblem, HasMatcher,
    lexer::{Lexed, Lexer, starts_comment, starts_word},
    operand::Value,
};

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

impl<'a, T: HasMatcher> Lexer<'a, '_, T> {
    /// Whether a digit follows, after any signs and brackets. Otherwise those are tokens, as in
    /// `(sp)`.
    #[inline]
    pub(super) fn starts_number(&self) -> bool {
        let mut bytes = self.rest().bytes();
        let first = bytes.find(|byte| !b"-+~( \t".contains(byte));
        first.is_some_and(|byte| byte.is_ascii_digit())
    }

    #[inline]
    pub(super) fn number(&mut self) -> Lexed<'a, Value<T>, T> {
        match self.real() {
            Some(real) => Ok(Value::Real(real)),
            None => self.integer().map(Value::Integer),
        }
    }

    #[inline]
    pub(super) fn integer(&mut self) -> Lexed<'a, i64, T> {
        self.expression(0, 0)
    }

    /// Takes a number that has a decimal point or an exponent.
    #[inline]
    fn real(&mut self) -> Option<f64> {
        let bytes = self.rest().as_bytes();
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
        let real = self.rest()[..end].parse().ok()?;
        self.at += end;
        Some(real)
    }

    /// Takes terms joined by operators that bind tighter than `floor`.
    fn expression(&mut self, floor: u8, depth: u32) -> Lexed<'a, i64, T> {
        self.skip_blanks();
        let start = self.at;
        let mut value = self.term(depth)?;
        while let Some(operator) = self.next_operator().filter(|op| op.precedence > floor) {
            self.skip_blanks();
            self.at += operator.text.len();
            let right = self.expression(operator.precedence, depth)?;
            let problem = AsmProblem::Syntax("this expression has no value in 64 bits");
            value = (operator.apply)(value, right).ok_or_else(|| self.error(start, problem))?;
        }
        Ok(value)
    }

    #[inline]
    fn next_operator(&self) -> Option<&'static Operator> {
        if !self.peek_past_blanks().is_ascii_punctuation() {
            return None;
        }
        let rest = self.rest().trim_ascii_start();
        let operator = OPERATORS.iter().find(|op| rest.starts_with(op.text));
        operator.filter(|_| !starts_comment::<T>(rest.as_bytes()))
    }

    pub(super) fn term(&mut self, depth: u32) -> Lexed<'a, i64, T> {
        self.skip_blanks();
        let (start, first) = (self.at, self.peek());
        let text = self.word_or_mark();
        let problem = match first {
            b'0'..=b'9' => match parse_integer(text) {
                Ok(value) => return Ok(value),
                Err(reason) => AsmProblem::Syntax(reason),
            },
            _ if depth == MAX_DEPTH => AsmProblem::Syntax("this expression is nested too deeply"),
            b'+' => return self.term(depth + 1),
            b'-' => return Ok(self.term(depth + 1)?.wrapping_neg()),
            b'~' => return Ok(!self.term(depth + 1)?),
            b'(' => match self.expression(0, depth + 1)? {
                value if self.eat(b')') => return Ok(value),
                _ => AsmProblem::Syntax("this `(` is never closed"),
            },
            _ if starts_word(first) => AsmProblem::Symbol,
            _ => AsmProblem::Syntax("expected a number"),
        };
        Err(self.error(start, problem))
    }
}

/// Reads a decimal, hexadecimal (`0x`), binary (`0b`) or octal (`0`) literal, as the assembler does.
/// One of 64 bits is in two's complement, so `0xffffffffffffffff` is -1.
///
/// # Errors
/// With a message, if `text` is no such literal.
#[inline]
pub fn parse_integer(text: &str) -> Result<i64, &'static str> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|error| match error.kind() {
        core::num::IntErrorKind::PosOverflow => "this number does not fit in 64 bits",
        _ if radix == 8 => "this is not a number; one that starts with 0 is octal",
        _ => "this is not a number",
    });
    value.map(u64::cast_signed)
}
