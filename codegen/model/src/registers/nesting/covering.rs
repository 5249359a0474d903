//! Infers the pieces of the indices that have no `CoveringSubRegIndices`.
//!
//! If `Q0` has `D1` under `dsub1`, and `D1` is covered by two registers that `Q0` has under `ssub2`
//! and `ssub3`, then those are the pieces of `dsub1`, in every register.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::indices::IndexTable;
use super::{Origins, Registers};
use crate::{RegisterId, SubRegIndexId};

/// The first register that shows an index's pieces settles them. Each register must have its
/// descendants.
pub(super) fn infer(
    registers: &Registers,
    origins: &Origins<'_>,
    parts_first: &[RegisterId],
    indices: &mut IndexTable<'_>,
) {
    let padding = Padding::find(registers, parts_first);
    for &id in parts_first {
        let whole = &registers[id];
        let mut index_of = None;
        for (index, part_id) in whole.indexed_parts() {
            let part = &registers[part_id];
            if indices.pieces(index).is_empty()
                && origins[part_id].is_covered
                && !part.parts.is_empty()
                && !part.is_artificial
                && !part.part_indices.iter().any(|&inner| padding.is_padding_for(id, inner))
            {
                let index_of =
                    index_of.get_or_insert_with(|| FxHashMap::from_iter(whole.index_map_entries()));
                indices.set_pieces(index, part.parts.iter().map(|piece| index_of[piece]).collect());
            }
        }
    }
}

/// An index is padding if only artificial registers are declared under it.
///
/// To agree with LLVM, the answer depends on which register asks. It goes by the declarations of that
/// register, of those with lower ids, and of the descendants of any of them.
struct Padding {
    /// For an index with a real register under it, the first register to know of that.
    real_from: FxHashMap<SubRegIndexId, RegisterId>,
}

impl Padding {
    fn find(registers: &Registers, parts_first: &[RegisterId]) -> Self {
        let mut real_from = FxHashMap::default();
        // The lowest id among a register and those that it descends from.
        let mut known_from: IndexVec<RegisterId, RegisterId> = registers.indices().collect();
        for &whole in parts_first.iter().rev() {
            let from = known_from[whole];
            for (index, part) in registers[whole].indexed_parts() {
                known_from[part] = from.min(known_from[part]);
                if !registers[part].is_artificial {
                    let earliest = real_from.entry(index).or_insert(from);
                    *earliest = from.min(*earliest);
                }
            }
        }
        Self { real_from }
    }

    fn is_padding_for(&self, register: RegisterId, index: SubRegIndexId) -> bool {
        self.real_from.get(&index).is_none_or(|&from| register < from)
    }
}
