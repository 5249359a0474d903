//! Which registers lie inside which, and under what index.
//!
//! A register holds its declared parts and whatever they hold. It also holds any register that is
//! no more than a row of things it holds: the pair `R1_R2` lies inside `R0_R1_R2_R3`, though nothing
//! says so.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;
use tdgen_records::{Record, Records};

use super::indices::Indices;
use super::{Register, SubRegIndex};
use crate::fields::{Fields, Result};
use crate::limits::{self, Budget};
use crate::{RegisterId, SubRegIndexId, Subtargets};

type Registers = IndexVec<RegisterId, Register>;

/// A register with the def that declares its parts.
pub(super) struct Declared<'r> {
    pub(super) id: RegisterId,
    pub(super) origin: Record<'r>,
    pub(super) is_tuple: bool,
}

/// Fills in every register's sub- and super-registers, and returns the indices that they use.
pub(super) fn nest<'r>(
    records: &'r Records,
    subtargets: &Subtargets,
    registers: &mut Registers,
    parts_first: impl Iterator<Item = Declared<'r>>,
) -> Result<IndexVec<SubRegIndexId, SubRegIndex>> {
    let mut nesting = Nesting {
        indices: Indices::read(records, subtargets)?,
        is_covered: index_vec![false; registers.len()],
        contents: Contents {
            found: Vec::new(),
            taken: FxHashSet::default(),
            index_of: index_vec![None; registers.len()],
        },
        registers,
        total: limits::SUB_REGISTERS.budget(),
    };
    let mut all = Vec::from_iter(parts_first);
    for declared in &all {
        nesting.add_declared_contents(declared)?;
    }
    nesting.indices.settle_pieces(records)?;
    all.sort_unstable_by_key(|declared| declared.id);
    nesting.add_implied_contents(&all)?;
    nesting.add_super_registers();
    Ok(nesting.indices.all)
}

struct Nesting<'a> {
    registers: &'a mut Registers,
    indices: Indices,
    /// Whether each register is nothing but its parts.
    is_covered: IndexVec<RegisterId, bool>,
    contents: Contents,
    total: Budget,
}

/// What has been found inside the register at hand.
struct Contents {
    found: Vec<(SubRegIndexId, RegisterId)>,
    taken: FxHashSet<SubRegIndexId>,
    index_of: IndexVec<RegisterId, Option<SubRegIndexId>>,
}

impl Contents {
    fn add(&mut self, index: SubRegIndexId, register: RegisterId) {
        self.found.push((index, register));
        self.taken.insert(index);
        self.index_of[register] = Some(index);
    }

    /// Adds a register unless it is there already, or its index is taken.
    fn offer(&mut self, index: SubRegIndexId, register: RegisterId) -> bool {
        let is_new = !self.has(register) && !self.taken.contains(&index);
        if is_new {
            self.add(index, register);
        }
        is_new
    }

    fn has(&self, register: RegisterId) -> bool {
        self.index_of[register].is_some()
    }

    fn indices_of(&self, registers: &[RegisterId]) -> Option<Vec<SubRegIndexId>> {
        let has_all = registers.iter().rev().all(|&register| self.has(register));
        has_all.then(|| Vec::from_iter(registers.iter().filter_map(|&id| self.index_of[id])))
    }

    /// Hands over what was found, sorted, and starts afresh.
    fn take(&mut self) -> Vec<(SubRegIndexId, RegisterId)> {
        for &(_, register) in &self.found {
            self.index_of[register] = None;
        }
        self.taken.clear();
        self.found.sort_unstable();
        self.found.drain(..).collect()
    }
}

