//! The bodies of multiclasses, loops and `if`s, which wait for their variables to get values.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::elaborate::MulticlassId;
use crate::eval::report::Result;
use crate::store::{Check, Origin, Record, Symbol, ValueId};

/// An evaluated statement that waits for its variables to get values.
#[derive(Clone)]
pub(super) enum Entry {
    Record(Record),
    Check(Check, Origin),
    Loop(Loop),
}

#[derive(Clone)]
pub(super) struct Loop {
    pub origin: Origin,
    pub repetition: Repetition,
    /// The list or the condition.
    pub control: ValueId,
    pub body: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub(super) enum Repetition {
    /// Once for each element, as this variable.
    ForEach(Symbol),
    /// Once if the condition has this truth, else never.
    If(bool),
}

impl Entry {
    pub(super) fn each_record(&mut self, visit: &mut dyn FnMut(&mut Record) -> Result) -> Result {
        match self {
            Entry::Record(record) => visit(record),
            Entry::Check(..) => Ok(()),
            Entry::Loop(inner) => {
                inner.body.iter_mut().try_for_each(|entry| entry.each_record(visit))
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Bodies {
    pub multiclasses: FxHashMap<MulticlassId, Rc<Vec<Entry>>>,
    /// Those of the loops and `if`s around the current statement, outermost first.
    pub open: Vec<Vec<Entry>>,
}

impl Bodies {
    /// Whether the current statement is inside a `foreach` or an `if`.
    pub(super) fn in_block(&self) -> bool {
        !self.open.is_empty()
    }

    pub(super) fn of(&mut self, multiclass: MulticlassId) -> &mut Rc<Vec<Entry>> {
        self.multiclasses.entry(multiclass).or_default()
    }
}
