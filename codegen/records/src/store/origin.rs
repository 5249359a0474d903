//! Where records come from.

use tdgen_syntax::Span;

use super::ids::id;
use super::{ClassId, Store, Symbol, ValueId};

id! {
    /// A [`Frame`].
    FrameId
}

id! {
    /// An [`Expansion`].
    ExpansionId
}

id! {
    /// An [`Event`].
    EventId
}

/// A record's own statement, and the `defm`s and loops that have copied it since.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub span: Span,
    pub latest: Option<ExpansionId>,
}

impl From<Span> for Origin {
    fn from(span: Span) -> Self {
        Origin { span, latest: None }
    }
}

/// One copying of a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Expansion {
    /// The innermost frame at the time.
    pub frame: FrameId,
    pub earlier: Option<ExpansionId>,
}

/// A statement that is being expanded. All the records that it yields share it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub cause: Cause,
    pub span: Span,
    pub outer: Option<FrameId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    Defm {
        multiclass: Symbol,
    },
    /// One multiclass inherits from another.
    Inheritance {
        multiclass: Symbol,
    },
    Iteration {
        variable: Symbol,
        value: ValueId,
    },
    /// An `if`, or a `foreach` whose list is not known yet.
    Block,
}

/// Something that happened to a record. Only a run that is to explain records keeps these.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub what: Happening,
    pub earlier: Option<EventId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Happening {
    Declared {
        field: Symbol,
        span: Span,
    },
    /// `replaces` is false for a `let` that keeps part of the old value.
    Assigned {
        field: Symbol,
        span: Span,
        value: ValueId,
        replaces: bool,
    },
    Inherited {
        class: ClassId,
        span: Span,
        history: Option<EventId>,
    },
    Substituted(Vec<Argument>),
}

/// A value for a variable, and where it was given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    pub variable: Symbol,
    pub value: ValueId,
    pub span: Span,
    pub is_default: bool,
}

impl Store {
    /// The innermost frame of each copying, the first copying first.
    pub(crate) fn expansions(&self, origin: Origin) -> impl Iterator<Item = &Frame> {
        let earlier = |&id: &ExpansionId| self.expansions[id].earlier;
        let ids: Vec<_> = std::iter::successors(origin.latest, earlier).collect();
        ids.into_iter().rev().map(|id| &self.frames[self.expansions[id].frame])
    }

    /// The places that LLVM lists for a record: its own, then each `defm` that reached it other
    /// than through a loop or an `if`.
    pub(crate) fn listed_places(&self, origin: Origin) -> impl Iterator<Item = Span> {
        let defms =
            self.expansions(origin).filter(|frame| matches!(frame.cause, Cause::Defm { .. }));
        std::iter::once(origin.span).chain(defms.map(|frame| frame.span))
    }
}
