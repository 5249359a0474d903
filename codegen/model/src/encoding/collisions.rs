//! Finds the encodings that a decoder could not choose between.
//!
//! Within a namespace, two encodings may fit the same bytes only if the one that is tried first is a
//! special case of the other: it fixes all the same bits, and more.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use tdgen_records::Diagnostic;

use super::tree::Builder;
use super::{DecoderTree, Encoding, Encodings, Node, NodeId, Pattern, overlap};
use crate::fields::Result;
use crate::limits::{self, Budget};
use crate::model::Context;
use crate::{EncodingId, Mistakes};

/// No more are looked for, since one faulty class can make millions.
const MOST_FOUND: usize = 1_000;

/// The collisions that are only warnings. LLVM refuses just those whose fixed bits are the same.
pub(super) fn check(
    cx: Context,
    encodings: &Encodings,
    trees: &[DecoderTree],
    built: &Builder,
) -> Result<Vec<Diagnostic>, Mistakes> {
    let mut finder = Finder {
        cx,
        encodings,
        built,
        tried: FxHashSet::default(),
        found: BTreeSet::new(),
        budget: limits::COLLISION_TESTS.budget(),
    };
    finder.of_one_size()?;
    for long in trees {
        for short in
            trees.iter().filter(|short| short.namespace == long.namespace && short.size < long.size)
        {
            finder.of_two_sizes(long, short)?;
        }
    }
    let pairs = finder.found.into_iter().map(|pair| pair.map(|id| &encodings.all[id]));
    let (same, others): (Vec<_>, Vec<_>) =
        pairs.partition(|[a, b]| cx.is_strict() || (a.size, &a.pattern) == (b.size, &b.pattern));
    let report =
        |pairs: Vec<_>| Mistakes::from_iter(pairs.into_iter().map(|pair| collision(cx, pair)));
    if same.is_empty() { cx.target.prelude.judge(report(others)) } else { Err(report(same)) }
}

struct Finder<'a, 'r> {
    cx: Context<'a, 'r>,
    encodings: &'a Encodings,
    built: &'a Builder,
    /// The pairs whose operands have been looked at.
    tried: FxHashSet<[EncodingId; 2]>,
    found: BTreeSet<[EncodingId; 2]>,
    budget: Budget,
}

impl Finder<'_, '_> {
    /// Encodings that overlap meet in some leaf.
    fn of_one_size(&mut self) -> Result<()> {
        for node in &self.built.nodes {
            let Node::Leaf(leaf) = node else { continue };
            for (place, &later) in leaf.iter().enumerate() {
                for &earlier in &leaf[..place] {
                    let pair = [earlier, later].map(EncodingId::new);
                    if self.collides(&self.encodings.all[pair[0]].pattern, pair)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// The longer encoding is tried first, so its first bytes must be the special case.
    fn of_two_sizes(&mut self, long: &DecoderTree, short: &DecoderTree) -> Result<()> {
        let places = overlap::first_bits(self.encodings.byte_order, long.size, short.size);
        let start_of = |pattern: &Pattern| Pattern::new(places.iter().map(|&at| pattern.bit(at)));
        if !start_of(&long.common).overlaps(&short.common) {
            return Ok(());
        }
        for &id in &long.encodings {
            self.search(short.root, id, &start_of(&self.encodings.all[id].pattern))?;
        }
        Ok(())
    }

    /// Whether `long`, which has the bits `start` first, collides with an encoding under `node`.
    fn search(&mut self, node: NodeId, long: EncodingId, start: &Pattern) -> Result<bool> {
        self.spend(long)?;
        if !self.built.common[node].as_ref().is_some_and(|common| common.overlaps(start)) {
            return Ok(false);
        }
        match &self.built.nodes[node] {
            Node::Switch { runs, children } => {
                any(start.values(runs), |value| self.search(children[value], long, start))
            }
            Node::Leaf(leaf) => {
                any(leaf.iter(), |&short| self.collides(start, [long, EncodingId::new(short)]))
            }
        }
    }

    /// `start` is as much of the first encoding as the second has bytes.
    fn collides(&mut self, start: &Pattern, pair: [EncodingId; 2]) -> Result<bool> {
        self.spend(pair[0])?;
        let [first, second] = pair.map(|id| &self.encodings.all[id]);
        let is_suspect =
            start.overlaps(&second.pattern) && !start.is_stricter_than(&second.pattern);
        if is_suspect && self.found.len() < MOST_FOUND && self.tried.insert(pair) {
            let (exists, steps) =
                overlap::some_bytes_fit(self.cx, self.encodings.byte_order, first, second);
            self.budget.spend(steps, self.def_of(pair[0]))?;
            self.found.extend(exists.then_some(pair));
        }
        Ok(is_suspect && (self.found.len() >= MOST_FOUND || self.found.contains(&pair)))
    }

    fn spend(&mut self, encoding: EncodingId) -> Result<()> {
        self.budget.spend(1, self.def_of(encoding))
    }
}

impl<'r> Finder<'_, 'r> {
    fn def_of(&self, encoding: EncodingId) -> tdgen_records::Record<'r> {
        self.cx
            .records
            .record(self.cx.target.instructions[self.encodings.all[encoding].opcode].record)
    }
}

fn any<T>(items: impl Iterator<Item = T>, test: impl FnMut(T) -> Result<bool>) -> Result<bool> {
    items.map(test).find(|outcome| !matches!(outcome, Ok(false))).unwrap_or(Ok(false))
}

fn collision(cx: Context, pair: [&Encoding; 2]) -> Diagnostic {
    let [first, second] = pair.map(|encoding| &cx.target.instructions[encoding.opcode]);
    let message =
        format!("the same bytes could decode as `{}` or as `{}`", first.name, second.name);
    (cx.records.record(second.record).error(message))
        .note(first.span, format!("`{}` is defined here", first.name))
        .help("make their fixed bits differ, or give one `isAsmParserOnly` or another `DecoderNamespace`")
}
