//! The bodies of multiclasses, loops and `if`s, which wait for their variables to get values.

use index_vec::IndexVec;

use crate::eval::elaborate::MulticlassId;
use crate::eval::report::Result;
use crate::store::{Check, Origin, Record, Symbol, ValueId};

/// What is left of a statement once its text has been evaluated.
pub(super) enum Item {
    Def(Record),
    /// An `assert` or a `dump` outside any record.
    Check(Check, Origin),
    Block(Block),
}

/// A `foreach`, or one arm of an `if`.
pub(super) struct Block {
    pub kind: BlockKind,
    /// The list or the condition.
    pub control: ValueId,
    pub body: Box<[Item]>,
    /// Its keyword, and the uses that have copied it.
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum BlockKind {
    Loop { iterator: Symbol },
    Arm { taken_if: bool },
}

impl Item {
    pub(super) fn origin(&self) -> Origin {
        match *self {
            Item::Def(Record { origin, .. })
            | Item::Check(_, origin)
            | Item::Block(Block { origin, .. }) => origin,
        }
    }

    /// Applies `change` to each record in it, at any depth and in order.
    pub(super) fn edit_records(
        &mut self,
        change: &mut impl FnMut(&mut Record) -> Result,
    ) -> Result {
        match self {
            Item::Def(record) => change(record),
            Item::Check(..) => Ok(()),
            Item::Block(block) => {
                block.body.iter_mut().try_for_each(|item| item.edit_records(change))
            }
        }
    }
}

/// The bodies that are being filled, and those that are kept for a `defm`.
#[derive(Default)]
pub(super) struct Bodies {
    /// The current multiclass has its items so far here, since it may name itself.
    pub multiclasses: IndexVec<MulticlassId, Vec<Item>>,
    /// The blocks around the current statement, outermost first.
    pub open_blocks: Vec<Vec<Item>>,
}

impl Bodies {
    /// Whether the current statement is inside a `foreach` or an `if`.
    pub(super) fn in_block(&self) -> bool {
        !self.open_blocks.is_empty()
    }
}
