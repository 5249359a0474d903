//! Cuts a line into operands without knowing its rows, for hooks and for messages.

use arrayvec::ArrayVec;

use super::{
    HasMatcher, ParsedOperand,
    input::{Flaw, Scan, Scanned},
    line::{Line, starts_name},
    operand::{Key, Value},
};
use crate::tables::MAX_MATCH_OPERANDS;

impl<T: HasMatcher> Scan<T> for Line<'_, T> {
    fn scan(&self, at: usize) -> Result<Option<Scanned<'_, T>>, Flaw> {
        let start = self.skip_blanks(self.after(b',', at).unwrap_or(at));
        if self.is_done(start) {
            return Ok(None);
        }
        let (value, end) = self.plain_value(start)?;
        let operand = |key, (value, end)| {
            (ParsedOperand { text: &self.text[start..end], key, value }, start..end)
        };
        Ok(Some(match self.key(value, start, end) {
            Some((key, mark, inside)) => operand(key, self.value_after_key(mark, inside)?),
            None => operand(Key::None, (value, end)),
        }))
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// The operands from `at` on, up to the first that is malformed.
    pub(super) fn operands(&self, mut at: usize) -> ArrayVec<Scanned<'_, T>, MAX_MATCH_OPERANDS> {
        let next = || self.scan(at).ok().flatten().inspect(|(_, span)| at = span.end);
        core::iter::from_fn(next).take(MAX_MATCH_OPERANDS).collect()
    }

    #[inline]
    fn plain_value(&self, at: usize) -> Result<(Value<T>, usize), Flaw> {
        if self.starts_number(at) {
            return match self.real(at) {
                Some((real, end)) => Ok((Value::Real(real), end)),
                None => self.integer(at),
            };
        }
        let prefixed = self.after_register_prefix(at).and_then(|at| self.name(at).ok());
        match prefixed
            .filter(|(value, _)| value.register(|_| true).is_some())
            .map_or_else(|| self.name(at), Ok)
        {
            Ok((Value::Unknown, _)) if self.starts_constant(at) => self.integer(at),
            name => name,
        }
    }

    fn integer(&self, at: usize) -> Result<(Value<T>, usize), Flaw> {
        let number = self.leading_expression(at)?;
        Ok((Value::Integer(number.known(at)?), number.end))
    }

    /// The key that the word from `start` to `end` is, its mark, and where its value starts.
    #[inline]
    fn key(&self, word: Value<T>, start: usize, end: usize) -> Option<(Key<T>, u8, usize)> {
        let (key, mark) = match word {
            Value::Word(word) if word.row().key_mark != 0 => {
                (Key::Known(word), word.row().key_mark)
            }
            _ if self.dialect().has_keys && starts_name(self.byte(start)) => (Key::Unknown, b':'),
            _ => return None,
        };
        Some((key, mark, self.skip_blanks(self.after(mark, end)?)))
    }

    fn value_after_key(&self, mark: u8, at: usize) -> Result<(Value<T>, usize), Flaw> {
        if self.is_done(at) {
            return Ok((Value::Unknown, self.end_before(at)));
        }
        let (value, end) = self.plain_value(at).or_else(|_| self.name(at))?;
        let closed = (mark == b'(').then(|| self.after(b')', end)).flatten();
        Ok((value, closed.unwrap_or(end)))
    }
}
