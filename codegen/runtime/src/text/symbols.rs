//! Symbols and operand modifiers, which only a line of a whole program may have.

use super::{
    HasMatcher, Operator, Terms,
    line::{Line, starts_name},
    operand::Value,
};
use crate::{
    HasProgram, Modifier,
    tables::{ByteSet, ModifierInput, Position, ProgramTable},
};

const IN_SYMBOL: &ByteSet =
    &ByteSet::of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$");

/// What a line of a program can refer to.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    table: &'static ProgramTable,
    constant: &'a dyn Fn(&str) -> Option<i64>,
}

impl<'a> Scope<'a> {
    /// A scope in which `constant` gives the value of each symbol that is known to be a number.
    pub fn new(target: impl HasProgram, constant: &'a dyn Fn(&str) -> Option<i64>) -> Self {
        Self { table: target.program_table(), constant }
    }
}

impl ProgramTable {
    /// The length of the symbol that `text` starts with: a name, one in quotes, or a way to write `.`.
    #[inline]
    pub fn symbol_length(&self, text: &[u8]) -> Option<usize> {
        let rest = |start: usize| {
            start + text[start..].iter().take_while(|&&byte| IN_SYMBOL.contains(byte)).count()
        };
        let has = |prefix: &&str| !prefix.is_empty() && text.starts_with(prefix.as_bytes());
        match *text {
            [first, ..] if starts_name(first) => Some(rest(1)),
            [b'"', ref inside @ ..] => Some(inside.iter().position(|&byte| byte == b'"')? + 2),
            _ if has(&self.scoped_label_prefix) => Some(rest(self.scoped_label_prefix.len())),
            _ => self.here_symbols.iter().copied().find(has).map(str::len),
        }
    }
}

impl<T: HasMatcher> Line<'_, T> {
    /// The end of the symbol at `at`, or of a reference such as `1f`.
    pub(super) fn symbol_end(&self, at: usize) -> Option<usize> {
        let (table, rest) = (self.scope?.table, self.rest(at));
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        if digits == 0 {
            return Some(at + table.symbol_length(rest)?);
        }
        let end = at + digits + 1;
        (matches!(rest.get(digits), Some(b'b' | b'f')) && !self.joins(end, end)).then_some(end)
    }

    /// The modifier at `at`, among those that follow a symbol or the others, and the position after it.
    pub(super) fn modifier(
        &self,
        at: usize,
        follows_symbol: bool,
    ) -> Option<(Modifier, Position, usize)> {
        let &first = self.rest(at).first()?;
        (0..).zip(self.scope?.table.modifiers).find_map(|(index, row)| {
            let (text, end) = (row.text.as_bytes(), at + row.text.len());
            let is_here = text.first() == Some(&first)
                && (row.position == Position::AfterSymbol) == follows_symbol
                && self.rest(at).starts_with(text)
                && !self.joins(end, end);
            is_here.then_some((Modifier(index), row.position, end))
        })
    }

    /// Whether a symbol that is known to be a number follows, after any signs and brackets.
    #[inline]
    pub(super) fn starts_constant(&self, at: usize) -> bool {
        self.scope.is_some() && self.is_constant(self.after_signs(at))
    }

    fn is_constant(&self, at: usize) -> bool {
        let known = |scope: Scope| (scope.constant)(&self.text[at..self.symbol_end(at)?]);
        self.scope.and_then(known).is_some()
    }

    /// Whether a symbol or a modifier follows, after any signs and brackets. What the instruction
    /// has another use for is no symbol, except in a distance: compilers write `call f1`.
    #[inline]
    pub(super) fn starts_symbol(&self, at: usize, is_distance: bool) -> bool {
        self.scope.is_some() && self.is_symbol(self.after_signs(at), is_distance)
    }

    fn is_symbol(&self, at: usize, is_distance: bool) -> bool {
        let Some(end) = self.symbol_end(at) else { return self.modifier(at, false).is_some() };
        match self.name(at) {
            _ if is_distance => true,
            Ok((Value::Word(_), word_end)) if word_end < end => true,
            Ok((Value::Word(word), _)) if word.registers().len() == 0 => {
                let mut rows = self.mnemonics().take(1).flat_map(|(mnemonic, _)| mnemonic.rows());
                self.is_constant(at)
                    || !rows.any(|row| row.elements().any(|one| one.has_word(word)))
            }
            Ok((value, _)) => value == Value::Unknown,
            Err(_) => false,
        }
    }
}

/// As much of an expression's value as can be known while its line is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Estimate {
    Literal(i64),
    /// It has symbols, and all of them are known to be numbers.
    Named(i64),
    Unknown,
}

impl Estimate {
    #[inline]
    pub(super) fn value(self) -> Option<i64> {
        match self {
            Self::Literal(value) | Self::Named(value) => Some(value),
            Self::Unknown => None,
        }
    }
}

/// Estimates expressions in a scope, or as lines that stand alone have them.
pub(super) struct Estimator<'a>(pub(super) Option<Scope<'a>>);

impl Terms for Estimator<'_> {
    type Value = Estimate;

    #[inline]
    fn number(&mut self, number: i64) -> Estimate {
        Estimate::Literal(number)
    }

    fn symbol(&mut self, name: &str) -> Result<Estimate, &'static str> {
        Ok(self
            .0
            .and_then(|scope| (scope.constant)(name))
            .map_or(Estimate::Unknown, Estimate::Named))
    }

    fn modify(&mut self, modifier: Modifier, value: Estimate) -> Result<Estimate, &'static str> {
        let row = self.0.map(|scope| scope.table.modifier(modifier));
        let row = row.filter(|row| {
            row.input == ModifierInput::Value && row.position != Position::AfterSymbol
        });
        let bits = row.zip(value.value()).and_then(|(row, value)| row.apply(value));
        Ok(bits.map_or(Estimate::Unknown, Estimate::Named))
    }

    fn apply(
        &mut self,
        operator: Operator,
        left: Estimate,
        right: Estimate,
    ) -> Result<Estimate, &'static str> {
        let Some((one, other)) = left.value().zip(right.value()) else {
            return Ok(Estimate::Unknown);
        };
        let value = operator.apply(one, other)?;
        Ok(match (left, right) {
            (Estimate::Literal(_), Estimate::Literal(_)) => Estimate::Literal(value),
            _ => Estimate::Named(value),
        })
    }
}
