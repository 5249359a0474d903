//! Decision trees that tell encodings apart.
//!
//! A node switches on a few bits. An encoding that does not fix those bits goes into every child
//! that it could be in, so a decoder never backtracks. Splitting stops when no bit and no rule tells
//! any two candidates apart. Those in a leaf keep their order.

use std::{cmp::Reverse, ops::Range};

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::{Pattern, Rule};

/// How many nodes an encoding may be in, on average. Copies could otherwise multiply without bound;
/// past this, leaves just get longer.
const NODES_PER_ENCODING: usize = 256;

index_vec::define_index_type! {
    /// A [`Node`].
    pub struct NodeId = u32;
}

/// A step in decoding.
#[derive(Clone, Debug)]
pub enum Node {
    /// The positions of the candidates to try, in order.
    Leaf(Vec<usize>),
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

#[derive(Clone, Copy)]
pub(super) struct Candidate<'e> {
    pub(super) position: usize,
    pub(super) pattern: &'e Pattern,
    pub(super) rules: &'e [Rule],
}

impl Candidate<'_> {
    /// Every number that the bits in `runs` can make in this instruction.
    fn values(self, runs: &[Range<usize>]) -> impl Iterator<Item = usize> {
        let rule = self.rules.iter().find(|rule| rule.runs == runs);
        let values = self.pattern.values(runs);
        values.filter(move |&value| rule.is_none_or(|rule| rule.refusal(value).is_none()))
    }
}

#[derive(Default)]
pub(super) struct Builder {
    pub(super) nodes: IndexVec<NodeId, Node>,
    /// The bits on which all the candidates under each node agree, if it has any.
    pub(super) common: IndexVec<NodeId, Option<Pattern>>,
    /// A node depends on its candidates alone, so equal subtrees of one tree are built once.
    built: FxHashMap<Vec<usize>, NodeId>,
    /// How many more candidates the nodes of the current tree may hold.
    budget: usize,
}

impl Builder {
    /// Adds a tree, and gives its root.
    pub(super) fn tree(&mut self, candidates: &[Candidate]) -> NodeId {
        self.built = FxHashMap::default();
        self.budget = candidates.len() * NODES_PER_ENCODING;
        self.node(candidates)
    }

    fn node(&mut self, candidates: &[Candidate]) -> NodeId {
        let positions = Vec::from_iter(candidates.iter().map(|candidate| candidate.position));
        if let Some(&id) = self.built.get(&positions) {
            return id;
        }
        self.budget = self.budget.saturating_sub(candidates.len());
        let node = match (self.budget > 0).then(|| choose_switch(candidates)).flatten() {
            Some(runs) => {
                let branches = branches(candidates, &runs);
                let children = branches.iter().map(|branch| self.node(branch)).collect();
                Node::Switch { runs, children }
            }
            None => Node::Leaf(positions.clone()),
        };
        self.common.push(candidates.split_first().map(|(first, others)| {
            let mut common = first.pattern.clone();
            others.iter().for_each(|other| common.generalise(other.pattern));
            common
        }));
        let id = self.nodes.push(node);
        self.built.insert(positions, id);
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
        for (bit, is_one) in candidate.pattern.fixed_bits() {
            *(if is_one { &mut votes[bit].ones } else { &mut votes[bit].zeros }) += 1;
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
