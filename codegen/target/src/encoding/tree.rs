//! Decision trees that tell encodings apart.
//!
//! A node switches on a few bits. An encoding that does not fix those bits goes into every child
//! that it could be in, so a decoder never backtracks. Splitting stops when no bit and no rule tells
//! any two candidates apart. Of those in a leaf, the one that fixes most is tried first.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{Encodings, Pattern, Rule, collisions};
use crate::{Mistakes, Opcode, Prelude, Target};

/// How many nodes an encoding may be in, on average. Copies could otherwise multiply without bound;
/// past this, leaves just get longer.
const NODES_PER_ENCODING: usize = 256;

index_vec::define_index_type! {
    /// A [`Node`].
    pub struct NodeId = u32;
}

/// The trees that decode a target's instructions.
#[derive(Clone, Debug)]
pub struct DecoderTrees {
    /// A tree for each size and namespace: the longest first, then by namespace.
    pub trees: Vec<DecoderTree>,
    /// The nodes of all the trees, each after its children.
    pub nodes: IndexVec<NodeId, Node>,
}

/// The instructions of one size in one namespace.
#[derive(Clone, Debug)]
pub struct DecoderTree {
    /// Their `DecoderNamespace`.
    pub namespace: String,
    /// Their size in bytes.
    pub size: usize,
    /// The instructions.
    pub opcodes: Vec<Opcode>,
    /// The bits on which they all agree.
    pub common: Pattern,
    /// Where decoding starts.
    pub root: NodeId,
}

/// A step in decoding.
#[derive(Clone, Debug)]
pub enum Node {
    /// The instructions to try, in order.
    Leaf(Vec<Opcode>),
    /// A choice by some bits.
    Switch {
        /// The bits, as runs that each lie within one 64-bit word.
        runs: Vec<Range<usize>>,
        /// The node for each number that they make, the first of them least significant.
        children: Vec<NodeId>,
    },
}

impl Node {
    /// The most runs that a switch has. A decoder reads them side by side, so they cost less than
    /// a deeper tree would.
    pub const MAX_RUNS: usize = 3;
    /// The most bits that a switch has.
    pub const MAX_BITS: usize = 10;
}

impl DecoderTrees {
    /// Builds the trees for `encodings`.
    ///
    /// # Errors
    /// If two encodings of one namespace collide. With LLVM's `Target.td`, the first of them wins.
    pub fn build(target: &Target, encodings: &Encodings) -> Result<Self, Mistakes> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (opcode, encoding) in encodings.by_opcode.iter_enumerated() {
            if let Some(encoding) = encoding
                && let Some(namespace) = &encoding.namespace
            {
                let group = groups.entry((Reverse(encoding.size), namespace)).or_default();
                group.push(Candidate {
                    opcode,
                    pattern: &encoding.pattern,
                    rules: &encoding.rules,
                });
            }
        }
        let mut builder = Builder::default();
        let trees = groups.into_iter().map(|((Reverse(size), namespace), mut candidates)| {
            candidates.sort_by_key(|candidate| Reverse(candidate.pattern.fixed_count()));
            builder.budget = candidates.len() * NODES_PER_ENCODING;
            let mut common = candidates[0].pattern.clone();
            candidates.iter().for_each(|candidate| common.generalise(candidate.pattern));
            DecoderTree {
                common,
                namespace: namespace.clone(),
                size,
                opcodes: opcodes(&candidates),
                root: builder.node(&candidates),
            }
        });
        let trees = Self { trees: trees.collect(), nodes: builder.nodes };
        if target.prelude == Prelude::Tdgen {
            collisions::check(target, encodings, &trees)?;
        }
        Ok(trees)
    }
}

#[derive(Clone, Copy)]
struct Candidate<'e> {
    opcode: Opcode,
    pattern: &'e Pattern,
    rules: &'e [Rule],
}

impl Candidate<'_> {
    /// Every number that the bits in `runs` can make in this instruction.
    fn values(self, runs: &[Range<usize>]) -> impl Iterator<Item = usize> {
        let rule = self.rules.iter().find(|rule| rule.runs == runs);
        let values = self.pattern.values(runs);
        values.filter(move |&value| rule.is_none_or(|rule| rule.refusal(value).is_none()))
    }
}

fn opcodes(candidates: &[Candidate]) -> Vec<Opcode> {
    candidates.iter().map(|candidate| candidate.opcode).collect()
}

