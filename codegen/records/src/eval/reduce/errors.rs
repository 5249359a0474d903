//! Reporting errors, and carrying on after them.

use tdgen_syntax::{Diagnostic, Span};

use super::state::Reducer;
use crate::eval::fold::Conversion;
use crate::eval::report::{Result, Stop};
use crate::limits::Limit;
use crate::store::{Origin, Store, TypeId, ValueId};

impl Reducer {
    #[cold]
    pub(in crate::eval) fn fail(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.context.arms.speculating() && self.context.depth > 0 {
            Stop::Retry
        } else {
            self.report.error(diagnostic)
        }
    }

    /// Fails for a name that is unknown or taken. No conversion of a `!cond` mends that, so a second
    /// evaluation would only delay the error.
    #[cold]
    pub(in crate::eval) fn fail_on_name(&mut self, diagnostic: Diagnostic) -> Stop {
        if self.report.failures == 0 && self.conversion == Conversion::Skipped {
            self.conversion = Conversion::Unneeded;
        }
        self.fail(diagnostic)
    }

    /// Reports an error after which work can go on.
    #[cold]
    pub(in crate::eval) fn complain(&mut self, diagnostic: Diagnostic) -> Result {
        let stop = self.fail(diagnostic);
        self.recover(Err(stop), Span::default()).map(drop)
    }

    #[cold]
    pub(in crate::eval) fn fail_at(&mut self, span: Span, message: impl Into<String>) -> Stop {
        self.fail(Diagnostic::error(span, message))
    }

    /// Fails at a record, with the `defm`s and loops that made it as the trail.
    #[cold]
    pub(in crate::eval) fn fail_in(&mut self, origin: Origin, diagnostic: Diagnostic) -> Stop {
        self.fail(self.store.trace_origin(diagnostic, origin))
    }

    #[cold]
    pub(in crate::eval) fn mismatch(&mut self, span: Span, expected: &str, found: ValueId) -> Stop {
        let found = self.store.describe_value(found);
        self.fail_at(span, format!("expected {expected}, found {found}"))
    }

    #[cold]
    pub(in crate::eval) fn type_mismatch(
        &mut self,
        span: Span,
        expected: TypeId,
        found: ValueId,
    ) -> Stop {
        let expected = format!("a value of type `{}`", self.store.type_name(expected));
        self.mismatch(span, &expected, found)
    }

    /// Reports a limit at `span`, unless `stop` has been dealt with.
    #[cold]
    pub(in crate::eval) fn locate(&mut self, stop: Stop, span: Span) -> Stop {
        match stop {
            Stop::Limit(limit) if self.context.arms.speculating() && limit != Limit::Work => {
                Stop::Retry
            }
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
    pub(in crate::eval) fn trail(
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

    /// Gives the error behind `stop` the trail of the statement at `origin`, and a limit its place.
    #[cold]
    pub(in crate::eval) fn blame(&mut self, stop: Stop, origin: Origin) -> Stop {
        let stop = self.locate(stop, origin.span);
        self.amend(stop, |error, store| store.trace_origin(error, origin))
    }

    /// Changes the error behind `stop`, unless its trail is long enough.
    #[cold]
    pub(in crate::eval) fn amend(
        &mut self,
        stop: Stop,
        change: impl FnOnce(Diagnostic, &Store) -> Diagnostic,
    ) -> Stop {
        if matches!(stop, Stop::Reported | Stop::Abort) {
            self.report.amend_latest(|latest| change(latest, &self.store));
        }
        stop
    }

    /// Whether a piece of work at `span` succeeded. An error if the run cannot go on.
    pub(in crate::eval) fn recover(&mut self, outcome: Result, span: Span) -> Result<bool> {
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
