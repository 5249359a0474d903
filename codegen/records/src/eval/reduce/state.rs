//! The reducer, and what it keeps between one value and the next.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_syntax::Span;

use super::arms::{Arms, Strategy};
use super::leftovers::Leftovers;
use super::memo::{Memo, Stamp};
use super::merges::Merges;
use crate::eval::fold::{Conversion, Patterns};
use crate::eval::report::{Report, Result};
use crate::limits::Limit;
use crate::store::{
    DefId, Event, FieldInfo, Happening, Layout, Mentions, Origin, Parents, Record, Store, Symbol,
    ValueId,
};

/// Works out values and records, given the values of their variables. It never sees the syntax tree.
pub(in crate::eval) struct Reducer {
    pub store: Store,
    pub report: Report,
    pub conversion: Conversion,
    keeps_history: bool,
    /// Every name that has been read as a field.
    field_names: FxHashSet<Symbol>,
    pub(super) context: Context,
    pub(super) anonymous: Anonymous,
    pub(super) caches: Caches,
}

/// What encloses the current expression.
pub(super) struct Context {
    pub subject: Option<Subject>,
    pub arms: Arms,
    /// The variables that operators such as `!foreach` bind, which substitution leaves as they are.
    pub bound: Vec<Symbol>,
    pub depth: usize,
}

/// The record that values are being computed for.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Subject {
    pub origin: Origin,
    pub parents: Parents,
    /// Once it is being completed, and so can refer to itself.
    pub def: Option<DefId>,
}

/// The anonymous records so far.
#[derive(Default)]
pub(super) struct Anonymous {
    count: u32,
    /// The def for each `Class<arguments>`.
    pub instances: FxHashMap<ValueId, DefId>,
}

/// What is kept only to save time or memory.
#[derive(Default)]
pub(super) struct Caches {
    empty_layout: Arc<Layout>,
    pub merges: Merges,
    /// The latest that was handed out.
    pub stamp: Stamp,
    pub rewritten: Memo<(Stamp, ValueId)>,
    pub rewritten_in_arguments: Memo<(Stamp, ValueId), (ValueId, Leftovers), 256>,
    /// What the body of an operator such as `!foreach` comes to, by variable, body and element.
    pub mapped: Memo<[ValueId; 3]>,
    /// How often a def has been sought in vain, or defs listed. A later def could change the answer.
    pub open_questions: u64,
    /// By start, end and step.
    pub ranges: Memo<[ValueId; 3], ValueId, 64>,
    pub patterns: Patterns,
}

impl Reducer {
    pub(in crate::eval) fn new(
        strategy: Strategy,
        conversion: Conversion,
        keeps_history: bool,
    ) -> Self {
        Reducer {
            store: Store::default(),
            report: Report::default(),
            conversion,
            keeps_history,
            field_names: FxHashSet::default(),
            context: Context {
                subject: None,
                arms: Arms::new(strategy),
                bound: Vec::new(),
                depth: 0,
            },
            anonymous: Anonymous::default(),
            caches: Caches::default(),
        }
    }

    pub(in crate::eval) fn new_record(&self, name: ValueId, span: Span) -> Record {
        Record {
            name,
            is_anonymous: false,
            parents: Parents::NONE,
            layout: Arc::clone(&self.caches.empty_layout),
            values: Vec::new(),
            checks: Vec::new(),
            origin: span.into(),
            history: None,
        }
    }

    /// Adds to the history of `record`, if history is being kept.
    #[inline]
    pub(in crate::eval) fn chronicle(
        &mut self,
        record: &mut Record,
        what: impl FnOnce(&Store) -> Happening,
    ) {
        if self.keeps_history {
            let event = Event { what: what(&self.store), earlier: record.history };
            record.history = Some(self.store.events.push(event));
        }
    }

    pub(in crate::eval) fn next_anonymous_name(&mut self) -> Result<ValueId> {
        self.anonymous.count += 1;
        Ok(self.store.anonymous_name(self.anonymous.count - 1)?)
    }

    /// The variable that stands for a field of the record that is being written.
    pub(in crate::eval) fn field_variable(&mut self, field: FieldInfo) -> Result<ValueId> {
        self.field_names.insert(field.name);
        Ok(self.store.variable(field.name, field.ty, Mentions::FIELD)?)
    }

    /// The kinds of variable that an iterator called `name` replaces. Variables are told apart by
    /// name alone, so it also replaces a field of that name.
    #[inline]
    pub(in crate::eval) fn kinds_of_iterator(&self, name: Symbol) -> Mentions {
        match self.field_names.contains(&name) {
            true => Mentions::ITERATOR | Mentions::FIELD,
            false => Mentions::ITERATOR,
        }
    }

    #[inline]
    pub(super) fn with_subject<T>(
        &mut self,
        subject: Option<Subject>,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.context.subject, subject);
        let result = job(self);
        self.context.subject = outer;
        result
    }

    /// Runs `job` on behalf of a record that is not yet being completed.
    #[inline]
    pub(in crate::eval) fn working_on<T>(
        &mut self,
        origin: Origin,
        parents: Parents,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.with_subject(Some(Subject { origin, parents, def: None }), job)
    }

    /// Starts to work for the record at `origin`, as [`working_on`](Self::working_on) does. The result
    /// is for [`turn_back`](Self::turn_back).
    pub(in crate::eval) fn turn_to(&mut self, origin: Origin) -> Option<Subject> {
        self.context.subject.replace(Subject { origin, parents: Parents::NONE, def: None })
    }

    pub(in crate::eval) fn turn_back(&mut self, outer: Option<Subject>) {
        self.context.subject = outer;
    }

    /// Goes one level deeper in the recursion, until the matching [`ascend`](Self::ascend).
    #[inline(always)]
    pub(in crate::eval) fn descend(&mut self) -> Result {
        Limit::Recursion.check(self.context.depth + 1)?;
        self.store.meter.work(1)?;
        self.context.depth += 1;
        Ok(())
    }

    #[inline(always)]
    pub(in crate::eval) fn ascend(&mut self) {
        self.context.depth -= 1;
    }

    /// Runs `job` one level deeper in the recursion.
    #[inline(always)]
    pub(in crate::eval) fn deeper<T>(
        &mut self,
        job: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.descend()?;
        let result = job(self);
        self.ascend();
        result
    }

    /// Runs `job` in an arm, which is doubtful unless it is `taken`.
    #[inline]
    pub(in crate::eval) fn in_arm<T>(
        &mut self,
        taken: bool,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.with_doubt(self.context.arms.doubtful || !taken, job)
    }

    /// Runs `job`, which is needed even though a doubtful arm is the first to ask for it.
    #[inline]
    pub(super) fn outside_arms<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        self.with_doubt(self.context.arms.speculating(), job)
    }

    #[inline]
    fn with_doubt<T>(&mut self, doubtful: bool, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context.arms.doubtful, doubtful);
        let result = job(self);
        self.context.arms.doubtful = outer;
        result
    }
}
