//! Where a recursive reader is, so that it can lay blame and cannot overflow the stack.

use tdgen_records::Record;

use crate::fields::Result;

/// How deep a set expression, a condition or a pattern may nest. `docs/targets.md` states it.
const DEEPEST: usize = 128;

/// A place inside one of a def's values.
#[derive(Clone, Copy)]
pub(crate) struct Site<'r> {
    pub(crate) owner: Record<'r>,
    depth: usize,
}

impl<'r> Site<'r> {
    pub(crate) fn new(owner: Record<'r>) -> Self {
        Self { owner, depth: 0 }
    }

    pub(crate) fn deeper(self) -> Result<Self> {
        if self.depth == DEEPEST {
            return Err(self.owner.error(format!("an expression nests more than {DEEPEST} deep")));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    /// Inside a def that the value here refers to.
    pub(crate) fn within(self, owner: Record<'r>) -> Result<Self> {
        Self { owner, ..self }.deeper()
    }
}
