//! Finds the instructions whose names match a regular expression.
//!
//! Scheduling models have thousands of these, and targets tens of thousands of names, so neither
//! compiling each expression nor trying it on each name will do. The sorted names form a trie, and
//! the expression's syntax tree is walked down all of it at once.

use std::iter::successors;
use std::ops::Range;

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

use crate::Opcode;
use crate::ids::sorted;

pub(super) struct NameSearch<'a> {
    names: Vec<(&'a [u8], Opcode)>,
}

/// A node of the trie: names that agree in their first `depth` bytes, which have been matched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    start: usize,
    end: usize,
    depth: usize,
}

impl Node {
    fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl<'a> NameSearch<'a> {
    pub(super) fn new(names: impl Iterator<Item = (&'a str, Opcode)>) -> Self {
        let mut names = Vec::from_iter(names.map(|(name, opcode)| (name.as_bytes(), opcode)));
        names.sort();
        Self { names }
    }

    /// The opcodes whose names start with a match, in order; `None` if the pattern is malformed.
    pub(super) fn find(&self, pattern: &str) -> Option<Vec<Opcode>> {
        // In `^A|B`, the author has anchored only `A`.
        let anchored =
            if pattern.starts_with('^') { pattern.to_owned() } else { format!("^({pattern})") };
        let mut parser = ParserBuilder::new().unicode(false).utf8(false).build();
        let expression = parser.parse(&anchored).ok()?;

        let mut starts = vec![Node { start: 0, end: self.names.len(), depth: 0 }];
        let prefix = expression.properties().look_set_prefix();
        if !prefix.contains(Look::Start) {
            starts = closure(starts, |nodes| self.step(nodes, |_| true));
        }
        let matches = self.advance(&expression, starts).into_iter();
        let names = matches.flat_map(|node| &self.names[node.range()]);
        Some(sorted(names.map(|&(_, opcode)| opcode)))
    }

    /// Where matching `expression` from any of `nodes` can lead.
    fn advance(&self, expression: &Hir, nodes: Vec<Node>) -> Vec<Node> {
        match expression.kind() {
            _ if nodes.is_empty() => nodes,
            HirKind::Empty => nodes,
            HirKind::Literal(literal) => {
                nodes.into_iter().filter_map(|node| self.descend(node, &literal.0)).collect()
            }
            HirKind::Class(class) => self.step(nodes, |byte| contains(class, byte)),
            HirKind::Look(Look::Start) => nodes.into_iter().filter(|n| n.depth == 0).collect(),
            HirKind::Look(_) => nodes.into_iter().filter_map(|n| self.ended(n)).collect(),
            HirKind::Capture(group) => self.advance(&group.sub, nodes),
            HirKind::Concat(parts) => {
                parts.iter().fold(nodes, |nodes, part| self.advance(part, nodes))
            }
            HirKind::Alternation(choices) => {
                sorted(choices.iter().flat_map(|choice| self.advance(choice, nodes.clone())))
            }
            HirKind::Repetition(repetition) => self.repeat(repetition, nodes),
        }
    }

    fn repeat(&self, repetition: &Repetition, nodes: Vec<Node>) -> Vec<Node> {
        let once = |nodes| sorted(self.advance(&repetition.sub, nodes));
        // However large the count, no name outlasts a few rounds, after which nothing changes.
        let next = |nodes: &Vec<Node>| Some(once(nodes.clone())).filter(|next| next != nodes);
        let rounds = |nodes, count: u32| {
            successors(Some(nodes), next).take((count as usize).saturating_add(1))
        };
        let required = rounds(nodes, repetition.min).last().unwrap_or_default();
        match repetition.max {
            Some(max) => sorted(rounds(required, max - repetition.min).flatten()),
            None => closure(required, once),
        }
    }

    /// The children of `nodes` by any byte that `accepts` takes.
    fn step(&self, nodes: Vec<Node>, accepts: impl Fn(u8) -> bool) -> Vec<Node> {
        let mut children = Vec::new();
        for mut rest in nodes {
            rest.start = self.ended(rest).map_or(rest.start, |ended| ended.end);
            while let Some((first, _)) = self.names[rest.range()].first()
                && let Some(child) = self.descend(rest, &first[rest.depth..=rest.depth])
            {
                children.extend(accepts(first[rest.depth]).then_some(child));
                rest.start = child.end;
            }
        }
        children
    }

    fn descend(&self, node: Node, bytes: &[u8]) -> Option<Node> {
        let names = &self.names[node.range()];
        let before = names.partition_point(|(name, _)| &name[node.depth..] < bytes);
        let count =
            names[before..].partition_point(|(name, _)| name[node.depth..].starts_with(bytes));
        (count > 0).then_some(Node {
            start: node.start + before,
            end: node.start + before + count,
            depth: node.depth + bytes.len(),
        })
    }

    /// The name that ends at this node. It sorts before the others.
    fn ended(&self, node: Node) -> Option<Node> {
        let (first, _) = self.names[node.range()].first()?;
        (first.len() == node.depth).then_some(Node { end: node.start + 1, ..node })
    }
}

/// The nodes that any number of steps lead to.
fn closure(mut frontier: Vec<Node>, step: impl Fn(Vec<Node>) -> Vec<Node>) -> Vec<Node> {
    let mut reached = std::collections::BTreeSet::new();
    loop {
        frontier.retain(|&node| reached.insert(node));
        if frontier.is_empty() {
            return reached.into_iter().collect();
        }
        frontier = step(frontier);
    }
}

fn contains(class: &Class, byte: u8) -> bool {
    match class {
        Class::Bytes(class) => class.iter().any(|r| (r.start()..=r.end()).contains(&byte)),
        Class::Unicode(class) => {
            class.iter().any(|r| (r.start()..=r.end()).contains(&char::from(byte)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_count_takes_no_longer() {
        let search = NameSearch::new([("aab", Opcode::new(0)), ("b", Opcode::new(1))].into_iter());
        let count = |pattern| search.find(pattern).map(|opcodes| opcodes.len());
        assert_eq!(count("((a?){4000000000}){4000000000}b"), Some(2));
        assert_eq!(count("a{2,4000000000}b"), Some(1));
        assert_eq!(count("a{4000000000}"), Some(0));
    }

    /// Every pattern of up to three pieces, on every name of up to four letters.
    #[test]
    fn agrees_with_the_regex_crate() {
        const PIECES: [&str; 14] = [
            "", "a", "bc", ".", "[ab]", "[^a]", "a?", "b*", "(a|bc)+", ".*", "c{1,2}", "$", "^",
            "|",
        ];
        let extend = |words: Vec<String>, endings: &[&str]| {
            let longer =
                words.iter().flat_map(|word| endings.iter().map(move |e| format!("{word}{e}")));
            sorted(longer)
        };
        let names = (0..4).fold(vec![String::new()], |all, _| extend(all, &["", "a", "b", "c"]));
        let patterns = (0..3).fold(vec![String::new()], |all, _| extend(all, &PIECES));

        let numbered = || names.iter().map(String::as_str).zip((0..).map(Opcode::new));
        let search = NameSearch::new(numbered());
        for pattern in patterns {
            let anchored = format!("^{pattern}");
            let regex = regex::Regex::new(&anchored).unwrap();
            let expected = numbered().filter(|(name, _)| regex.is_match(name));
            let expected = Vec::from_iter(expected.map(|(_, opcode)| opcode));
            assert_eq!(search.find(&anchored), Some(expected), "{pattern}");
        }
    }
}
