//! The arms of `!if` and `!cond` that are not known to be taken, and the bodies of `!foreach`.
//!
//! LLVM evaluates inside them, and the anonymous records that it makes there take up numbers. It
//! therefore fails, or recurses for ever, on code that would never run. To give LLVM's answer
//! wherever it has one, a run starts out the same way. If anything goes wrong in such an arm, the
//! run starts again, and leaves the doubtful work until its arm is taken.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Strategy {
    Eager,
    Lazy,
}

pub(super) struct Arms {
    strategy: Strategy,
    /// Whether the current expression might never be needed.
    pub doubtful: bool,
}

impl Arms {
    pub(super) fn new(strategy: Strategy) -> Self {
        Arms { strategy, doubtful: false }
    }

    #[inline]
    pub(super) fn are_lazy(&self) -> bool {
        self.strategy == Strategy::Lazy
    }

    /// Whether a failure here calls for a lazy run.
    #[inline]
    pub(super) fn speculating(&self) -> bool {
        self.doubtful && !self.are_lazy()
    }

    /// Whether what can fail, or make a record, has to wait.
    #[inline]
    pub(super) fn postponing(&self) -> bool {
        self.doubtful && self.are_lazy()
    }
}

/// How far the conditions of a `!cond` have got with choosing an arm.
#[derive(Default)]
pub(in crate::eval) struct Choice {
    /// An earlier condition is true, or not known.
    passed: bool,
    /// The latest condition is the first that is true.
    chosen: bool,
}

impl Choice {
    /// Whether the operand at `index` is certain to be needed.
    pub(in crate::eval) fn needs(&self, index: usize) -> bool {
        if index.is_multiple_of(2) { !self.passed } else { self.chosen }
    }

    /// Takes note of the operand at `index`, whose number is `truth` if it has one.
    pub(in crate::eval) fn observe(&mut self, index: usize, truth: Option<i64>) {
        if index.is_multiple_of(2) {
            self.chosen = !self.passed && truth.is_some_and(|number| number != 0);
            self.passed |= truth != Some(0);
        }
    }
}
