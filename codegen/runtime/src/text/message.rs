//! Puts errors into words.

use core::fmt;

use super::{
    AsmError, AsmProblem, Expected, HasMatcher, MatchClass, Placement, Repair, Word,
    classes::{spellings, words},
};
use crate::{
    EncodeError, OperandProblem, Register,
    tables::{Accepts, DeclaredRow},
};

impl<T: HasMatcher> fmt::Display for AsmError<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ONLY: &str = "this assembler reads only instructions with constant operands";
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
            &AsmProblem::NeedsRegister(class, repair) => {
                let (what, place) = match repair {
                    Repair::AddResult => ("a destination", "before"),
                    Repair::AddSource => ("one more operand", "before"),
                    Repair::Replace => ("another operand", "in place of"),
                };
                write!(f, "`{text}` needs {what} {place} `{mentioned}`: ")?;
                describe(f, class)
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
                write!(f, "`{mentioned}` {problem}")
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
    match class.key() {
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
        if self.iter().len() == 0 {
            return f.write_str("the end of the line");
        }
        alternatives(f, self.iter(), describe)
    }
}

fn describe<T: HasMatcher>(f: &mut fmt::Formatter<'_>, class: MatchClass<T>) -> fmt::Result {
    match (&class.row().accepts, class.key()) {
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
