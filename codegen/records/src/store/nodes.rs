//! Making and reading values.

use index_vec::IndexVec;
use tdgen_syntax::Operator;

use super::bits::Run;
use super::interner::{Digest, Interner};
use super::slice::Slice;
use super::value::{NodeId, Payload};
use super::{Form, Head, Mentions, Node, Quoting, SiteId, Store, Symbol, TypeId, ValueId};
use crate::limits::Limit;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub node: Node,
    pub ty: TypeId,
    site: Option<SiteId>,
    /// Its size as a tree. Shared parts can make that far larger than its memory.
    pub parts: u32,
    depth: u16,
    /// How many other values it is a part of, as far as a byte can count.
    pub uses: u8,
}

const _: () = assert!(size_of::<Entry>() == 32);

impl Entry {
    fn leaf(node: Node, ty: TypeId) -> Entry {
        Entry { node, ty, site: None, parts: 1, depth: 0, uses: 0 }
    }
}

#[derive(Debug)]
pub(super) struct Nodes {
    pub entries: IndexVec<NodeId, Entry>,
    pub operands: Vec<ValueId>,
    runs: Vec<Run>,
    index: Interner<ValueId>,
}

impl Default for Nodes {
    fn default() -> Self {
        // In the order of `ValueId`'s constants.
        let fixed = [
            (Node::Unset, TypeId::NONE),
            (Node::Bit(false), TypeId::BIT),
            (Node::Bit(true), TypeId::BIT),
        ];
        let entry = |(node, ty)| Entry::leaf(node, ty);
        Nodes {
            entries: fixed.into_iter().map(entry).collect(),
            operands: Vec::new(),
            runs: Vec::new(),
            index: Interner::default(),
        }
    }
}

impl Nodes {
    #[inline]
    fn entry(&self, value: ValueId) -> Option<&Entry> {
        if let Payload::Node(id) = value.payload() { Some(&self.entries[id]) } else { None }
    }

    #[inline(always)]
    fn find(&self, digest: Digest, is_it: impl Fn(&Entry) -> bool) -> Option<ValueId> {
        self.index.find(digest, |value| is_it(&self.entries[value.node_id()]))
    }
}

impl Store {
    /// The entry for a node that has these children.
    #[inline]
    fn entry_over(
        &mut self,
        node: Node,
        ty: TypeId,
        mentions: Mentions,
        children: impl Iterator<Item = ValueId>,
    ) -> Result<Entry, Limit> {
        let (mut parts, mut depth) = (1u64, 1);
        for child in children {
            parts += match child.payload() {
                Payload::Node(id) => {
                    let entry = &mut self.nodes.entries[id];
                    entry.uses = entry.uses.saturating_add(1);
                    depth = depth.max(entry.depth + 1);
                    entry.parts.into()
                }
                Payload::String(text) => self.parts_of_text(text) as u64,
                Payload::Int(_) | Payload::Def(_) => 1,
            };
        }
        let parts = u32::try_from(parts).unwrap_or(u32::MAX);
        // An expression may still come to something small.
        if mentions.is_empty() {
            Limit::ValueSize.check(parts as usize)?;
        }
        Limit::ValueDepth.check(depth.into())?;
        Ok(Entry { node, ty, site: None, parts, depth, uses: 0 })
    }

    #[inline]
    fn parts_of_text(&self, text: Symbol) -> usize {
        1 + self.bytes(text).len() / 16
    }

    #[inline(always)]
    pub(crate) fn node(&self, value: ValueId) -> Node {
        match value.payload() {
            Payload::Node(id) => self.nodes.entries[id].node,
            Payload::Int(number) => Node::Int(number.into()),
            Payload::String(text) => Node::String(text, Quoting::Plain),
            Payload::Def(def) => Node::Def(def),
        }
    }

    #[inline]
    pub(crate) fn type_of(&self, value: ValueId) -> TypeId {
        match value.payload() {
            Payload::Node(id) => self.nodes.entries[id].ty,
            Payload::Int(_) => TypeId::INT,
            Payload::String(_) => TypeId::STRING,
            Payload::Def(def) => self.types.of_parents(self.defs[def].parents),
        }
    }

    #[inline]
    pub(crate) fn site_of(&self, value: ValueId) -> Option<SiteId> {
        self.nodes.entry(value)?.site
    }

    /// The entry of a value that is not concrete. Those always have one.
    #[inline(always)]
    pub(crate) fn entry_of(&self, unresolved: ValueId) -> &Entry {
        &self.nodes.entries[unresolved.node_id()]
    }

    /// The head of an unresolved compound value. For any other value, its form means nothing.
    #[inline(always)]
    pub(crate) fn head_of(&self, compound: ValueId) -> Head {
        let &Entry { node, ty, site, .. } = self.entry_of(compound);
        Head { form: if let Node::Compound(form, _) = node { form } else { Form::List }, ty, site }
    }

    /// The size of `value` as a tree, as far as 32 bits can count.
    pub(super) fn size_of(&self, value: ValueId) -> usize {
        self.nodes.entry(value).map_or(1, |entry| entry.parts as usize)
    }

