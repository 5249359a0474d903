//! Why a line is not an instruction, and what would be right.

use core::{fmt, ops::Range};

use arrayvec::ArrayVec;

use super::{
    HasMatcher, MatchClass, Mnemonic, Word,
    classes::{spellings, words},
    tuples::{Placement, offset_in},
};
use crate::{
    EncodeError, OperandProblem, Register,
    tables::{Accepts, DeclaredRow},
};

/// How many alternatives a message lists.
const MAX_EXPECTED: usize = 10;

/// What is wrong with a line of assembly, and where. It prints as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AsmError<'a, T: HasMatcher> {
    start: usize,
    text: &'a str,
    problem: AsmProblem<T>,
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

/// Some classes, any of which would do. It prints as a list of alternatives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected<T: HasMatcher>(ArrayVec<MatchClass<T>, MAX_EXPECTED>);

impl<T: HasMatcher> Expected<T> {
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds `class`, unless the list is full or already has one that reads the same.
    pub(super) fn add(&mut self, class: MatchClass<T>) {
        let is_twin = |other| other == class || key(other).is_some_and(|k| key(class) == Some(k));
        if !self.0.is_full() && !self.iter().any(is_twin) {
            self.0.push(class);
        }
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
        Self { start, text, problem }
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

impl<T: HasMatcher> fmt::Display for AsmError<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ONLY: &str = "this assembler reads only instructions with constant operands";
        let text = self.text;
        match &self.problem {
            AsmProblem::Label => write!(f, "labels are not supported: {ONLY}"),
            AsmProblem::Directive => write!(f, "directives are not supported: {ONLY}"),
            AsmProblem::Symbol => write!(f, "symbols are not supported, as in `{text}`: {ONLY}"),
            AsmProblem::Syntax(message) => f.write_str(message),
            AsmProblem::UnknownMnemonic(None) => write!(f, "unknown instruction `{text}`"),
            AsmProblem::UnknownMnemonic(Some(nearest)) => {
                write!(f, "unknown instruction `{text}`; did you mean `{nearest}`?")
            }
            AsmProblem::UnavailableMnemonic(_) => write!(f, "this processor has no `{text}`"),
            AsmProblem::NoRegister(placement) => {
                write!(f, "this processor has no register `{text}`")?;
                placement.map_or(Ok(()), |placement| write!(f, ": {placement}"))
            }
            AsmProblem::Missing(expected) => write!(f, "{expected}"),
            AsmProblem::Unexpected { is_misplaced: true, .. } => {
                write!(f, "`{text}` must come earlier among the modifiers")
            }
            AsmProblem::Unexpected { expected, is_symbol, .. } => {
                write!(f, "{expected}, found `{text}`")?;
                f.write_str(if *is_symbol { " (symbols are not supported)" } else { "" })
            }
            AsmProblem::WrongValue(class) => wrong_value(f, *class, text),
            AsmProblem::NotSameAs(other) => {
                write!(f, "`{text}` must be the same as operand {other}")
            }
            AsmProblem::Unencodable(EncodeError::Operand {
                problem: OperandProblem::OutOfRange { min: 0, max: 0 },
                ..
            }) if Word::<T>::from_name(text).is_some() => {
                write!(f, "this instruction has no `{text}` on this processor")
            }
            AsmProblem::Unencodable(EncodeError::Operand { problem, .. }) if !text.is_empty() => {
                write!(f, "`{text}` {problem}")
            }
            AsmProblem::Unencodable(error) => write!(f, "{error}"),
        }
    }
}

impl<T: HasMatcher> core::error::Error for AsmError<'_, T> {}

fn wrong_value<T: HasMatcher>(
    f: &mut fmt::Formatter<'_>,
    class: MatchClass<T>,
    text: &str,
) -> fmt::Result {
    if let Some(diagnostic) = class.diagnostic() {
        return f.write_str(diagnostic);
    }
    match key(class) {
        Some(key) => write!(f, "`{key}` must be ")?,
        None => write!(f, "`{text}` is not allowed: expected ")?,
    }
    match &class.row().accepts {
        Accepts::Declared(syntax) => values::<T>(f, syntax),
        _ => write!(f, "{class}"),
    }
}

impl<T: HasMatcher> fmt::Display for Expected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(diagnostic) = self.iter().find_map(MatchClass::diagnostic) {
            return f.write_str(diagnostic);
        }
        f.write_str("expected ")?;
        if self.0.is_empty() {
            return f.write_str("the end of the line");
        }
        alternatives(f, self.iter(), describe)
    }
}

fn describe<T: HasMatcher>(f: &mut fmt::Formatter<'_>, class: MatchClass<T>) -> fmt::Result {
    match (&class.row().accepts, key(class)) {
        (_, Some(key)) => write!(f, "`{key}:`"),
        (&Accepts::Token(list), _) => words::<T>(list).take(1).try_for_each(|w| write!(f, "`{w}`")),
        (Accepts::Declared(syntax), _) => values::<T>(f, syntax),
        (Accepts::Hook(_), _) => write!(f, "an operand of class {class}"),
        (Accepts::Registers { .. } | Accepts::ByMode(_), _) => {
            let members = Register::<T>::all().filter(|&register| class.contains(register));
            // The members that are numbered from zero are the ordinary ones.
            match members.min_by_key(|member| member.encoding()) {
                Some(example) => write!(f, "a {class} register like `{}`", example.asm_name()),
                None => write!(f, "a {class} register"),
            }
        }
    }
}

fn key<T: HasMatcher>(class: MatchClass<T>) -> Option<Word<T>> {
    match class.row().accepts {
        Accepts::Declared(syntax) => words(syntax.keys).next(),
        _ => None,
    }
}

/// What a declared operand's value may be. A value with several spellings is listed by its first.
fn values<T: HasMatcher>(f: &mut fmt::Formatter<'_>, syntax: &DeclaredRow) -> fmt::Result {
    let all = spellings::<T>(syntax);
    let firsts = all.iter().filter(|&one| all.iter().find(|s| s.value == one.value) == Some(one));
    match (syntax.min, syntax.max) {
        _ if !all.is_empty() => {
            alternatives(f, firsts, |f, spelling| write!(f, "`{}`", Word::<T>::at(spelling.word)))
        }
        (i64::MIN, i64::MAX) => write!(f, "a number"),
        (min, max) if min == max => write!(f, "{min}"),
        (min, max) => write!(f, "a number from {min} to {max}"),
    }
}

/// Writes `a, b or c`.
fn alternatives<I: Iterator>(
    f: &mut fmt::Formatter<'_>,
    items: I,
    write: impl Fn(&mut fmt::Formatter<'_>, I::Item) -> fmt::Result,
) -> fmt::Result {
    let mut items = items.enumerate().peekable();
    while let Some((position, item)) = items.next() {
        f.write_str(match (position, items.peek()) {
            (0, _) => "",
            (_, Some(_)) => ", ",
            (_, None) => " or ",
        })?;
        write(f, item)?;
    }
    Ok(())
}

impl<T: HasMatcher> fmt::Display for Placement<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.first.asm_name(), self.last.asm_name());
        write!(f, "those of this width go from `{first}` to `{last}`")?;
        match self.stride {
            1 => Ok(()),
            stride => write!(f, ", and start at a multiple of {stride}"),
        }
    }
}