#[derive(Default)]
struct Builder {
    nodes: IndexVec<NodeId, Node>,
    /// A node depends on its candidates alone, so equal subtrees are built once.
    built: FxHashMap<Vec<Opcode>, NodeId>,
    /// How many more candidates the nodes of the current tree may hold.
    budget: usize,
}

impl Builder {
    fn node(&mut self, candidates: &[Candidate]) -> NodeId {
        let opcodes = opcodes(candidates);
        if let Some(&id) = self.built.get(&opcodes) {
            return id;
        }
        self.budget = self.budget.saturating_sub(candidates.len());
        let node = match (self.budget > 0).then(|| choose_switch(candidates)).flatten() {
            Some(runs) => {
                let branches = branches(candidates, &runs);
                let children = branches.iter().map(|branch| self.node(branch)).collect();
                Node::Switch { runs, children }
            }
            None => Node::Leaf(opcodes.clone()),
        };
        let id = self.nodes.push(node);
        self.built.insert(opcodes, id);
        id
    }
}

/// The candidates that are left for each number that the bits in `runs` can make.
fn branches<'e>(candidates: &[Candidate<'e>], runs: &[Range<usize>]) -> Vec<Vec<Candidate<'e>>> {
    let width: usize = runs.iter().map(Range::len).sum();
    let mut branches = vec![Vec::new(); 1 << width];
    for &candidate in candidates {
        candidate.values(runs).for_each(|value| branches[value].push(candidate));
    }
    branches
}

/// The bits to switch on: fixed ones, or else those of a rule that always rules a candidate out.
fn choose_switch(candidates: &[Candidate]) -> Option<Vec<Range<usize>>> {
    let [first, _, ..] = candidates else { return None };
    let fixed = choose_runs(candidates, first.pattern.mask.len() * 64);
    if !fixed.is_empty() {
        return Some(fixed);
    }
    let splits = |rule: &&Rule| {
        branches(candidates, &rule.runs).iter().all(|branch| branch.len() < candidates.len())
    };
    let rule = candidates.iter().flat_map(|candidate| candidate.rules).find(splits)?;
    Some(rule.runs.clone())
}

/// How many candidates fix one bit to each value.
#[derive(Clone, Copy, Default)]
struct Votes {
    zeros: usize,
    ones: usize,
}

impl Votes {
    fn turnout(self) -> usize {
        self.zeros + self.ones
    }

    /// How many candidates a test of the bit is sure to rule out.
    fn minority(self) -> usize {
        self.zeros.min(self.ones)
    }
}

/// The runs of fixed bits to switch on; none if no bit tells candidates apart.
///
/// Only the bits that the most candidates fix may be in them, which keeps copies few. Of those, the
/// runs that split the candidates most evenly are taken first.
fn choose_runs(candidates: &[Candidate], width: usize) -> Vec<Range<usize>> {
    let mut votes = vec![Votes::default(); width];
    for candidate in candidates {
        for (bit, votes) in votes.iter_mut().enumerate() {
            match candidate.pattern.bit(bit) {
                Some(false) => votes.zeros += 1,
                Some(true) => votes.ones += 1,
                None => {}
            }
        }
    }
    let splitting = votes.iter().filter(|votes| votes.minority() > 0);
    let quorum = splitting.map(|votes| votes.turnout()).max().unwrap_or(0);
    // A switch gets at most four children per candidate.
    let mut room = Node::MAX_BITS.min(candidates.len().ilog2() as usize + 2);
    let mut runs = Vec::new();
    while runs.len() < Node::MAX_RUNS
        && let Some(run) = best_run(&votes, quorum, room)
    {
        room -= run.len();
        votes[run.clone()].fill(Votes::default());
        runs.push(run);
    }
    runs
}

fn best_run(votes: &[Votes], quorum: usize, room: usize) -> Option<Range<usize>> {
    let starts = (0..votes.len()).filter(|&bit| votes[bit].minority() > 0);
    let runs = starts.flat_map(|start| {
        let reach = &votes[start..][..room.min(64 - start % 64)];
        let longest = reach.iter().take_while(|votes| votes.turnout() >= quorum).count();
        (1..=longest).map(move |width| start..start + width)
    });
    runs.max_by_key(|run| {
        let ruled_out: usize = votes[run.clone()].iter().map(|votes| votes.minority()).sum();
        (ruled_out, Reverse(run.len()))
    })
}