    /// Fails for an expression with more parts than a value that is fully evaluated may have.
    pub(crate) fn require_printable(&self, value: ValueId) -> Result<(), Limit> {
        if value.is_concrete() { Ok(()) } else { Limit::ValueSize.check(self.size_of(value)) }
    }

    pub(crate) fn depth_of(&self, value: ValueId) -> usize {
        self.nodes.entry(value).map_or(0, |entry| entry.depth.into())
    }

    #[inline]
    pub(crate) fn operands(&self, slice: Slice) -> &[ValueId] {
        slice.of(&self.nodes.operands)
    }

    #[inline]
    pub(crate) fn runs(&self, slice: Slice) -> &[Run] {
        slice.of(&self.nodes.runs)
    }

    #[inline]
    fn push(&mut self, entry: Entry, mentions: Mentions) -> Result<ValueId, Limit> {
        Limit::Values.check(self.nodes.entries.len())?;
        self.meter.allocate(size_of::<Entry>() + Interner::<ValueId>::ENTRY_BYTES)?;
        Ok(ValueId::node(self.nodes.entries.push(entry), mentions))
    }

    #[inline(always)]
    fn insert(
        &mut self,
        digest: Digest,
        entry: Entry,
        mentions: Mentions,
    ) -> Result<ValueId, Limit> {
        let value = self.push(entry, mentions)?;
        self.nodes.index.insert(digest, value);
        Ok(value)
    }

    fn leaf(&mut self, node: Node, ty: TypeId, mentions: Mentions) -> Result<ValueId, Limit> {
        let digest = Digest::of((node, ty, mentions));
        let is_it = |value: ValueId| {
            value.mentions() == mentions && self.node(value) == node && self.type_of(value) == ty
        };
        if let Some(known) = self.nodes.index.find(digest, is_it) {
            return Ok(known);
        }
        let parts = if let Node::String(text, _) = node { self.parts_of_text(text) } else { 1 };
        self.insert(digest, Entry { parts: parts as u32, ..Entry::leaf(node, ty) }, mentions)
    }

    #[inline]
    pub(crate) fn int(&mut self, number: i64) -> Result<ValueId, Limit> {
        match ValueId::small_int(number) {
            Some(small) => Ok(small),
            None => self.leaf(Node::Int(number), TypeId::INT, Mentions::empty()),
        }
    }

    #[inline]
    pub(crate) fn string(
        &mut self,
        text: impl AsRef<[u8]>,
        quoting: Quoting,
    ) -> Result<ValueId, Limit> {
        let text = self.symbol(text)?;
        self.quoted(text, quoting)
    }

    #[inline]
    pub(crate) fn quoted(&mut self, text: Symbol, quoting: Quoting) -> Result<ValueId, Limit> {
        match quoting {
            Quoting::Plain => Ok(ValueId::string(text)),
            Quoting::Code => {
                self.leaf(Node::String(text, quoting), TypeId::STRING, Mentions::empty())
            }
        }
    }

    /// `kind` is the one flag that says what sort of variable it is.
    pub(crate) fn variable(
        &mut self,
        name: Symbol,
        ty: TypeId,
        kind: Mentions,
    ) -> Result<ValueId, Limit> {
        self.leaf(Node::Variable(name), ty, kind)
    }

    /// Each number is used once, so it needs no interning.
    pub(crate) fn anonymous_name(&mut self, number: u32) -> Result<ValueId, Limit> {
        self.push(Entry::leaf(Node::AnonymousName(number), TypeId::STRING), Mentions::FIELD)
    }

    pub(crate) fn list(&mut self, element: TypeId, items: &[ValueId]) -> Result<ValueId, Limit> {
        let ty = self.types.list_of(element);
        self.compound(Head::new(Form::List, ty), items)
    }

    pub(crate) fn int_list(
        &mut self,
        numbers: impl IntoIterator<Item = i64>,
    ) -> Result<ValueId, Limit> {
        let items: smallvec::SmallVec<[_; 32]> =
            numbers.into_iter().map(|number| self.int(number)).collect::<Result<_, _>>()?;
        self.list(TypeId::INT, &items)
    }

    /// `parts` and `labels` have the arguments first and the operator last.
    pub(crate) fn dag(&mut self, parts: &[ValueId], labels: &[ValueId]) -> Result<ValueId, Limit> {
        let labels = self.list(TypeId::STRING, labels)?;
        self.compound(Head::new(Form::Dag { labels }, TypeId::DAG), parts)
    }

    /// The value with exactly this head and these operands. Nothing is folded.
    pub(crate) fn compound(&mut self, head: Head, operands: &[ValueId]) -> Result<ValueId, Limit> {
        let Head { form, ty, .. } = head;
        self.meter.work(operands.len() / 2)?;
        let digest = Digest::of((form, ty, operands));
        let is_it = |entry: &Entry| match entry.node {
            Node::Compound(other, slice) => {
                other == form && entry.ty == ty && are_equal(self.operands(slice), operands)
            }
            _ => false,
        };
        match self.nodes.find(digest, is_it) {
            Some(known) => Ok(known),
            None => self.new_compound(digest, head, operands),
        }
    }

