//! Puts errors into words.

use core::fmt;

use super::{
    AsmError, AsmProblem, Expected, HasMatcher, MatchClass, Placement, Repair,
    element::{Element, Word},
};
use crate::{
    EncodeError, OperandProblem,
    tables::{Accepts, NotationRow},
};

impl<T: HasMatcher> fmt::Display for AsmError<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ONLY: &str = "one line alone must be an instruction with constant operands";
        let &Self { text, mentioned, .. } = self;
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
            AsmProblem::NotConsecutive(expected) => {
                write!(f, "the registers of `{text}` must be consecutive: {expected}")
            }
            AsmProblem::NeedsRegister(needed, repair) => {
                let (what, place) = match repair {
                    Repair::AddResult => ("a destination", "before"),
                    Repair::AddSource => ("one more operand", "before"),
                    Repair::Replace => ("another operand", "in place of"),
                };
                write!(f, "`{text}` needs {what} {place} `{mentioned}`: ")?;
                alternatives(f, needed.elements(), describe)
            }
            AsmProblem::Unseparated(marks) => write!(f, "expected `{marks}` before this"),
            AsmProblem::Missing(expected) => write!(f, "{expected}"),
            AsmProblem::Unexpected { is_misplaced: true, .. } => {
                write!(f, "`{text}` must come earlier among the modifiers")
            }
            AsmProblem::Unexpected { expected, is_symbol, .. } => {
                write!(f, "{expected}, found `{text}`")?;
                f.write_str(if *is_symbol { " (symbols are not supported)" } else { "" })
            }
            AsmProblem::WrongValue(expected) => {
                expected.elements().try_for_each(|element| wrong_value(f, element, text))
            }
            AsmProblem::NotSameAs(other) => {
                write!(f, "`{text}` must be the same as operand {other}")
            }
            AsmProblem::Unencodable(EncodeError::Operand {
                opcode,
                problem: OperandProblem::OutOfRange { min: 0, max: 0 },
                ..
            }) if text.starts_with(char::is_alphabetic)
                && Word::from_name_in(opcode.target(), text).is_some() =>
            {
                write!(f, "this instruction has no `{text}` on this processor")
            }
            AsmProblem::Unencodable(EncodeError::Operand { problem, .. }) if !text.is_empty() => {
                write!(f, "`{mentioned}` {problem}")
            }
            AsmProblem::Unencodable(error) => write!(f, "{error}"),
        }
    }
}

impl<T: HasMatcher> core::error::Error for AsmError<'_, T> {}

fn wrong_value<T: HasMatcher>(
    f: &mut fmt::Formatter<'_>,
    element: Element<T>,
    text: &str,
) -> fmt::Result {
    if let Some(diagnostic) = element.class().diagnostic() {
        return f.write_str(diagnostic);
    }
    match element.key() {
        Some(key) => write!(f, "`{key}` must be ")?,
        None => write!(f, "`{text}` is not allowed: expected ")?,
    }
    element.notation().map_or(Ok(()), |notation| values(f, element.target(), notation))
}

impl<T: HasMatcher> fmt::Display for Expected<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(diagnostic) = self.iter().find_map(MatchClass::diagnostic) {
            return f.write_str(diagnostic);
        }
        f.write_str("expected ")?;
        if self.iter().len() == 0 {
            return f.write_str("the end of the line");
        }
        alternatives(f, self.elements(), describe)
    }
}

fn describe<T: HasMatcher>(f: &mut fmt::Formatter<'_>, element: Element<T>) -> fmt::Result {
    let (target, class) = (element.target(), element.class());
    let word = |word| Word::of(target, word);
    match (element.row().accepts, element.notation(), element.key()) {
        (_, Some(notation), Some(key)) => match notation.after_value {
            Some(closing) => write!(f, "`{key}{}N{}`", word(notation.after_key), word(closing)),
            None => write!(f, "`{key}{}`", word(notation.after_key)),
        },
        (_, Some(notation), None) => values(f, target, notation),
        (Accepts::Token(list), ..) => {
            Word::listed(target, list).take(1).try_for_each(|one| write!(f, "`{one}`"))
        }
        (Accepts::Numeral(number), ..) => write!(f, "`{}`", word(number)),
        (Accepts::Hook(_), ..) => write!(f, "an operand of class {class}"),
        _ => match element.example(|_| true) {
            Some(example) => write!(f, "a {class} register like `{}`", example.asm_name()),
            None => write!(f, "a {class} register"),
        },
    }
}

/// What the value of an operand in `notation` may be.
fn values<T: HasMatcher>(
    f: &mut fmt::Formatter<'_>,
    target: T,
    notation: &NotationRow,
) -> fmt::Result {
    match (notation.min, notation.max) {
        _ if notation.offered != 0 => {
            alternatives(f, Word::listed(target, notation.offered), |f, word| match word.name() {
                "" => f.write_str("another"),
                name => write!(f, "`{name}`"),
            })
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
