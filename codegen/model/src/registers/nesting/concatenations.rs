//! Finds the index that stands for several indices side by side.
//!
//! Indices are compared by their *leaves*, which remain when each index is replaced by its pieces for
//! as long as it has any. So `dsub0, ssub2` and `ssub0, ssub1, ssub2` come to the same index.

use std::rc::Rc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::Record;

use super::indices::IndexTable;
use super::sparse::SparseMap;
use crate::fields::Result;
use crate::{SubRegIndex, SubRegIndexId, limits};

type Leaves = Rc<[SubRegIndexId]>;

/// An index table in which the pieces are settled, so that indices can be found by their leaves.
pub(super) struct ConcatenatedIndices<'r> {
    table: IndexTable<'r>,
    expander: Expander,
    by_leaves: FxHashMap<Leaves, SubRegIndexId>,
}

impl<'r> ConcatenatedIndices<'r> {
    pub(super) fn new(table: IndexTable<'r>) -> Result<Self> {
        let (mut expander, mut by_leaves) = (Expander::default(), FxHashMap::default());
        for (index, def) in table.declared().filter(|&(index, _)| !table.pieces(index).is_empty()) {
            by_leaves.entry(Rc::clone(expander.leaves(index, &table, def)?)).or_insert(index);
        }
        Ok(Self { table, expander, by_leaves })
    }

    pub(super) fn finish(self) -> IndexVec<SubRegIndexId, SubRegIndex> {
        self.table.finish()
    }

    /// The index that has the leaves of `pieces`, which is made up for `user` if there is none.
    pub(super) fn concatenate(
        &mut self,
        pieces: impl Iterator<Item = SubRegIndexId>,
        user: Record<'_>,
    ) -> Result<SubRegIndexId> {
        let mut leaves = Vec::new();
        for piece in pieces {
            leaves.extend_from_slice(self.expander.leaves(piece, &self.table, user)?);
            limits::INDEX_PIECES.check(leaves.len(), user)?;
        }
        if let Some(&index) = self.by_leaves.get(&*leaves) {
            return Ok(index);
        }
        let index = self.table.add_concatenation(&leaves, user)?;
        self.by_leaves.insert(leaves.into(), index);
        Ok(index)
    }
}

/// Expands indices into their leaves, and remembers the results.
///
/// Registers can disagree about which of two indices is inside the other, so pieces can form a cycle.
/// An index that is met inside itself is a leaf there.
#[derive(Default)]
struct Expander {
    expansions: SparseMap<SubRegIndexId, Expansion>,
}

struct Expansion {
    leaves: Leaves,
    /// How deep the pieces nest.
    height: usize,
    /// If so, it expands differently inside other indices, and this is only its expansion by itself.
    is_on_cycle: bool,
}

/// An index whose pieces are being expanded.
struct Frame<'a> {
    index: SubRegIndexId,
    pieces_left: std::slice::Iter<'a, SubRegIndexId>,
    first_leaf: usize,
    height: usize,
    /// The depth of the outermost frame whose index has been met again inside this one.
    cycle_depth: usize,
}

impl Expander {
    fn leaves(
        &mut self,
        index: SubRegIndexId,
        table: &IndexTable<'_>,
        user: Record<'_>,
    ) -> Result<&Leaves> {
        if !self.expansions.contains(index) {
            self.expand(index, table, user)?;
        }
        Ok(&self.expansions[index].leaves)
    }

    /// A depth-first search, with a stack of its own since the input decides how deep it goes.
    fn expand(
        &mut self,
        root: SubRegIndexId,
        table: &IndexTable<'_>,
        user: Record<'_>,
    ) -> Result<()> {
        let mut leaves = Vec::new();
        let mut stack = vec![Frame::new(root, table, 0)];
        let mut depths = FxHashMap::from_iter([(root, 0)]);
        while let Some(mut frame) = stack.pop() {
            let depth = stack.len();
            limits::INDEX_PIECES.check(leaves.len().max(depth + frame.height), user)?;

            let Some(&piece) = frame.pieces_left.next() else {
                depths.remove(&frame.index);
                self.close(&frame, depth, &mut leaves);
                if let Some(parent) = stack.last_mut() {
                    parent.height = parent.height.max(frame.height + 1);
                    parent.cycle_depth = parent.cycle_depth.min(frame.cycle_depth);
                }
                continue;
            };

            let mut child = None;
            if let Some(&met_at) = depths.get(&piece) {
                leaves.push(piece);
                frame.cycle_depth = frame.cycle_depth.min(met_at);
            } else if let Some(known) = self.expansions.get(piece).filter(|it| !it.is_on_cycle) {
                leaves.extend_from_slice(&known.leaves);
                frame.height = frame.height.max(known.height + 1);
            } else {
                depths.insert(piece, depth + 1);
                child = Some(Frame::new(piece, table, leaves.len()));
            }
            stack.push(frame);
            stack.extend(child);
        }
        Ok(())
    }

    /// Ends the expansion of an index, and keeps it unless the frames around it have affected it.
    fn close(&mut self, frame: &Frame<'_>, depth: usize, leaves: &mut Vec<SubRegIndexId>) {
        if frame.height == 0 {
            leaves.push(frame.index);
        }
        let is_on_cycle = frame.cycle_depth <= depth;
        if depth == 0 || !is_on_cycle {
            let (leaves, height) = (leaves[frame.first_leaf..].into(), frame.height);
            self.expansions.insert(frame.index, Expansion { leaves, height, is_on_cycle });
        }
    }
}

impl<'a> Frame<'a> {
    fn new(index: SubRegIndexId, table: &'a IndexTable<'_>, first_leaf: usize) -> Self {
        let pieces = table.pieces(index);
        Self {
            index,
            pieces_left: pieces.iter(),
            first_leaf,
            height: usize::from(!pieces.is_empty()),
            cycle_depth: usize::MAX,
        }
    }
}
