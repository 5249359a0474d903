//! Which registers there are: the declared ones, and the tuples that set expressions make of them.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, RecordId, Records, Value};

use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, in_definition_order, number};
use crate::sets::{self, Evaluations, Members, Universe};
use crate::site::Site;
use crate::{Mistakes, RegisterId, limits};
use tdgen_llvm::REGISTER_CLASSES_MIXED_WITH_TUPLES;

index_vec::define_index_type! {
    /// A register in the order of its making, in which parts come before wholes.
    pub(super) struct EntryId = u32;
}

pub(super) struct Entry<'r> {
    pub(super) name: String,
    pub(super) asm_name: &'r str,
    /// The `Register` def that has its fields.
    pub(super) def: Record<'r>,
    /// The `RegisterTuples` def that made it.
    pub(super) tuples: Option<Record<'r>>,
    pub(super) parts: Vec<EntryId>,
}

impl<'r> Entry<'r> {
    /// The def to blame, which is also the one that has its `SubRegIndices`.
    pub(super) fn origin(&self) -> Record<'r> {
        self.tuples.unwrap_or(self.def)
    }
}

pub(super) struct RegisterList<'r> {
    records: &'r Records,
    pub(super) entries: IndexVec<EntryId, Entry<'r>>,
    declared: ByRecord<EntryId>,
    /// The members of each class and of each `RegisterTuples`.
    sets: FxHashMap<RecordId, Members<EntryId>>,
    in_progress: Vec<RecordId>,
    evaluations: Evaluations<'r, EntryId>,
}

impl<'r> RegisterList<'r> {
    pub(super) fn read(records: &'r Records) -> Result<Self, Mistakes> {
        let defs = in_definition_order(records.defs_of("Register"));
        limits::REGISTERS.check_defs(&defs)?;
        let declared = number(&defs);
        let mut list = Self {
            records,
            entries: Mistakes::gather(defs.iter().map(|&def| declare(def, &declared)))?,
            declared,
            sets: FxHashMap::default(),
            in_progress: Vec::new(),
            evaluations: Evaluations::default(),
        };
        let set_defs = ["RegisterClass", "RegisterTuples"].map(|class| records.defs_of(class));
        for def in in_definition_order(set_defs.concat()) {
            list.members(def, Site::new(def))?;
        }
        Ok(list)
    }

    pub(super) fn class_members(&self, class: Record<'_>) -> impl Iterator<Item = EntryId> {
        self.sets[&class.id()].iter().copied()
    }

    /// The entries in LLVM's order: the declared registers, then each def's tuples.
    pub(super) fn order(&self) -> Result<IndexVec<RegisterId, EntryId>> {
        let groups: ByRecord<usize> = number(&self.records.defs_of("RegisterTuples"));
        let mixes_tuples = self.entries.iter().any(|entry| {
            REGISTER_CLASSES_MIXED_WITH_TUPLES.iter().any(|class| entry.def.is_a(class))
        });
        let mut keyed = Vec::with_capacity(self.entries.len());
        for (id, entry) in self.entries.iter_enumerated() {
            let group = entry.tuples.filter(|_| !mixes_tuples);
            let position: i64 = entry.def.or_default("PositionOrder")?;
            let group = group.map(|tuples| groups[&tuples.id()]);
            keyed.push((group, position, NameKey::of(&entry.name), id));
        }
        keyed.sort_unstable();
        Ok(keyed.into_iter().map(|(.., id)| id).collect())
    }

    fn evaluate(&mut self, expression: Value<'r>, site: Site<'r>) -> Result<Members<EntryId>> {
        sets::evaluate(self.records, self, expression, site)
    }

