//! Taking back the memory of long strings, lists and dags that nothing refers to any more.
//!
//! Ids stay as they are. The content of a dead value is dropped, and its id is never found again.

use index_vec::Idx;
use rustc_hash::FxHashSet;

use super::interner::Digest;
use super::value::{NodeId, Payload};
use super::{DefId, Form, Node, Slice, Store, Symbol, ValueId};
use crate::limits::Limit;

/// Shorter content takes less memory than its id does.
const LONG: usize = 32;

/// How much memory must grow before it is searched for dead values.
const GROWTH_BYTES: usize = 32 << 20;

/// The state of the store at some moment. Nothing that is older is ever reclaimed through it.
pub(crate) struct Checkpoint {
    symbols: usize,
    bytes: usize,
    nodes: usize,
    operands: usize,
    defs: usize,
    /// The memory in use at which it is next worth reclaiming.
    due: usize,
}

#[derive(Default)]
struct Live {
    symbols: FxHashSet<Symbol>,
    nodes: FxHashSet<NodeId>,
}

impl Store {
    #[inline]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            symbols: self.symbols.slices.len(),
            bytes: self.symbols.bytes.len(),
            nodes: self.nodes.entries.len(),
            operands: self.nodes.operands.len(),
            defs: self.defs.len(),
            due: self.meter.bytes() + GROWTH_BYTES,
        }
    }

    #[inline]
    pub(crate) fn is_worth_reclaiming(&self, since: &Checkpoint) -> bool {
        self.meter.bytes() >= since.due
    }

    /// Drops what has been made `since`, unless a def or one of `roots` holds it. The caller must
    /// forget every other value from that time.
    pub(crate) fn reclaim(
        &mut self,
        since: &mut Checkpoint,
        roots: impl Iterator<Item = ValueId>,
    ) -> Result<(), Limit> {
        let defs = (since.defs..self.defs.len()).map(|index| &self.defs[DefId::from_usize(index)]);
        let in_defs = defs.flat_map(|def| def.values.iter().chain([&def.name]));
        let roots: Vec<_> = roots.chain(in_defs.copied()).collect();
        let made =
            self.nodes.entries.len() - since.nodes + self.symbols.slices.len() - since.symbols;
        self.meter.work((roots.len() + made) / 4)?;

        let live = self.mark(since, roots);
        let freed = self.sweep_symbols(since, &live) + self.sweep_nodes(since, &live);
        self.meter.release(freed);
        since.due = self.meter.bytes() + GROWTH_BYTES;
        Ok(())
    }

    fn mark(&self, since: &Checkpoint, mut pending: Vec<ValueId>) -> Live {
        let mut live = Live::default();
        while let Some(value) = pending.pop() {
            if let Payload::Node(id) = value.payload()
                && (id.index() < since.nodes || !live.nodes.insert(id))
            {
                continue;
            }
            match self.node(value) {
                Node::String(text, _) if self.bytes(text).len() >= LONG => {
                    _ = live.symbols.insert(text)
                }
                Node::Compound(Form::Dag { labels }, _) => pending.push(labels),
                _ => {}
            }
            pending.extend(self.children(value));
        }
        live
    }

    /// Returns the bytes that it has freed.
    fn sweep_symbols(&mut self, since: &Checkpoint, live: &Live) -> usize {
        let (symbols, mut end) = (&mut self.symbols, since.bytes);
        for symbol in (since.symbols..symbols.slices.len()).map(Symbol::from_usize) {
            let slice = &mut symbols.slices[symbol];
            if slice.len() >= LONG && !live.symbols.contains(&symbol) {
                symbols.index.remove(Digest::of(slice.of(&symbols.bytes)), |other| other == symbol);
                *slice = Slice::default();
            }
            slice.move_down(&mut symbols.bytes, &mut end);
        }
        symbols.bytes.drain(end..).len()
    }

    /// Returns the bytes that it has freed.
    fn sweep_nodes(&mut self, since: &Checkpoint, live: &Live) -> usize {
        let (nodes, mut end) = (&mut self.nodes, since.operands);
        for id in (since.nodes..nodes.entries.len()).map(NodeId::from_usize) {
            match &mut nodes.entries[id].node {
                // No search of the index asks for `?`.
                Node::Compound(_, slice) if slice.len() >= LONG && !live.nodes.contains(&id) => {
                    nodes.entries[id].node = Node::Unset;
                }
                Node::Compound(_, slice) => slice.move_down(&mut nodes.operands, &mut end),
                _ => {}
            }
        }
        nodes.operands.drain(end..).len() * size_of::<ValueId>()
    }
}
