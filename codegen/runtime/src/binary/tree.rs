//! Walks the decoder's decision trees.

use core::slice;

use crate::tables::{DecoderTable, SwitchRow};

impl DecoderTable {
    /// The candidates under `node` for the bits in `words`.
    #[inline(always)]
    pub(super) fn descend(
        &'static self,
        mut node: &'static u32,
        words: &[u64],
    ) -> impl Iterator<Item = u32> + use<> {
        while let Some(switch) = self.as_switch(*node) {
            node = switch.pick(self.children, switch.read(words));
        }
        self.leaf(node)
    }

    /// Whether `fits` any candidate under `node` that the `known` bits of `words` can lead to.
    pub(super) fn could_reach(
        &'static self,
        node: &'static u32,
        (words, known): (&[u64], &[u64]),
        fits: &impl Fn(u32) -> bool,
    ) -> bool {
        let Some(switch) = self.as_switch(*node) else {
            return self.leaf(node).any(fits);
        };
        let (value, mask) = (switch.read(words), switch.read(known));
        (0..=switch.read(&[u64::MAX])).filter(|choice| choice & mask == value & mask).any(
            |choice| self.could_reach(switch.pick(self.children, choice), (words, known), fits),
        )
    }

    #[inline(always)]
    fn as_switch(&self, node: u32) -> Option<&'static SwitchRow> {
        (node % 2 == 1).then(|| &self.switches[node as usize / 2])
    }

    #[inline(always)]
    fn leaf(&self, node: &'static u32) -> impl Iterator<Item = u32> + use<> {
        let nodes = match node % 4 {
            2 => slice::from_ref(node),
            _ => self.leaves.get(*node as usize / 4),
        };
        nodes.iter().map(|node| node / 4)
    }
}
