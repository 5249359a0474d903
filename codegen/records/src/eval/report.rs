//! Reporting errors, and carrying on after them.

use rustc_hash::FxHashSet;
use tdgen_syntax::{Diagnostic, Severity, Span};

use super::Evaluator;
use crate::limits::Limit;
use crate::store::{Origin, Store, Symbol, TypeId, ValueId};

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
    /// The run must start again, with lazy [arms](super::arms).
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

impl Evaluator {
    #[cold]
    pub(super) fn fail(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.arms.speculating() && self.depth > 0 {
            Stop::Retry
        } else {
            self.report.error(diagnostic)
        }
    }

    /// Reports an error after which work can go on.
    #[cold]
    pub(super) fn complain(&mut self, diagnostic: Diagnostic) -> Result {
        let stop = self.fail(diagnostic);
        self.recover(Err(stop), Span::default()).map(drop)
    }

    #[cold]
    pub(super) fn fail_at(&mut self, span: Span, message: impl Into<String>) -> Stop {
        self.fail(Diagnostic::error(span, message))
    }

    /// Fails at a record, with the `defm`s and loops that made it as the trail.
    #[cold]
    pub(super) fn fail_in(&mut self, origin: Origin, diagnostic: Diagnostic) -> Stop {
        self.fail(self.store.trace_origin(diagnostic, origin))
    }

    #[cold]
    pub(super) fn mismatch(&mut self, span: Span, expected: &str, found: ValueId) -> Stop {
        let found = self.store.describe_value(found);
        self.fail_at(span, format!("expected {expected}, found {found}"))
    }

    #[cold]
    pub(super) fn type_mismatch(&mut self, span: Span, expected: TypeId, found: ValueId) -> Stop {
        let expected = format!("a value of type `{}`", self.store.type_name(expected));
        self.mismatch(span, &expected, found)
    }

    /// Reports a limit at `span`, unless `stop` has been dealt with.
    #[cold]
    pub(super) fn locate(&mut self, stop: Stop, span: Span) -> Stop {
        match stop {
            Stop::Limit(limit) if self.arms.speculating() && limit != Limit::Work => Stop::Retry,
            Stop::Limit(limit) => {
                let error = Diagnostic::error(span, limit.to_string());
                _ = self.report.error(error.help("this is one of tdgen's limits on its input"));
                Stop::Abort
            }
            _ => stop,
        }
    }

    /// Adds a place to the trail of the error behind `stop`.
    #[cold]
    pub(super) fn trail(
        &mut self,
        stop: Stop,
        span: Span,
        message: impl FnOnce(&Store) -> String,
    ) -> Stop {
        let stop = self.locate(stop, span);
        self.amend(stop, |diagnostic, store| {
            let known = diagnostic.notes().iter().any(|note| note.span == span);
            if known { diagnostic } else { diagnostic.note(span, message(store)) }
        })
    }

    /// Changes the error behind `stop`, unless its trail is long enough.
    #[cold]
    pub(super) fn amend(
        &mut self,
        stop: Stop,
        change: impl FnOnce(Diagnostic, &Store) -> Diagnostic,
    ) -> Stop {
        let has_room = |latest: &mut Diagnostic| latest.notes().len() < MOST_NOTES;
        if matches!(stop, Stop::Reported | Stop::Abort)
            && let Some(latest) = self.report.diagnostics.pop_if(has_room)
        {
            self.report.diagnostics.push(change(latest, &self.store));
        }
        stop
    }

    /// Whether a piece of work at `span` succeeded. An error if the run cannot go on.
    pub(super) fn recover(&mut self, outcome: Result, span: Span) -> Result<bool> {
        match outcome.map_err(|stop| self.locate(stop, span)) {
            Ok(()) => Ok(true),
            Err(Stop::Reported | Stop::Silenced) => {
                self.report.failures += 1;
                // Wording an error is slow, and a loop may bring up the same one without end.
                self.store.meter.work(200).map_err(|limit| self.locate(limit.into(), span))?;
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }
}
