//! Finds parts that are declared to reach past the end of their register.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;
use tdgen_records::Diagnostic;

use super::{Register, RegisterFile, SubRegRange};
use crate::{HwModeId, ModeKind, RegisterId, SubRegIndexId, Subtargets};

impl RegisterFile {
    /// A mistake for each index that reaches past the end of some register.
    pub(crate) fn overhanging_parts(&self, subtargets: &Subtargets) -> Vec<Diagnostic> {
        let (mut mistakes, mut blamed) = (Vec::new(), FxHashSet::default());
        for mode in subtargets.modes(ModeKind::Registers) {
            for (register, bits) in self.registers.iter().zip(self.sizes_in(mode)) {
                if let Some((index, end)) = self.last_part(register, mode)
                    && (1..end).contains(&bits)
                    && blamed.insert(index)
                {
                    let (index, name) = (&self.sub_reg_indices[index].name, &register.name);
                    let mut message =
                        format!("`{index}` ends at bit {end}, but `{name}` has only {bits} bits");
                    if mode != HwModeId::DEFAULT {
                        message += &format!(" in mode `{}`", subtargets.hw_modes[mode].name);
                    }
                    mistakes.push(Diagnostic::error(register.span, message));
                }
            }
        }
        mistakes
    }

    /// The size of each register, which is that of its widest class, or 0 if it is in none.
    fn sizes_in(&self, mode: HwModeId) -> IndexVec<RegisterId, u32> {
        let mut sizes = index_vec![0; self.registers.len()];
        for class in &self.classes {
            let bits = class.size_in(mode).bits;
            for &member in &class.members {
                sizes[member] = bits.max(sizes[member]);
            }
        }
        sizes
    }

    /// The declared part that ends last, and where. A tuple of every other register has gaps between
    /// its parts, which its size leaves out; then there is no telling.
    fn last_part(&self, register: &Register, mode: HwModeId) -> Option<(SubRegIndexId, u32)> {
        let mut runs = Vec::new();
        for &index in &register.part_indices {
            let SubRegRange { size, offset } = self.sub_reg_indices[index].range_in(mode);
            runs.push((offset?, offset?.checked_add(size?)?, index));
        }
        runs.sort_unstable();
        let has_gaps = runs.windows(2).any(|pair| pair[0].1 < pair[1].0);
        let &(_, end, index) = runs.iter().max_by_key(|&&(_, end, _)| end)?;
        (!has_gaps).then_some((index, end))
    }
}
