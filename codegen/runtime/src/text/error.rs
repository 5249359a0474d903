//! Why a line is not an instruction, and what would be right.

use core::ops::Range;

use arrayvec::ArrayVec;

use super::{HasMatcher, MatchClass, Mnemonic, Placement, element::Element, input::Flaw};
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
    /// It is a modifier of another form, which has such a register further left.
    NeedsRegister(Expected<T>, Repair),
    /// These marks must come before it.
    Unseparated(&'static str),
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
    /// It is of this kind, but its value is not allowed.
    WrongValue(Expected<T>),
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
pub struct Expected<T: HasMatcher>(ArrayVec<Element<T>, MAX_EXPECTED>);

impl<T: HasMatcher> Expected<T> {
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    /// Adds `element`, unless the list is full or already has one that reads the same.
    pub(super) fn add(&mut self, element: Element<T>) {
        let is_twin = |other: Element<T>| {
            other.row().accepts == element.row().accepts
                || other.key().is_some() && other.key() == element.key()
        };
        if !self.0.is_full() && !self.elements().any(is_twin) {
            self.0.push(element);
        }
    }

    pub(super) fn elements(&self) -> impl ExactSizeIterator<Item = Element<T>> + Clone {
        self.0.iter().copied()
    }

    pub(super) fn into_elements(self) -> impl Iterator<Item = Element<T>> {
        self.0.into_iter()
    }

    /// The classes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = MatchClass<T>> + Clone {
        self.elements().map(Element::class)
    }
}

impl<T: HasMatcher> AsmError<'_, T> {
    /// The bytes of the line that are to blame; empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What is wrong with them.
    pub fn problem(&self) -> &AsmProblem<T> {
        &self.problem
    }
}

/// An [`AsmError`] by its positions alone, so that it can move from a changed line to the original.
pub(super) struct Fault<T: HasMatcher> {
    pub(super) span: Range<usize>,
    pub(super) mention: Mention,
    pub(super) problem: AsmProblem<T>,
}

/// Some other text that a message quotes.
pub(super) enum Mention {
    Span(Range<usize>),
    Name(&'static str),
}

impl<T: HasMatcher> Fault<T> {
    pub(super) fn new(span: Range<usize>, problem: AsmProblem<T>) -> Self {
        Self { span, mention: Mention::Name(""), problem }
    }

    pub(super) fn moved(self, to: impl Fn(Range<usize>) -> Range<usize>) -> Self {
        let mention = match self.mention {
            Mention::Span(span) => Mention::Span(to(span)),
            name => name,
        };
        Self { span: to(self.span), mention, problem: self.problem }
    }

    #[cold]
    pub(super) fn in_line(self, line: &str) -> AsmError<'_, T> {
        let start = (0..=self.span.start.min(line.len())).rfind(|&at| line.is_char_boundary(at));
        let text = |span| line.get(span).unwrap_or_default();
        let mentioned = match self.mention {
            Mention::Span(span) => text(span),
            Mention::Name(name) => name,
        };
        AsmError {
            start: start.unwrap_or(0),
            text: text(self.span),
            mentioned,
            problem: self.problem,
        }
    }
}

impl<T: HasMatcher> From<Flaw> for Fault<T> {
    fn from(Flaw { start, end, message }: Flaw) -> Self {
        Self::new(start..end, message.map_or(AsmProblem::Symbol, AsmProblem::Syntax))
    }
}
