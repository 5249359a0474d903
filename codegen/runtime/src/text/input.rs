//! What rows are matched against: a line of text, or operands that the caller has parsed.

use core::ops::Range;

use super::{HasMatcher, ParsedOperand, element::Element};
use crate::{Operand, tables::Gap};

/// An input as the elements of a row read it. A position counts its bytes, or its operands.
pub(super) trait Input<T: HasMatcher>: Scan<T> {
    /// Where the next element starts, if `gap` stands at `at`; or else where it was missed.
    /// `follows_operand` tells that more than the mnemonic has been read.
    fn cross(&self, gap: Gap, at: usize, follows_operand: bool) -> Result<usize, usize>;

    /// Where an operand starts that is left over at `at`, if one is.
    fn excess(&self, at: usize) -> Option<usize>;

    /// The longest reading of `element` at `at` that ends by `limit`. It is no hook's.
    fn read(&self, element: Element<T>, at: usize, limit: usize) -> Result<Reading<T>, Miss>;
}

/// An input as a hook sees it, and as messages quote it: one operand after another.
pub(super) trait Scan<T: HasMatcher> {
    /// The operand at `at`, or after a comma there, with its place; `None` at the end.
    fn scan(&self, at: usize) -> Result<Option<Scanned<'_, T>>, Flaw>;
}

pub(super) type Scanned<'a, T> = (ParsedOperand<'a, T>, Range<usize>);

/// What an element has read.
pub(super) struct Reading<T> {
    /// A token makes none.
    pub(super) value: Option<Operand<T>>,
    pub(super) end: usize,
    /// Whether it is wholly in brackets, which another row may have as tokens.
    pub(super) is_enclosed: bool,
    /// Whether its value only holds the place of a number that is not known yet.
    pub(super) is_open: bool,
}

impl<T> Reading<T> {
    #[inline(always)]
    pub(super) fn new(value: Option<Operand<T>>, end: usize) -> Self {
        Self { value, end, is_enclosed: false, is_open: false }
    }
}

/// Why an element has read nothing.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    /// Something of another kind is there.
    Kind,
    /// The right kind is there, up to this position, but its value is not allowed.
    Value(usize),
    /// What is there could be no operand at all.
    Malformed(Flaw),
}

/// Malformed text.
#[derive(Clone, Copy)]
pub(super) struct Flaw {
    pub(super) start: usize,
    pub(super) end: usize,
    /// What is wrong; `None` for a symbol.
    pub(super) message: Option<&'static str>,
}

impl Flaw {
    pub(super) fn new(Range { start, end }: Range<usize>, message: &'static str) -> Self {
        Self { start, end, message: Some(message) }
    }

    pub(super) fn symbol(Range { start, end }: Range<usize>) -> Self {
        Self { start, end, message: None }
    }
}

impl From<Flaw> for Miss {
    fn from(flaw: Flaw) -> Self {
        Self::Malformed(flaw)
    }
}