    #[inline(never)]
    fn new_compound(
        &mut self,
        digest: Digest,
        head: Head,
        operands: &[ValueId],
    ) -> Result<ValueId, Limit> {
        let Head { form, ty, site } = head;
        Limit::ListLength.check(operands.len())?;
        self.meter.allocate(size_of_val(operands))?;
        let mentions =
            ValueId::mentions_of(operands).enclosed() | self.own_mentions(form, operands);
        let node = Node::Compound(form, Slice::append(&mut self.nodes.operands, operands));
        let entry = self.entry_over(node, ty, mentions, operands.iter().copied())?;
        self.insert(digest, Entry { site, ..entry }, mentions)
    }

    fn own_mentions(&self, form: Form, operands: &[ValueId]) -> Mentions {
        match form {
            // A `!cond` that is stuck on `?` counts as fully evaluated.
            Form::List | Form::Dag { .. } | Form::Apply(Operator::Cond) => Mentions::empty(),
            Form::Apply(operator) if self.short_circuit(operator, operands[0]).is_some() => {
                Mentions::COMPOUND | Mentions::UNSETTLED
            }
            _ => Mentions::COMPOUND,
        }
    }

    /// The result of an `!and` or `!or` that its first operand decides.
    #[inline(always)]
    pub(crate) fn short_circuit(&self, operator: Operator, first: ValueId) -> Option<i64> {
        let decisive = match operator {
            Operator::And => 0,
            Operator::Or => -1,
            _ => return None,
        };
        self.to_int(first).filter(|&number| number == decisive)
    }

    /// `runs` must come from a [`BitsBuilder`](super::BitsBuilder), so that equal bits have equal runs.
    pub(super) fn bits_from_runs(&mut self, runs: &[Run], width: usize) -> Result<ValueId, Limit> {
        self.meter.work(runs.len())?;
        let digest = Digest::of(runs);
        let is_it =
            |entry: &Entry| matches!(entry.node, Node::Bits(slice) if self.runs(slice) == runs);
        if let Some(known) = self.nodes.find(digest, is_it) {
            return Ok(known);
        }
        let ty = self.types.bits(width)?;
        self.meter.allocate(size_of_val(runs))?;
        let mentions: Mentions = runs.iter().map(|&run| self.mentions_of_run(run)).collect();
        let node = Node::Bits(Slice::append(&mut self.nodes.runs, runs));
        let mut entry =
            self.entry_over(node, ty, mentions, runs.iter().filter_map(|run| run.source()))?;
        entry.parts = entry.parts.saturating_add((width / 16) as u32);
        self.insert(digest, entry, mentions.enclosed())
    }

    /// The values that `value` is made of.
    pub(crate) fn children(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        let (operands, runs) = match self.node(value) {
            Node::Compound(_, slice) => (self.operands(slice), &[][..]),
            Node::Bits(slice) => (&[][..], self.runs(slice)),
            _ => (&[][..], &[][..]),
        };
        operands.iter().copied().chain(runs.iter().filter_map(|run| run.source()))
    }

    /// The number in an `int`. See [`Store::to_int`] for `bit` and `bits`.
    #[inline]
    pub(crate) fn as_int(&self, value: ValueId) -> Option<i64> {
        if let Node::Int(number) = self.node(value) { Some(number) } else { None }
    }

    #[inline]
    pub(crate) fn as_string(&self, value: ValueId) -> Option<(&[u8], Quoting)> {
        if let Node::String(text, quoting) = self.node(value) {
            Some((self.bytes(text), quoting))
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn as_symbol(&self, value: ValueId) -> Option<Symbol> {
        if let Node::String(text, _) = self.node(value) { Some(text) } else { None }
    }

    #[inline]
    pub(crate) fn as_list(&self, value: ValueId) -> Option<&[ValueId]> {
        if let Node::Compound(Form::List, items) = self.node(value) {
            Some(self.operands(items))
        } else {
            None
        }
    }

    pub(crate) fn as_dag(&self, value: ValueId) -> Option<DagParts<'_>> {
        let Node::Compound(Form::Dag { labels }, parts) = self.node(value) else { return None };
        let (&operator, arguments) = self.operands(parts).split_last()?;
        let (&label, labels) = self.as_list(labels)?.split_last()?;
        Some(DagParts { operator, label, arguments, labels })
    }

    /// The element type of a value whose type is a list.
    pub(crate) fn element_type(&self, list: ValueId) -> TypeId {
        self.types.element_of(self.type_of(list)).unwrap_or(TypeId::NONE)
    }
}

/// `==`, without the call to `memcmp` that costs more than a few operands do.
#[inline(always)]
pub(crate) fn are_equal(first: &[ValueId], second: &[ValueId]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(a, b)| a == b)
}

/// A dag taken apart. Each label is a string or `?`.
#[derive(Clone, Copy)]
pub(crate) struct DagParts<'s> {
    pub operator: ValueId,
    pub label: ValueId,
    pub arguments: &'s [ValueId],
    pub labels: &'s [ValueId],
}
