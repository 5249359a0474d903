//! Which variables a substitution has left in place.

use crate::store::Mentions;

/// The variables that a substitution has met and left in place. A class is instantiated when there
/// are none in its arguments, even counting those that folding has since dropped.
#[derive(Clone, Copy)]
pub(super) struct Leftovers {
    /// In the parts that were passed over.
    pub skipped: Mentions,
    /// The least depth of binding among them: 0 if free, or else one more than its index in `bound`.
    pub outermost: usize,
}

impl Leftovers {
    pub(super) const NONE: Leftovers =
        Leftovers { skipped: Mentions::empty(), outermost: usize::MAX };

    pub(super) fn add(&mut self, more: Leftovers) {
        self.skipped |= more.skipped;
        self.outermost = self.outermost.min(more.outermost);
    }

    /// Whether any is free in a value that lies inside `depth` bound variables.
    pub(super) fn any_free(self, depth: usize) -> bool {
        self.skipped.intersects(Mentions::ALWAYS_FREE) || self.outermost <= depth
    }
}
