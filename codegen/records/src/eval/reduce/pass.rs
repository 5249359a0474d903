//! The state of one substitution.

use super::leftovers::Leftovers;
use super::memo::Stamp;
use super::state::Reducer;
use crate::eval::report::Result;
use crate::store::{Mentions, Store, Symbol, ValueId};

/// Whether a record that does not exist may still be defined in time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Early,
    Last,
}

/// Where a substitution gets the values of variables.
pub(in crate::eval) trait Environment: Sized {
    /// Whether a bit that comes to `?` stays as it was written.
    const KEEPS_UNSET_BITS: bool;

    /// The kinds of variable that it may have values for.
    fn kinds(&self) -> Mentions;

    /// The value of a variable, if it is concrete and so needs no work.
    fn peek(&self, store: &Store, name: Symbol) -> Option<ValueId>;

    /// The value of a variable for which `peek` has none, itself substituted.
    fn lookup(
        reducer: &mut Reducer,
        pass: &mut Pass<Self>,
        name: Symbol,
    ) -> Result<Option<ValueId>>;

    /// The name that takes the place of an anonymous one.
    fn rename(&self, _name: ValueId) -> Option<ValueId> {
        None
    }
}

/// One substitution.
pub(in crate::eval) struct Pass<E> {
    pub environment: E,
    /// The mode at the root of a value.
    pub(super) root: Mode,
    pub(super) mode: Mode,
    pub(super) leftovers: Leftovers,
    /// A value with no more parts is quicker to work out again than to remember.
    pub(super) worth_remembering: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// A value that mentions none of these comes through unchanged.
    pub wanted: Mentions,
    pub stage: Stage,
    pub keeps_unset_bits: bool,
    /// Whether this is inside the arguments of a class, where [`Leftovers`] matter.
    pub in_arguments: bool,
    /// The `bound` variables before this index belong to another value.
    pub first_bound: usize,
    pub stamp: Stamp,
}

impl<E: Environment> Pass<E> {
    #[inline(always)]
    pub(in crate::eval) fn new(reducer: &mut Reducer, environment: E) -> Self {
        Self::at(Stage::Early, reducer, environment)
    }

    /// The pass after which nothing more will become known.
    #[inline]
    pub(super) fn last(reducer: &mut Reducer, environment: E) -> Self {
        Self::at(Stage::Last, reducer, environment)
    }

    #[inline(always)]
    fn at(stage: Stage, reducer: &mut Reducer, environment: E) -> Self {
        let is_lazy = reducer.context.arms.are_lazy();
        let wanted = match stage == Stage::Last || is_lazy {
            true => Mentions::all(),
            false => environment.kinds() | Mentions::UNSETTLED,
        };
        let stamp = reducer.caches.stamp.advance();
        let root = Mode {
            wanted,
            stage,
            keeps_unset_bits: E::KEEPS_UNSET_BITS,
            in_arguments: false,
            first_bound: reducer.context.bound.len(),
            stamp,
        };
        Pass {
            environment,
            root,
            mode: root,
            leftovers: Leftovers::NONE,
            worth_remembering: if is_lazy { 63 } else { 3 },
        }
    }

    /// Tells that it will see one value at a time, in which little is likely to come up twice.
    #[inline]
    pub(super) fn expect_few_repeats(&mut self) {
        self.worth_remembering = self.worth_remembering.max(63);
    }

    /// Makes it ready for another value, after its environment has changed.
    #[inline]
    pub(super) fn restart(&mut self, reducer: &mut Reducer) {
        self.root.stamp = reducer.caches.stamp.advance();
        self.mode.stamp = self.root.stamp;
    }

    /// Call this once a value may no longer give the same result each time.
    pub(super) fn stop_remembering(&mut self) {
        self.worth_remembering = u32::MAX;
    }

    pub(super) fn leave_variable(&mut self, depth: usize) {
        self.leftovers.outermost = self.leftovers.outermost.min(depth);
    }
}
