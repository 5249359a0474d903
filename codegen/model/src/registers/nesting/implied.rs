//! Finds the sub-registers that no def declares: the concatenations of what a covered register holds.
//!
//! The sub-registers of a register are ranked: its descendants by index, then the concatenations as
//! they are added. Concatenations take their turns by the rank of their first part, and then by id.
//! One is added if, at its turn, the register holds all its parts and the index for it is free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;
use tdgen_records::Record;

use super::concatenations::ConcatenatedIndices;
use super::sparse::{SparseMap, SparseSet};
use super::{Origins, Registers, SubRegister, SubRegisterBudget};
use crate::fields::Result;
use crate::{RegisterId, SubRegIndexId};

/// Adds the concatenations to the `sub_registers` of each covered register, which has its descendants.
pub(super) fn add(
    registers: &mut Registers,
    origins: &Origins<'_>,
    indices: &mut ConcatenatedIndices<'_>,
    budget: &mut SubRegisterBudget,
) -> Result<()> {
    let patterns = Patterns::new(registers, origins);
    let mut search = Search::new(&patterns);
    for (id, origin) in origins.iter_enumerated().filter(|(_, origin)| origin.is_covered) {
        let implied = search.run(id, registers, indices, budget, origin.def)?;
        registers[id].sub_registers.extend(implied);
        registers[id].sub_registers.sort();
    }
    Ok(())
}

/// A list of two or more parts, with the registers that it covers.
struct Pattern {
    parts: Vec<RegisterId>,
    /// These are sorted. They would all get the same index, so a register can add only one.
    registers: Vec<RegisterId>,
}

/// Each pattern is filed under the part that the fewest others share. A register then looks at few
/// patterns that it cannot match, even if thousands start with one of its parts.
struct Patterns {
    by_rarest_part: IndexVec<RegisterId, Vec<Pattern>>,
}

impl Patterns {
    fn new(registers: &Registers, origins: &Origins<'_>) -> Self {
        let mut by_parts = FxHashMap::<&[RegisterId], Vec<RegisterId>>::default();
        for (id, register) in registers.iter_enumerated() {
            if origins[id].is_covered && register.parts.len() >= 2 {
                by_parts.entry(&register.parts).or_default().push(id);
            }
        }
        let mut uses: IndexVec<RegisterId, usize> = index_vec![0; registers.len()];
        for &part in by_parts.keys().copied().flatten() {
            uses[part] += 1;
        }

        // The order within a list does not matter, since the search sorts what it finds.
        let mut by_rarest_part: IndexVec<RegisterId, _> =
            registers.iter().map(|_| Vec::new()).collect();
        for (parts, registers) in by_parts {
            if let Some(&rarest) = parts.iter().min_by_key(|&&part| uses[part]) {
                by_rarest_part[rarest].push(Pattern { parts: parts.to_vec(), registers });
            }
        }
        Self { by_rarest_part }
    }
}

/// A concatenation's place in the queue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    first_part_rank: usize,
    register: RegisterId,
}

/// The search for the concatenations that one register holds.
struct Search<'p> {
    patterns: &'p Patterns,
    index_of: SparseMap<RegisterId, SubRegIndexId>,
    rank_of: SparseMap<RegisterId, usize>,
    taken: SparseSet<SubRegIndexId>,
    /// Patterns by a part that is not held, though it may yet be added.
    waiting: SparseMap<RegisterId, Vec<&'p Pattern>>,
    queue: BinaryHeap<Reverse<Turn>>,
}

impl<'p> Search<'p> {
    fn new(patterns: &'p Patterns) -> Self {
        Self {
            patterns,
            index_of: SparseMap::default(),
            rank_of: SparseMap::default(),
            taken: SparseSet::default(),
            waiting: SparseMap::default(),
            queue: BinaryHeap::new(),
        }
    }

    /// Starts afresh with the descendants of `whole`, and queues the concatenations of those.
    fn start(&mut self, whole: RegisterId, registers: &Registers) {
        self.index_of.clear();
        self.rank_of.clear();
        self.taken.clear();
        self.waiting.clear();
        for (descendant, index) in registers[whole].index_map_entries() {
            self.index_of.insert(descendant, index);
            self.taken.add(index);
        }
        let mut ranked = registers[whole].sub_registers.clone();
        // A part that is listed twice has one rank.
        ranked.retain(|&(index, descendant)| self.index_of[descendant] == index);
        for (rank, &(_, descendant)) in ranked.iter().enumerate() {
            self.rank_of.insert(descendant, rank);
        }
        for (_, descendant) in ranked {
            for pattern in &self.patterns.by_rarest_part[descendant] {
                self.consider(pattern, whole, None);
            }
        }
    }

    /// The concatenations that `whole` holds, other than its descendants.
    fn run(
        &mut self,
        whole: RegisterId,
        registers: &Registers,
        indices: &mut ConcatenatedIndices<'_>,
        budget: &mut SubRegisterBudget,
        def: Record<'_>,
    ) -> Result<Vec<SubRegister>> {
        self.start(whole, registers);
        let mut added = Vec::new();
        while let Some(Reverse(turn @ Turn { register, .. })) = self.queue.pop() {
            let pieces = registers[register].parts.iter().map(|&part| self.index_of[part]);
            let index = indices.concatenate(pieces, def)?;
            if !self.taken.add(index) {
                continue;
            }
            budget.admit(registers[whole].sub_registers.len() + added.len(), 1, def)?;
            added.push((index, register));
            self.index_of.insert(register, index);
            self.rank_of.insert(register, self.rank_of.len());

            let waiting = mem::take(self.waiting.get_or_default(register));
            for pattern in self.patterns.by_rarest_part[register].iter().chain(waiting) {
                self.consider(pattern, whole, Some(turn));
            }
        }
        Ok(added)
    }

    /// If every part of the pattern is held, queues the first of its registers that is new to `whole`
    /// and whose turn comes after `now`. Otherwise the pattern waits for a part that is missing.
    fn consider(&mut self, pattern: &'p Pattern, whole: RegisterId, now: Option<Turn>) {
        if let Some(&missing) = pattern.parts.iter().find(|&&part| !self.rank_of.contains(part)) {
            self.waiting.get_or_default(missing).push(pattern);
            return;
        }
        let first_part_rank = self.rank_of[pattern.parts[0]];
        let turn = |register| Turn { first_part_rank, register };
        let passed = pattern.registers.partition_point(|&register| Some(turn(register)) <= now);
        let is_new = |&register: &RegisterId| register != whole && !self.rank_of.contains(register);
        if let Some(register) = pattern.registers[passed..].iter().copied().find(is_new) {
            self.queue.push(Reverse(turn(register)));
        }
    }
}