impl Nesting<'_> {
    fn add_declared_contents(&mut self, declared: &Declared<'_>) -> Result<()> {
        let Declared { id, origin, .. } = *declared;
        self.is_covered[id] = declared.is_tuple || origin.flag("CoveredBySubRegs")?;
        let indices = self.indices.listed(origin, "SubRegIndices")?;
        let parts = &self.registers[id].parts;
        if indices.len() != parts.len() {
            return Err(origin.error("`SubRegs` and `SubRegIndices` differ in length"));
        }
        let parts = Vec::from_iter(indices.iter().copied().zip(parts.iter().copied()));
        self.registers[id].part_indices = indices;
        for &(index, part) in &parts {
            if self.contents.taken.contains(&index) {
                let name = &self.indices.all[index].name;
                return Err(origin.error(format!("`{name}` is given to two parts")));
            }
            self.contents.add(index, part);
        }
        self.name_parts_of_parts(&parts, origin)?;
        self.note_pieces(&parts);
        self.store_contents(declared)
    }

    fn store_contents(&mut self, declared: &Declared<'_>) -> Result<()> {
        let (contents, register) = (self.contents.take(), &mut self.registers[declared.id]);
        limits::SUB_REGISTERS_OF_ONE.check(contents.len(), declared.origin)?;
        self.total.spend(contents.len() - register.sub_registers.len(), declared.origin)?;
        register.sub_registers = contents;
        Ok(())
    }

    /// A part of a part keeps its own index if that is free and true. Failing that it gets a declared
    /// composition of two indices, and failing that a made-up one.
    fn name_parts_of_parts(
        &mut self,
        parts: &[(SubRegIndexId, RegisterId)],
        origin: Record<'_>,
    ) -> Result<()> {
        let contents_of = |register: RegisterId| self.registers[register].sub_registers.iter();
        for &(outer, part) in parts {
            for &(inner, register) in contents_of(part) {
                if !self.indices.displaces(outer, inner) {
                    self.contents.offer(inner, register);
                } else if !self.contents.has(register) {
                    self.contents.taken.insert(inner);
                }
            }
        }

        let mut containers = parts.to_vec();
        let mut next = 0;
        while let Some(&(outer, container)) = containers.get(next) {
            for &(inner, register) in contents_of(container) {
                if let Some(index) = self.indices.composition(outer, inner)
                    && self.contents.offer(index, register)
                {
                    containers.push((index, register));
                }
            }
            next += 1;
        }

        for &(outer, container) in containers.iter().rev() {
            for &(inner, register) in contents_of(container) {
                if !self.contents.has(register) {
                    let index = self.indices.compose(outer, inner, origin)?;
                    self.contents.add(index, register);
                }
            }
        }
        Ok(())
    }

    /// A part that is nothing but its own parts shows what its index is made of.
    fn note_pieces(&mut self, parts: &[(SubRegIndexId, RegisterId)]) {
        let is_real = |&register: &RegisterId| !self.registers[register].is_artificial;
        for (index, part) in parts {
            let pieces = &self.registers[*part].parts;
            if self.is_covered[*part]
                && is_real(part)
                && pieces.iter().all(is_real)
                && let Some(pieces) = self.contents.indices_of(pieces)
            {
                self.indices.note_pieces(*index, pieces);
            }
        }
    }

    fn add_implied_contents(&mut self, all: &[Declared<'_>]) -> Result<()> {
        let covered = Vec::from_iter(self.registers.indices().filter(|&id| self.is_covered[id]));
        let mut rows_from: IndexVec<RegisterId, _> = index_vec![Vec::new(); self.registers.len()];
        for &row in &covered {
            if let [first, _, ..] = self.registers[row].parts[..] {
                rows_from[first].push(row);
            }
        }

        for &id in &covered {
            let declared = &all[id.index()];
            for &(index, register) in &self.registers[id].sub_registers {
                self.contents.add(index, register);
            }
            let mut next = 0;
            while let Some(&(_, first)) = self.contents.found.get(next) {
                for &row in &rows_from[first] {
                    if row != id
                        && !self.contents.has(row)
                        && let Some(parts) = self.contents.indices_of(&self.registers[row].parts)
                    {
                        let index = self.indices.concatenate(&parts, declared.origin)?;
                        self.contents.offer(index, row);
                    }
                }
                next += 1;
            }
            self.store_contents(declared)?;
        }
        Ok(())
    }

    fn add_super_registers(&mut self) {
        for outer in self.registers.indices() {
            let contents = std::mem::take(&mut self.registers[outer].sub_registers);
            for &(_, inner) in &contents {
                self.registers[inner].super_registers.push(outer);
            }
            self.registers[outer].sub_registers = contents;
        }
    }
}
