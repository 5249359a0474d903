//! Which registers lie inside which, and under what index.
//!
//! A register holds its *descendants*: its declared parts, their parts, and so on. If its parts cover
//! it, it also holds each register that is a *concatenation* of registers that it holds. The pair
//! `R1_R2` lies inside `R0_R1_R2_R3`, though no def says so.
//!
//! Where no declared index names a sub-register, one is made up: the composition `hi_then_lo` for a
//! descendant, or the concatenation `sub1_sub2`.

mod concatenations;
mod covering;
mod descendants;
mod implied;
mod indices;
mod sparse;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;
use tdgen_records::{Record, Records};

use self::concatenations::ConcatenatedIndices;
use self::indices::IndexTable;
use super::{Register, SubRegIndex};
use crate::fields::Result;
use crate::limits::{self, Budget};
use crate::{RegisterId, SubRegIndexId, Subtargets};

type Registers = IndexVec<RegisterId, Register>;
type Origins<'r> = IndexVec<RegisterId, Origin<'r>>;

/// An entry of [`Register::sub_registers`].
type SubRegister = (SubRegIndexId, RegisterId);

/// How a register's parts are declared.
#[derive(Clone, Copy)]
pub(super) struct Origin<'r> {
    /// The def that lists them, and that is blamed for mistakes.
    pub(super) def: Record<'r>,
    /// Whether they make up the whole register.
    pub(super) is_covered: bool,
}

/// Fills in every register's sub- and super-registers, and returns the indices that they use.
/// `parts_first` lists the registers with each part before its whole.
pub(super) fn nest<'r>(
    records: &'r Records,
    subtargets: &Subtargets,
    registers: &mut Registers,
    origins: &Origins<'r>,
    parts_first: &[RegisterId],
) -> Result<IndexVec<SubRegIndexId, SubRegIndex>> {
    let mut indices = IndexTable::read(records, subtargets)?;
    for &id in parts_first {
        registers[id].part_indices = read_part_indices(&registers[id], origins[id].def, &indices)?;
    }

    let mut budget = SubRegisterBudget(limits::SUB_REGISTERS.budget());
    descendants::add(registers, origins, parts_first, &mut indices, &mut budget)?;
    covering::infer(registers, origins, parts_first, &mut indices);
    let mut indices = ConcatenatedIndices::new(indices)?;
    implied::add(registers, origins, &mut indices, &mut budget)?;
    link_super_registers(registers);
    Ok(indices.finish())
}

fn read_part_indices(
    register: &Register,
    def: Record<'_>,
    indices: &IndexTable<'_>,
) -> Result<Vec<SubRegIndexId>> {
    let listed = indices.listed_in(def, "SubRegIndices")?;
    if listed.len() != register.parts.len() {
        return Err(def.error("`SubRegs` and `SubRegIndices` differ in length"));
    }
    let mut seen = FxHashSet::default();
    if let Some(&repeated) = listed.iter().find(|&&index| !seen.insert(index)) {
        return Err(def.error(format!("`{}` is given to two parts", indices.name(repeated))));
    }
    Ok(listed)
}

fn link_super_registers(registers: &mut Registers) {
    for whole in registers.indices() {
        for position in 0..registers[whole].sub_registers.len() {
            let (_, inner) = registers[whole].sub_registers[position];
            let wholes = &mut registers[inner].super_registers;
            // A part may be listed twice.
            if wholes.last() != Some(&whole) {
                wholes.push(whole);
            }
        }
    }
}

impl Register {
    /// Its declared parts with their indices, in order.
    fn indexed_parts(&self) -> impl Iterator<Item = SubRegister> {
        self.part_indices.iter().copied().zip(self.parts.iter().copied())
    }

    /// The entries of a map from each sub-register to its index. The parts come again at the end, so
    /// that one which is listed twice is left with the later of its indices.
    fn index_map_entries(&self) -> impl Iterator<Item = (RegisterId, SubRegIndexId)> {
        let entries = self.sub_registers.iter().copied().chain(self.indexed_parts());
        entries.map(|(index, register)| (register, index))
    }
}

/// Enforces the limits on the sub-registers of one register, and of all.
struct SubRegisterBudget(Budget);

impl SubRegisterBudget {
    /// Lets a register that has `held` sub-registers take `more`.
    fn admit(&mut self, held: usize, more: usize, def: Record<'_>) -> Result<()> {
        limits::SUB_REGISTERS_OF_ONE.check(held + more, def)?;
        self.0.spend(more, def)
    }
}