    fn expand(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Members<EntryId>> {
        let inside = site.within(def)?;
        if def.is_a("RegisterClass") {
            self.evaluate(def.get("MemberList")?, inside)
        } else if def.is_a("RegisterTuples") {
            self.make_tuples(inside)
        } else if def.is_a("CalleeSavedRegs") {
            self.evaluate(def.get("SaveList")?, inside)
        } else {
            Err(site.owner.error(format!("`{def}` is neither a register nor a set of them")))
        }
    }

    /// The nth tuple is made of the nth member of each set, for as long as all have one.
    fn make_tuples(&mut self, site: Site<'r>) -> Result<Members<EntryId>> {
        let def = site.owner;
        let sets = def.get::<Vec<Value<'r>>>("SubRegs")?.into_iter();
        let sets = sets.map(|set| self.evaluate(set, site)).collect::<Result<Vec<_>>>()?;
        if sets.len() < 2 {
            return Err(def.error("a tuple needs at least two parts"));
        }
        let count = sets.iter().map(|set| set.len()).min().unwrap_or(0);
        let asm_names: Vec<&str> = def.or_default("RegAsmNames")?;
        if (1..count).contains(&asm_names.len()) {
            let names = asm_names.len();
            return Err(def.error(format!("there are {count} tuples but only {names} names")));
        }
        limits::REGISTERS.check(self.entries.len() + count, def)?;

        let make = |n: usize| {
            let parts: Vec<EntryId> = sets.iter().map(|set| set[n]).collect();
            let names: Vec<&str> = parts.iter().map(|&id| &*self.entries[id].name).collect();
            // A tuple of tuples has a name as long as all of theirs.
            self.evaluations.work.spend(names.iter().map(|name| name.len()).sum(), def)?;
            Ok(self.entries.push(Entry {
                name: names.join("_"),
                asm_name: asm_names.get(n).copied().unwrap_or(""),
                def: self.entries[parts[0]].def,
                tuples: Some(def),
                parts,
            }))
        };
        (0..count).map(make).collect()
    }
}

impl<'r> Universe<'r> for RegisterList<'r> {
    type Member = EntryId;

    fn members(&mut self, def: Record<'r>, site: Site<'r>) -> Result<Members<EntryId>> {
        if let Some(&register) = self.declared.get(&def.id()) {
            return Ok(Members::from([register]));
        }
        if let Some(members) = self.sets.get(&def.id()) {
            return Ok(members.clone());
        }
        if self.in_progress.contains(&def.id()) {
            return Err(def.error(format!("`{}` is defined in terms of itself", def.name())));
        }
        self.in_progress.push(def.id());
        let members = self.expand(def, site)?;
        self.in_progress.pop();
        self.evaluations.work.spend(members.len(), def)?;
        self.sets.insert(def.id(), members.clone());
        Ok(members)
    }

    fn evaluations(&mut self) -> &mut Evaluations<'r, EntryId> {
        &mut self.evaluations
    }
}

fn declare<'r>(def: Record<'r>, declared: &ByRecord<EntryId>) -> Result<Entry<'r>> {
    let parts = def.resolve_all("SubRegs", declared, "a register")?;
    if parts.iter().any(|&part| part >= declared[&def.id()]) {
        return Err(def.error("a register's parts must be defined before it"));
    }
    Ok(Entry {
        name: def.name().to_owned(),
        asm_name: def.text("AsmName")?,
        def,
        tuples: None,
        parts,
    })
}

/// Orders names as LLVM numbers registers: by how many words and numbers they have, then by the
/// words, then by the numbers.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NameKey<'a> {
    pieces: usize,
    words: Vec<&'a [u8]>,
    numbers: Vec<(usize, &'a [u8])>,
}

impl<'a> NameKey<'a> {
    fn of(name: &'a str) -> Self {
        let pieces = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        let (numbers, words): (Vec<_>, Vec<_>) = pieces.partition(|run| run[0].is_ascii_digit());
        Self {
            pieces: words.len() + numbers.len(),
            words,
            numbers: numbers.into_iter().map(|run| (run.len(), run)).collect(),
        }
    }
}
