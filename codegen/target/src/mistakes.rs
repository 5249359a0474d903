//! Errors in definitions.

use std::fmt;

use tdgen_records::{Diagnostic, Severity};

use crate::{Prelude, limits};

/// How many independent mistakes are reported together. One faulty class can spoil thousands of
/// defs, and they would all say the same.
const MOST_REPORTED: usize = 20;

/// One or more mistakes in the definitions.
///
/// [`Records::report`](tdgen_records::Records::report) attaches the sources, for printing.
#[derive(Clone, Debug)]
pub struct Mistakes(Vec<Diagnostic>);

impl Mistakes {
    /// Collects every success, or else the mistakes among the results.
    pub(crate) fn gather<T, C: FromIterator<T>>(
        results: impl IntoIterator<Item = Result<T, Diagnostic>>,
    ) -> Result<C, Self> {
        let mut mistakes = Vec::new();
        let successes = results
            .into_iter()
            .map_while(|result| {
                let success = result.map_err(|mistake| mistakes.push(mistake)).ok();
                let is_enough = mistakes.len() == MOST_REPORTED
                    || mistakes.last().is_some_and(limits::is_refusal);
                (!is_enough).then_some(success)
            })
            .flatten()
            .collect();
        if mistakes.is_empty() { Ok(successes) } else { Err(Self(mistakes)) }
    }
}

impl Prelude {
    /// Judges mistakes that LLVM lets pass: errors with our prelude, and warnings with LLVM's.
    pub(crate) fn judge(self, mistakes: Mistakes) -> Result<Vec<Diagnostic>, Mistakes> {
        match self {
            Self::Tdgen if !mistakes.0.is_empty() => Err(mistakes),
            _ => Ok(mistakes.0.iter().map(as_warning).collect()),
        }
    }
}

fn as_warning(error: &Diagnostic) -> Diagnostic {
    let warning = Diagnostic::new(Severity::Warning, error.span(), error.message());
    let warning =
        error.notes().iter().fold(warning, |all, note| all.note(note.span, &note.message));
    error.advice().into_iter().fold(warning, Diagnostic::help)
}

impl From<Diagnostic> for Mistakes {
    fn from(mistake: Diagnostic) -> Self {
        Self(vec![mistake])
    }
}

/// Keeps the first few.
impl FromIterator<Diagnostic> for Mistakes {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(mistakes: I) -> Self {
        Self(mistakes.into_iter().take(MOST_REPORTED).collect())
    }
}

impl IntoIterator for Mistakes {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

/// The first mistake's message.
impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.first().map_or(Ok(()), |first| first.fmt(f))
    }
}

impl std::error::Error for Mistakes {}
