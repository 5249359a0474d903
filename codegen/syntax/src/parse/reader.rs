//! Stepping through the children of a pair.

use bumpalo::Bump;
use smallvec::SmallVec;

use super::Result;
use super::chunk::{Node, Part};
use super::grammar::Rule;
use crate::Span;
use crate::token::Kind;

/// The nodes of a pair that are still to be read.
pub(super) struct Reader<'n, 's> {
    nodes: &'n [Node<'s>],
    pub arena: &'s Bump,
}

/// Stands in for a node that the grammar guarantees, so that reading never panics.
const NOTHING: Node<'static> = Node {
    part: Part::Token(Kind::Stray),
    text: "",
    span: Span { start: 0, end: 0 },
    descendants: 0,
};

impl<'n, 's> Reader<'n, 's> {
    pub(super) fn new(nodes: &'n [Node<'s>], arena: &'s Bump) -> Self {
        Reader { nodes, arena }
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<Part> {
        self.nodes.first().map(|node| node.part)
    }

    /// The next node, and a reader of its children.
    #[inline(always)]
    pub(super) fn next(&mut self) -> (&'n Node<'s>, Self) {
        let (node, rest) = self.nodes.split_first().unwrap_or((&NOTHING, &[]));
        let (inside, rest) = rest.split_at_checked(node.descendants as usize).unwrap_or_default();
        self.nodes = rest;
        (node, Reader::new(inside, self.arena))
    }

    /// Takes the next node if it is a token of this kind.
    #[inline(always)]
    pub(super) fn token(&mut self, kind: Kind) -> Option<&'n Node<'s>> {
        (self.peek() == Some(Part::Token(kind))).then(|| self.next().0)
    }

    /// Takes the next node if it is a pair of this rule.
    #[inline(always)]
    pub(super) fn pair(&mut self, rule: Rule) -> Option<(&'n Node<'s>, Self)> {
        (self.peek() == Some(Part::Pair(rule))).then(|| self.next())
    }

    /// Reads `item`s for as long as the next node `starts` one.
    #[inline(always)]
    pub(super) fn items_while<T: Copy>(
        &mut self,
        starts: impl Fn(Part) -> bool,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<&'s [T]> {
        // Not in the arena, where a vector that grows leaves its old copies behind.
        let mut items = SmallVec::<[T; 8]>::new();
        while self.peek().is_some_and(&starts) {
            items.push(item(self)?);
        }
        Ok(self.arena.alloc_slice_copy(&items))
    }

    /// Reads `item`s up to the end of the pair.
    #[inline(always)]
    pub(super) fn items<T: Copy>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<&'s [T]> {
        self.items_while(|_| true, item)
    }

    /// The `item`s inside the next node if it is a pair of this rule, or else none.
    #[inline(always)]
    pub(super) fn items_of<T: Copy>(
        &mut self,
        rule: Rule,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<&'s [T]> {
        self.pair(rule).map_or(Ok(&[]), |(_, mut inside)| inside.items(item))
    }
}
