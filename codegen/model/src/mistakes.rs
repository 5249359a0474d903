//! Errors in definitions.

use std::fmt;

use tdgen_records::{Diagnostic, Severity};

use crate::{Prelude, limits};

/// How many independent mistakes are reported together. One faulty class can spoil thousands of
/// defs, and they would all say the same.
const MOST_REPORTED: usize = 20;

/// How many repeats are counted before the search ends.
const MOST_COUNTED: usize = 1_000;

/// One or more mistakes in the definitions. One that spoils several defs of a loop or a multiclass is
/// there once.
///
/// [`Records::report`](tdgen_records::Records::report) attaches the sources, for printing.
#[derive(Clone, Debug, Default)]
pub struct Mistakes(Vec<Mistake>);

#[derive(Clone, Debug)]
struct Mistake {
    first: Diagnostic,
    /// How many more defs have it.
    repeats: usize,
}

impl Mistakes {
    /// Collects every success, or else the mistakes among the results.
    pub(crate) fn gather<T, C: FromIterator<T>>(
        results: impl IntoIterator<Item = Result<T, Diagnostic>>,
    ) -> Result<C, Self> {
        let mut mistakes = Self::default();
        let successes = results.into_iter().map_while(|result| match result {
            Ok(success) => Some(Some(success)),
            Err(mistake) => mistakes.add(mistake).then_some(None),
        });
        let successes = successes.flatten().collect();
        if mistakes.0.is_empty() { Ok(successes) } else { Err(mistakes) }
    }

    /// Both successes, or else the mistakes of either.
    pub(crate) fn both<A, B>(one: Result<A, Self>, other: Result<B, Self>) -> Result<(A, B), Self> {
        match (one, other) {
            (Ok(one), Ok(other)) => Ok((one, other)),
            (one, other) => {
                let all = one.err().into_iter().chain(other.err()).flat_map(|mistakes| mistakes.0);
                Err(Self(all.take(MOST_REPORTED).collect()))
            }
        }
    }

    /// Tells whether to look for more.
    fn add(&mut self, mistake: Diagnostic) -> bool {
        let is_last = limits::is_refusal(&mistake);
        match self.0.iter_mut().find(|known| has_same_cause(&known.first, &mistake)) {
            Some(known) => known.repeats += usize::from(known.first != mistake),
            None => self.0.push(Mistake { first: mistake, repeats: 0 }),
        }
        let repeats: usize = self.0.iter().map(|known| known.repeats).sum();
        !is_last && self.0.len() < MOST_REPORTED && repeats < MOST_COUNTED
    }
}

/// Whether two errors differ only in what they quote, and are about one `def` or one multiclass.
fn has_same_cause(one: &Diagnostic, other: &Diagnostic) -> bool {
    fn multiclass(error: &Diagnostic) -> Option<&str> {
        error.notes().iter().map(|note| &*note.message).find(|note| note.contains("`defm`"))
    }
    let [words, other_words] = [one, other].map(|error| error.message().split('`').step_by(2));
    let is_same_place = one.span() == other.span()
        || multiclass(one).is_some() && multiclass(one) == multiclass(other);
    is_same_place && words.eq(other_words)
}

impl Mistake {
    fn into_diagnostic(self) -> Diagnostic {
        let (Self { first, repeats }, at_least) =
            (&self, if self.repeats >= MOST_COUNTED { "at least " } else { "" });
        let count = match repeats {
            0 => return self.first,
            1 => "one more def has the same mistake".to_owned(),
            _ => format!("{at_least}{repeats} more defs have the same mistake"),
        };
        let help = first.advice().map_or(count.clone(), |advice| format!("{advice}; {count}"));
        self.first.help(help)
    }
}

impl Prelude {
    /// Judges mistakes that LLVM lets pass: errors with our prelude, and warnings with LLVM's.
    ///
    /// # Errors
    /// With our prelude, unless there are no mistakes.
    pub fn judge(self, mistakes: Mistakes) -> Result<Vec<Diagnostic>, Mistakes> {
        match self {
            Self::Tdgen if !mistakes.0.is_empty() => Err(mistakes),
            _ => Ok(mistakes.into_iter().map(|mistake| as_warning(&mistake)).collect()),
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
        Self(vec![Mistake { first: mistake, repeats: 0 }])
    }
}

/// Keeps the first few.
impl FromIterator<Diagnostic> for Mistakes {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(mistakes: I) -> Self {
        Self::gather::<(), ()>(mistakes.into_iter().map(Err)).err().unwrap_or_default()
    }
}

impl IntoIterator for Mistakes {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.0.into_iter().map(Mistake::into_diagnostic)).into_iter()
    }
}

/// The first mistake's message.
impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.first().map_or(Ok(()), |mistake| mistake.first.fmt(f))
    }
}

impl std::error::Error for Mistakes {}
