//! The match classes for registers.
//!
//! There is one for each distinct set that a row asks for. So that every register has one smallest
//! class, the intersection of all the sets that it is in is a class too.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_records::Records;

use super::MatchClassKind;
use super::classes::{ClassRef, Classes, Request};
use crate::fields::{Fields, Result};
use crate::ids::sorted;
use crate::{MatchClassId, RegisterClass, RegisterFile, RegisterId};

pub(super) struct RegisterSets<'a> {
    sets: IndexMap<FixedBitSet, Origins<'a>, FxBuildHasher>,
    /// The index of each register's smallest set.
    smallest: IndexVec<RegisterId, Option<usize>>,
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

impl<'a> RegisterSets<'a> {
    pub(super) fn new<'q, 'r: 'q>(
        requests: impl Iterator<Item = (ClassRef, &'q Request<'r>)>,
        file: &'a RegisterFile,
    ) -> Self {
        let set_of = |members: &[RegisterId]| {
            let mut set = FixedBitSet::with_capacity(file.registers.len());
            set.extend(members.iter().map(|register| register.index()));
            set
        };
        let mut sets = IndexMap::<_, Origins<'a>, _>::default();
        for (class, request) in requests {
            let (members, register) = match *request {
                Request::Register(id) => (set_of(&[id]), Some(&*file.registers[id].name)),
                Request::RegisterClass(id) => (set_of(&file.classes[id].members), None),
                _ => continue,
            };
            let origins = sets.entry(members).or_default();
            origins.requests.push(class);
            origins.register = origins.register.or(register);
        }

        let mut this = Self { sets, smallest: IndexVec::new() };
        this.add_intersections(file.registers.len());

        let mut declared = Vec::from_iter(&file.classes);
        declared.sort_by_key(|class| (class.size(), &class.name));
        for class in declared {
            if let Some(origins) = this.sets.get_mut(&set_of(&class.members)) {
                origins.classes.push(class);
            }
        }
        this
    }

    fn add_intersections(&mut self, register_count: usize) {
        let mut containing = vec![Vec::new(); register_count];
        for (index, set) in self.sets.keys().enumerate() {
            set.ones().for_each(|register| containing[register].push(index));
        }
        let mut known = FxHashMap::default();
        for indices in &containing {
            let smallest = *known.entry(indices).or_insert_with(|| {
                let sets = self.sets.keys();
                let intersection = indices
                    .iter()
                    .map(|&index| sets[index].clone())
                    .reduce(|all, next| &all & &next)?;
                let entry = self.sets.entry(intersection);
                let index = entry.index();
                entry.or_default();
                Some(index)
            });
            self.smallest.push(smallest);
        }
    }

    /// Smaller sets come first.
    pub(super) fn add_to(self, classes: &mut Classes, records: &Records) -> Result<()> {
        let mut order = Vec::from_iter(self.sets.iter().enumerate());
        order.sort_by_cached_key(|(_, (set, origins))| {
            (set.count_ones(..), Vec::from_iter(origins.names()).join(","))
        });

        let mut ids = vec![MatchClassId::new(0); order.len()];
        for (index, (set, origins)) in order {
            let name = origins.names().next().map_or_else(|| format!("Reg{index}"), str::to_owned);
            let members = MatchClassKind::Registers(set.ones().map(RegisterId::new).collect());
            let diagnostic = match origins.classes.last() {
                Some(class) => records.record(class.record).non_empty("DiagnosticString")?,
                None => None,
            };
            ids[index] = classes.add(origins.requests.iter().copied(), name, members, diagnostic);
        }

        let sets = || self.sets.keys().zip(ids.iter().copied());
        for (set, id) in sets() {
            let supersets =
                sets().filter(|&(other, other_id)| other_id > id && set.is_subset(other));
            classes.all[id].superclasses = sorted(supersets.map(|(_, id)| id));
        }
        classes.of_registers =
            self.smallest.iter().map(|set| set.map(|index| ids[index])).collect();
        Ok(())
    }
}
