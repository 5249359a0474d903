//! Scheduling classes.
//!
//! Instructions with the same itinerary and `SchedRW` start in one class. Each `InstRW` then sets
//! the instructions that it names apart from their classmates.

use index_vec::{IndexVec, index_vec};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_records::{Record, Records};

use super::name_search::NameSearch;
use super::{Order, SchedClass};
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::sets::{self, Evaluations, Members, Universe};
use crate::site::Site;
use crate::{Opcode, SchedClassId, limits};

type Classes = IndexVec<SchedClassId, SchedClass>;

pub(super) fn classify<'r>(records: &'r Records, order: &Order<'r>) -> Result<Partition> {
    let mut partition = Partition::by_declaration(order)?;
    let overrides = records.defs_of("InstRW");
    if overrides.is_empty() {
        return Ok(partition);
    }
    let names = order.sources.iter_enumerated().map(|(opcode, each)| (each.named.name(), opcode));
    let mut universe = NamedInstructions {
        opcodes: &order.opcodes,
        search: NameSearch::new(names),
        found: FxHashMap::default(),
        evaluations: Evaluations::default(),
    };
    for def in overrides {
        let named = sets::evaluate(records, &mut universe, def.get("Instrs")?, Site::new(def))?;
        universe.evaluations.work.spend(named.len(), def)?;
        partition.set_apart(&named, order);
        limits::SCHED_CLASSES.check(partition.classes.len(), def)?;
    }
    Ok(partition)
}

/// What an instruction itself says about its scheduling.
#[derive(Default, PartialEq, Eq, Hash)]
struct Declaration<'r> {
    itinerary: Option<Record<'r>>,
    writes: Vec<Record<'r>>,
    reads: Vec<Record<'r>>,
}

impl<'r> Declaration<'r> {
    fn read(def: Record<'r>) -> Result<Self> {
        let itinerary = def.optional::<Record<'r>>("Itinerary")?;
        let accesses = def.defs("SchedRW")?.into_iter();
        let (writes, reads) = accesses.partition(|access| access.is_a("SchedWrite"));
        Ok(Self {
            itinerary: itinerary.filter(|itinerary| itinerary.name() != "NoItinerary"),
            writes,
            reads,
        })
    }

    fn class_name(&self) -> String {
        let first = self.itinerary.iter().chain(&self.writes);
        let mut name = Vec::from_iter(first.map(|def| def.name())).join("_");
        name.extend(self.reads.iter().flat_map(|read| ["_", read.name()]));
        name
    }
}

pub(super) struct Partition {
    pub(super) classes: Classes,
    pub(super) class_of: IndexVec<Opcode, SchedClassId>,
    /// How many members are left in each class that an `InstRW` made.
    sizes: FxHashMap<SchedClassId, usize>,
}

impl Partition {
    fn by_declaration(order: &Order<'_>) -> Result<Self> {
        let mut classes: Classes = index_vec![SchedClass { name: "NoInstrModel".to_owned() }];
        let mut ids = FxHashMap::from_iter([(Declaration::default(), SchedClassId::new(0))]);
        let mut class_of = IndexVec::with_capacity(order.sources.len());
        for source in &order.sources {
            let declaration = Declaration::read(source.def)?;
            class_of.push(*ids.entry(declaration).or_insert_with_key(|declaration| {
                let name = declaration.class_name();
                classes.push(SchedClass { name })
            }));
            limits::SCHED_CLASSES.check(classes.len(), source.def)?;
        }
        Ok(Self { classes, class_of, sizes: FxHashMap::default() })
    }

    /// Moves the named members of each class to a new one, unless they are the whole of a class
    /// that was made this way.
    fn set_apart(&mut self, named: &[Opcode], order: &Order<'_>) {
        let mut groups = IndexMap::<SchedClassId, Vec<Opcode>, FxBuildHasher>::default();
        for &opcode in named {
            groups.entry(self.class_of[opcode]).or_default().push(opcode);
        }
        for (old, group) in groups {
            match self.sizes.get_mut(&old) {
                Some(size) if *size == group.len() => continue,
                Some(size) => *size -= group.len(),
                None => {}
            }
            let name =
                Vec::from_iter(group.iter().map(|&id| order.sources[id].named.name())).join("_");
            let new = self.classes.push(SchedClass { name });
            self.sizes.insert(new, group.len());
            for opcode in group {
                self.class_of[opcode] = new;
            }
        }
    }
}

struct NamedInstructions<'a, 'r> {
    opcodes: &'a ByRecord<Opcode>,
    search: NameSearch<'a>,
    /// Processors' models repeat each other's patterns.
    found: FxHashMap<&'r str, Option<Members<Opcode>>>,
    evaluations: Evaluations<'r, Opcode>,
}

impl<'r> Universe<'r> for NamedInstructions<'_, 'r> {
    type Member = Opcode;

    fn members(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Members<Opcode>> {
        let opcode = site.owner.resolve(def, self.opcodes, "an instruction")?;
        Ok(Members::from([opcode]))
    }

    fn matching(&mut self, pattern: &'r str, site: Site<'r>) -> Result<Members<Opcode>> {
        let search = || self.search.find(pattern).map(Members::from);
        match self.found.entry(pattern).or_insert_with(search) {
            None => Err(site.owner.error(format!("`{pattern}` is not a regular expression"))),
            Some(opcodes) if opcodes.is_empty() => {
                Err(site.owner.error(format!("no instruction matches `{pattern}`")))
            }
            Some(opcodes) => Ok(Members::clone(opcodes)),
        }
    }

    fn evaluations(&mut self) -> &mut Evaluations<'r, Opcode> {
        &mut self.evaluations
    }
}
