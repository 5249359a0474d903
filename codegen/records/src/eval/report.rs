//! The messages of a run, and why work was given up.

use rustc_hash::FxHashSet;
use tdgen_syntax::{Diagnostic, Severity, Span};

use crate::limits::Limit;
use crate::store::{Store, Symbol};

/// The run ends at this many errors.
const MOST_ERRORS: usize = 20;

/// Recursion would otherwise add a note at every level.
const MOST_NOTES: usize = 40;

/// Why work was given up. The diagnostic itself is in the [`Report`], which keeps results small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// The latest diagnostic says why, and callers may add to its trail.
    Reported,
    /// It follows from an earlier error, so there is nothing to say.
    Silenced,
    /// Not yet reported, for want of a place.
    Limit(Limit),
    /// A limit has been reported. Callers may add to its trail, and then the run ends.
    Abort,
    /// The run must start again, with lazy arms.
    Retry,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Stop::Limit(limit)
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, Stop>;

#[derive(Default)]
pub(super) struct Report {
    diagnostics: Vec<Diagnostic>,
    /// The places and the message of each error, as it was first reported.
    errors: FxHashSet<(Vec<Span>, String)>,
    warned: FxHashSet<Option<Span>>,
    /// How often work has failed, whether or not that was news.
    pub failures: usize,
    /// Names whose definitions failed.
    broken: FxHashSet<Symbol>,
    /// How the names begin of the records that a failed statement might have made.
    lost_prefixes: Vec<String>,
}

impl Report {
    /// Records an error, unless a loop or a `let` has brought up the same one before.
    pub(super) fn error(&mut self, diagnostic: Diagnostic) -> Stop {
        let places =
            diagnostic.span().into_iter().chain(diagnostic.notes().iter().map(|note| note.span));
        if !self.errors.insert((places.collect(), diagnostic.message().to_owned())) {
            return Stop::Silenced;
        }
        self.diagnostics.push(diagnostic);
        if self.errors.len() < MOST_ERRORS { Stop::Reported } else { Stop::Abort }
    }

    /// Records a warning, unless there has been one at its place.
    #[cold]
    pub(super) fn warn(&mut self, warning: Diagnostic) {
        if self.warned.insert(warning.span()) {
            self.diagnostics.push(warning);
        }
    }

    /// Changes the latest diagnostic, unless its trail is long enough.
    pub(super) fn amend_latest(&mut self, change: impl FnOnce(Diagnostic) -> Diagnostic) {
        let latest = self.diagnostics.pop_if(|latest| latest.notes().len() < MOST_NOTES);
        self.diagnostics.extend(latest.map(change));
    }

    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        if self.errors.len() >= MOST_ERRORS {
            let message = format!("stopped after {MOST_ERRORS} errors");
            self.diagnostics.push(Diagnostic::new(Severity::Note, None, message));
        }
        self.diagnostics
    }

    /// Records the text of a `dump`.
    pub(super) fn remark(&mut self, span: Span, message: String) {
        self.diagnostics.push(Diagnostic::new(Severity::Note, Some(span), message));
    }

    pub(super) fn mark_broken(&mut self, name: Symbol) {
        self.broken.insert(name);
    }

    pub(super) fn mark_lost(&mut self, prefix: &str) {
        self.lost_prefixes.push(prefix.to_owned());
    }

    /// Stops quietly if the definition of `name` has failed.
    #[inline]
    pub(super) fn require_sound(&self, name: Symbol) -> Result {
        if self.broken.contains(&name) { Err(Stop::Silenced) } else { Ok(()) }
    }

    /// Stops quietly if an earlier error may be why there is no record called `name`.
    pub(super) fn require_not_lost(&self, store: &Store, name: Symbol) -> Result {
        let lost = self.lost_prefixes.iter().any(|prefix| store.text(name).starts_with(prefix));
        if lost { Err(Stop::Silenced) } else { self.require_sound(name) }
    }
}
