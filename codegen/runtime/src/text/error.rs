//! Why a line is not an instruction, and what would be right.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::{HasMatcher, MatchClass, Mnemonic, Placement};
use crate::EncodeError;

/// How many alternatives a message lists.
const MAX_EXPECTED: usize = 10;

/// What is wrong with a line of assembly, and where. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AsmError<'a, T: HasMatcher> {
    start: usize,
    pub(super) text: &'a str,
    /// Some other text that the message quotes.
    pub(super) mentioned: &'a str,
    pub(super) problem: AsmProblem<T>,
}

/// What is wrong with the text that an [`AsmError`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AsmProblem<T: HasMatcher> {
    /// It defines a label.
    Label,
    /// It is a directive.
    Directive,
    /// It is a symbol, in an expression or an assignment.
    Symbol,
    /// It is malformed, as this message says.
    Syntax(&'static str),
    /// No subtarget has this mnemonic. This one of the subtarget's is nearly the same.
    UnknownMnemonic(Option<Mnemonic<T>>),
    /// Only other subtargets have this mnemonic.
    UnavailableMnemonic(Mnemonic<T>),
    /// The subtarget has no such register. It has those of the same width in these places.
    NoRegister(Option<Placement<T>>),
    /// It lists registers that do not follow each other, where one of these is needed.
    NotConsecutive(Expected<T>),
    /// It is a modifier of another form, which has a register of this class further left.
    NeedsRegister(MatchClass<T>, Repair),
    /// The line ends where one of these is needed.
    Missing(Expected<T>),
    /// It fits none of the classes that can stand here.
    Unexpected {
        /// Those classes.
        expected: Expected<T>,
        /// It is a name that the syntax does not have.
        is_symbol: bool,
        /// It would be right further to the left.
        is_misplaced: bool,
    },
    /// It is of this class's kind, but its value is not allowed.
    WrongValue(MatchClass<T>),
    /// It must repeat this operand, counted from 1.
    NotSameAs(usize),
    /// The line matches an instruction, which the encoder refuses.
    Unencodable(EncodeError<T>),
}

/// How a line must change to have the register that it needs. The likeliest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    /// It lacks a result.
    AddResult,
    /// It has something else in that place.
    Replace,
    /// It lacks a source.
    AddSource,
}

/// Some classes, any of which would do. It prints as a list of alternatives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected<T: HasMatcher>(ArrayVec<MatchClass<T>, MAX_EXPECTED>);

impl<T: HasMatcher> Expected<T> {
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Adds each of `classes`, unless the list is full or already has one that reads the same.
    pub(super) fn extend(&mut self, classes: impl IntoIterator<Item = MatchClass<T>>) {
        for class in classes {
            let is_twin = |other: MatchClass<T>| {
                other == class || other.key().is_some() && other.key() == class.key()
            };
            if !self.0.is_full() && !self.iter().any(is_twin) {
                self.0.push(class);
            }
        }
    }

    /// At the end of a line, only what may not be left out is missing.
    pub(super) fn required(mut self) -> Self {
        self.0.retain(|class| !class.is_optional());
        self
    }

    /// The classes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = MatchClass<T>> + Clone {
        self.0.iter().copied()
    }
}

impl<'a, T: HasMatcher> AsmError<'a, T> {
    /// `text` is a slice of `line`.
    pub(super) fn new(line: &str, text: &'a str, problem: AsmProblem<T>) -> Self {
        let start = offset_in(line, text);
        Self { start, text, mentioned: "", problem }
    }

    pub(super) fn mentioning(self, mentioned: &'a str) -> Self {
        Self { mentioned, ..self }
    }

    /// The bytes of the line that are to blame; empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What is wrong with them.
    pub fn problem(&self) -> &AsmProblem<T> {
        &self.problem
    }
}

/// Where `part`, which is a slice of `line`, starts in it.
pub(super) fn offset_in(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}
