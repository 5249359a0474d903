//! The match classes for registers.
//!
//! There is one for each distinct set that a row asks for. So that every register has one smallest
//! class, the intersection of all the sets that it is in is a class too.

use index_vec::{IndexVec, index_vec};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use tdgen_records::{Record, Records};

use super::MatchClassKind;
use super::classes::{ClassRef, Classes, Request};
use crate::fields::{Fields, Result};
use crate::ids::sorted;
use crate::limits::{self, Budget};
use crate::{MatchClassId, RegisterClass, RegisterId, Target};

pub(super) struct RegisterSets<'a, 'r> {
    /// The members of each are sorted.
    sets: IndexMap<Vec<RegisterId>, Origins<'a>, FxBuildHasher>,
    register_count: usize,
    budget: Budget,
    /// The def to blame for too much work.
    target: Record<'r>,
}

/// Where a set comes from.
#[derive(Default)]
struct Origins<'a> {
    requests: Vec<ClassRef>,
    /// The declared classes that have just these members.
    classes: Vec<&'a RegisterClass>,
    /// The name of its one register, if some syntax spells that register out.
    register: Option<&'a str>,
}

impl Origins<'_> {
    fn names(&self) -> impl Iterator<Item = &str> {
        let classes = self.classes.iter().map(|class| &*class.name);
        classes.chain(self.register)
    }
}

impl<'a, 'r> RegisterSets<'a, 'r> {
    pub(super) fn new<'q>(
        requests: impl Iterator<Item = (ClassRef, &'q Request<'r>)>,
        records: &'r Records,
        target: &'a Target,
    ) -> Result<Self>
    where
        'r: 'q,
    {
        let file = &target.register_file;
        let members_of = |class: &RegisterClass| sorted(class.members.iter().copied());
        let mut sets = IndexMap::<_, Origins<'a>, _>::default();
        for (class, request) in requests {
            let (members, register) = match *request {
                Request::Register(id) => (vec![id], Some(&*file.registers[id].name)),
                Request::RegisterClass(id) => (members_of(&file.classes[id]), None),
                _ => continue,
            };
            let origins = sets.entry(members).or_default();
            origins.requests.push(class);
            origins.register = origins.register.or(register);
        }

        let (register_count, budget) = (file.registers.len(), limits::MATCH_CLASS_STEPS.budget());
        let mut this = Self { sets, register_count, budget, target: records.record(target.record) };
        this.add_intersections()?;

        let mut declared = Vec::from_iter(&file.classes);
        declared.sort_by_key(|class| (class.size(), &class.name));
        for class in declared {
            if let Some(origins) = this.sets.get_mut(&members_of(class)) {
                origins.classes.push(class);
            }
        }
        Ok(this)
    }

    /// The indices of the sets that each register is in.
    fn containing(&self) -> IndexVec<RegisterId, Vec<usize>> {
        let mut containing = index_vec![Vec::new(); self.register_count];
        for (index, set) in self.sets.keys().enumerate() {
            set.iter().for_each(|&register| containing[register].push(index));
        }
        containing
    }

    fn add_intersections(&mut self) -> Result<()> {
        let (containing, mut seen) = (self.containing(), FxHashSet::default());
        for indices in containing.iter().filter(|&indices| seen.insert(indices)) {
            let sets = indices.iter().filter_map(|&index| Some(self.sets.get_index(index)?.0));
            let Some(smallest) = sets.min_by_key(|set| set.len()) else { continue };
            let mut steps = 0;
            let is_in_all = |register: &RegisterId| {
                indices
                    .iter()
                    .inspect(|_| steps += 1)
                    .all(|index| containing[*register].binary_search(index).is_ok())
            };
            let intersection = Vec::from_iter(smallest.iter().copied().filter(is_in_all));
            self.budget.spend(steps, self.target)?;
            self.sets.entry(intersection).or_default();
        }
        Ok(())
    }

    /// Smaller sets come first.
    pub(super) fn add_to(mut self, classes: &mut Classes, records: &Records) -> Result<()> {
        let mut order = Vec::from_iter(self.sets.iter().enumerate());
        order.sort_by_cached_key(|(_, (set, origins))| {
            (set.len(), Vec::from_iter(origins.names()).join(","))
        });

        let mut ids = vec![MatchClassId::new(0); order.len()];
        for (index, (set, origins)) in order {
            let name = origins.names().next().map_or_else(|| format!("Reg{index}"), str::to_owned);
            let diagnostic = match origins.classes.last() {
                Some(class) => records.record(class.record).non_empty("DiagnosticString")?,
                None => None,
            };
            let members = MatchClassKind::Registers(set.clone());
            ids[index] = classes.add(origins.requests.iter().copied(), name, members, diagnostic);
        }

        // A superset has the member that is in the fewest sets.
        let (containing, everything) = (self.containing(), Vec::from_iter(0..ids.len()));
        for (set, &id) in self.sets.keys().zip(&ids) {
            let candidates =
                set.iter().map(|&member| &containing[member]).min_by_key(|sets| sets.len());
            let mut steps = 0;
            let mut contains_all = |other: &usize| {
                set.iter()
                    .inspect(|_| steps += 1)
                    .all(|&member| containing[member].binary_search(other).is_ok())
            };
            let candidates = candidates.unwrap_or(&everything);
            let supersets =
                candidates.iter().filter(|&other| ids[*other] > id && contains_all(other));
            classes.all[id].superclasses = sorted(supersets.map(|&other| ids[other]));
            self.budget.spend(steps + candidates.len(), self.target)?;
        }
        Ok(())
    }
}
