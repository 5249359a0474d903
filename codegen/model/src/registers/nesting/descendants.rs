//! Finds the descendants of each register, and gives each an index.
//!
//! A descendant takes the first of these that it can:
//!
//! 1. The index that it is declared under, if it is a part.
//! 2. The index that it has in a part, if that is free and does not misplace it.
//! 3. An existing composition that is free, of an *anchor's* index and its own in that anchor. The
//!    anchors are the parts, and then the descendants that this step names.
//! 4. The composition through the last anchor that holds it, which is made up if need be.

use tdgen_records::Record;

use super::indices::IndexTable;
use super::sparse::{SparseMap, SparseSet};
use super::{Origins, Register, Registers, SubRegister, SubRegisterBudget};
use crate::fields::Result;
use crate::{RegisterId, SubRegIndexId};

/// Sets each register's `sub_registers` to its descendants.
pub(super) fn add(
    registers: &mut Registers,
    origins: &Origins<'_>,
    parts_first: &[RegisterId],
    indices: &mut IndexTable<'_>,
    budget: &mut SubRegisterBudget,
) -> Result<()> {
    let mut descendants = Descendants::default();
    for &id in parts_first {
        let (register, def) = (&registers[id], origins[id].def);
        budget.admit(0, register.parts.len(), def)?;
        descendants.start_with_parts(register);
        let deeper = descendants.inherit_indices(register, registers, indices);
        budget.admit(register.parts.len(), deeper, def)?;
        descendants.reuse_compositions(registers, indices);
        descendants.compose_the_rest(registers, indices, def)?;
        registers[id].sub_registers = descendants.take_sorted();
    }
    Ok(())
}

/// The descendants of one register, while they are being named.
#[derive(Default)]
struct Descendants {
    /// All of them, with an index or not.
    found: SparseSet<RegisterId>,
    named: Vec<SubRegister>,
    index_of: SparseMap<RegisterId, SubRegIndexId>,
    /// The indices that steps 2 and 3 may no longer give out.
    taken: SparseSet<SubRegIndexId>,
    anchors: Vec<RegisterId>,
    /// The registers that [`Self::holds_unnamed`] has been through.
    searched: SparseSet<RegisterId>,
}

impl Descendants {
    fn start_with_parts(&mut self, register: &Register) {
        self.found.clear();
        self.index_of.clear();
        self.taken.clear();
        self.searched.clear();
        self.anchors.clone_from(&register.parts);
        for (index, part) in register.indexed_parts() {
            self.found.add(part);
            self.taken.add(index);
            self.name(part, index);
        }
    }

    /// Finds the descendants that are not parts and returns how many there are. Each keeps the index
    /// that it has in a part, if it can.
    fn inherit_indices(
        &mut self,
        register: &Register,
        registers: &Registers,
        indices: &IndexTable<'_>,
    ) -> usize {
        let parts = self.found.len();
        for &part in &register.parts {
            let outer = self.index_of[part];
            for &(inner, descendant) in &registers[part].sub_registers {
                self.found.add(descendant);
                // LLVM keeps an index that misplaces its register. We do not, but it still counts as
                // taken, so that it never means one register to LLVM and another to us.
                if self.claim(descendant, inner) && !indices.misplaces(outer, inner) {
                    self.name(descendant, inner);
                }
            }
        }
        self.found.len() - parts
    }

    /// The search is breadth first, so that shallower anchors have the first choice.
    fn reuse_compositions(&mut self, registers: &Registers, indices: &IndexTable<'_>) {
        let mut next = 0;
        while !self.all_are_named()
            && let Some(&anchor) = self.anchors.get(next)
        {
            next += 1;
            let (outer, inside) = (self.index_of[anchor], &registers[anchor].sub_registers);
            for (composed, descendant) in indices.existing_compositions(outer, inside) {
                if self.claim(descendant, composed) {
                    self.name(descendant, composed);
                    self.anchors.push(descendant);
                }
            }
        }
    }

    fn compose_the_rest(
        &mut self,
        registers: &Registers,
        indices: &mut IndexTable<'_>,
        def: Record<'_>,
    ) -> Result<()> {
        while !self.all_are_named()
            && let Some(anchor) = self.anchors.pop()
        {
            if !self.holds_unnamed(anchor, registers) {
                continue;
            }
            let outer = self.index_of[anchor];
            for &(inner, descendant) in &registers[anchor].sub_registers {
                if !self.index_of.contains(descendant) {
                    self.name(descendant, indices.compose(outer, inner, def)?);
                }
            }
        }
        Ok(())
    }

    /// Whether some descendant of `anchor` has no index; the caller must then name them all.
    ///
    /// Anchors may lie inside each other, and to read the sub-registers of each would take quadratic
    /// time. This search passes over whatever the search from an earlier anchor has seen.
    fn holds_unnamed(&mut self, anchor: RegisterId, registers: &Registers) -> bool {
        let mut stack = vec![anchor];
        while let Some(register) = stack.pop() {
            if !self.index_of.contains(register) {
                return true;
            }
            if self.searched.add(register) {
                stack.extend(&registers[register].parts);
            }
        }
        false
    }

    /// Takes `index` if it is free and `register` needs one.
    fn claim(&mut self, register: RegisterId, index: SubRegIndexId) -> bool {
        !self.index_of.contains(register) && self.taken.add(index)
    }

    fn name(&mut self, register: RegisterId, index: SubRegIndexId) {
        self.index_of.insert(register, index);
        self.named.push((index, register));
    }

    fn all_are_named(&self) -> bool {
        self.index_of.len() == self.found.len()
    }

    fn take_sorted(&mut self) -> Vec<SubRegister> {
        self.named.sort();
        self.named.drain(..).collect()
    }
}
