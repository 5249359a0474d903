//! Finds the opcode that some bytes stand for. Needs no hooks.

use core::{fmt, iter::zip};

use super::{ByteOrder, HasEncodings, RawInstruction, layout::Layout, setup::Setup};
use crate::{
    Opcode, Subtarget,
    id::named_id,
    tables::{Array, DecoderTable, LengthRow, TreeRow},
};

/// A target with decoder trees.
pub trait HasDecoder: HasEncodings {
    /// Room for the index of every tree.
    type Trees: Array<u16>;

    /// The table.
    #[doc(hidden)]
    fn decoder_table(self) -> &'static DecoderTable;
}

named_id! {
    /// A group of instructions whose encodings do not collide. The default one is named `""`.
    DecoderNamespace<T: HasDecoder>(u16) in decoder_table.namespace_names
}

/// Why bytes are not an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DecodeError {
    /// The input ends too soon, but its fixed bits so far are those of an instruction.
    Truncated,
    /// No instruction of the subtarget starts with these bytes.
    Invalid,
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Truncated => "the input ends in the middle of an instruction",
            Self::Invalid => "invalid instruction encoding",
        })
    }
}

impl core::error::Error for DecodeError {}

/// Identifies instructions and reads their fields, without any hooks.
#[derive(Clone, Copy, Debug)]
pub struct RawDecoder<T: HasDecoder> {
    pub(super) setup: Setup<T>,
    /// The trees to try, in order.
    trees: T::Trees,
    tree_count: usize,
    /// Which of the opcodes' first lists of requirements the subtarget meets.
    met: u64,
    /// The same for the lists of the `InstructionLength` defs.
    met_by_lengths: u64,
}

impl<T: HasDecoder> RawDecoder<T> {
    /// A decoder for all the instructions of `subtarget`.
    pub fn new(subtarget: impl Into<Subtarget<T>>) -> Self {
        let setup = Setup::new(subtarget.into());
        let target = setup.target();
        let met = setup.subtarget.met(&target.instruction_table().requirements);
        let met_by_lengths = setup.subtarget.met(&target.decoder_table().length_requirements);
        let order = target.decoder_table().namespace_order.iter();
        Self { setup, trees: Array::filled(0), tree_count: 0, met, met_by_lengths }
            .namespaces(order.map(|&namespace| DecoderNamespace::of(target, namespace)))
    }

    #[inline(always)]
    fn table(&self) -> &'static DecoderTable {
        self.setup.target().decoder_table()
    }

    /// This decoder with another byte order than the target's.
    #[must_use]
    pub fn byte_order(mut self, byte_order: ByteOrder) -> Self {
        self.setup.byte_order = byte_order;
        self
    }

    /// This decoder with `namespaces` in place of the target's own list. Longer encodings are tried first, and those of one
    /// length in the order given.
    #[must_use]
    pub fn namespaces(mut self, namespaces: impl IntoIterator<Item = DecoderNamespace<T>>) -> Self {
        self.tree_count = 0;
        for namespace in namespaces {
            for (index, tree) in zip(0.., self.table().trees) {
                if usize::from(tree.namespace) == namespace.index() && self.has_use_for(index) {
                    self.insert(index, tree);
                }
            }
        }
        self
    }

    #[inline(always)]
    fn has(&self, opcode: Opcode<T>) -> bool {
        let requirements = opcode.target().instruction_table().requirements_of[opcode.index()];
        match self.met.checked_shr(requirements.into()) {
            Some(met) => met & 1 != 0,
            None => opcode.exists_on(&self.setup.subtarget),
        }
    }

    fn has_use_for(&self, tree: u16) -> bool {
        let witnesses = self.table().witnesses.get(tree.into());
        !self.trees.as_ref()[..self.tree_count].contains(&tree)
            && witnesses.iter().any(|&opcode| self.has(Opcode::of(self.setup.target(), opcode)))
    }

    fn insert(&mut self, index: u16, tree: &TreeRow) {
        let place = self.trees().take_while(|earlier| earlier.size >= tree.size).count();
        self.trees.as_mut()[self.tree_count] = index;
        self.tree_count += 1;
        self.trees.as_mut()[place..self.tree_count].rotate_right(1);
    }

    #[inline]
    fn trees(&self) -> impl Iterator<Item = &'static TreeRow> {
        let order = &self.trees.as_ref()[..self.tree_count];
        order.iter().map(|&tree| &self.table().trees[usize::from(tree)])
    }

    /// The instruction that `bytes` start with, judged by its fixed bits and the values that it is
    /// `Refusing`.
    ///
    /// Where several fit, one whose register fields all name registers is preferred. Operands that
    /// only a hook could refuse are not looked at.
    ///
    /// # Errors
    /// If `bytes` are too few, or start with no instruction of the subtarget.
    pub fn identify(&self, bytes: &[u8]) -> Result<RawInstruction<T>, DecodeError> {
        self.find(bytes, |raw| raw.names_registers(&self.setup).then_some(*raw))
            .or_else(|_| self.find(bytes, |raw| Some(*raw)))
    }

    /// Offers `accept` each instruction whose fixed bits `bytes` start with, until it takes one.
    ///
    /// # Errors
    /// If it takes none.
    #[inline]
    pub fn find<R>(
        &self,
        bytes: &[u8],
        mut accept: impl FnMut(&RawInstruction<T>) -> Option<R>,
    ) -> Result<R, DecodeError> {
        for tree in self.trees().filter(|tree| usize::from(tree.size) <= bytes.len()) {
            let size = tree.size;
            let words: T::Words = self.setup.byte_order.load(bytes, size.into());
            if words.as_ref()[0] & tree.mask != tree.bits {
                continue;
            }
            for encoding in self.table().descend(&tree.root, words.as_ref()) {
                if let Some(layout) = Layout::in_force(encoding, &self.setup.subtarget)
                    && layout.matches(&words)
                    && self.has(layout.opcode)
                    && layout.apply_rules(&words).is_ok()
                    && let Some(found) = accept(&RawInstruction { size, layout, words })
                {
                    return Ok(found);
                }
            }
        }
        Err(self.failure(bytes))
    }

    /// The size that the first `InstructionLength` to fit `bytes` gives. It may be more than they have.
    #[inline(always)]
    pub(super) fn declared_size(&self, bytes: &[u8]) -> Option<usize> {
        let (table, subtarget) = (self.table(), &self.setup.subtarget);
        let is_own_order = self.setup.byte_order == subtarget.target().encoding_table().byte_order;
        let root = table.length_root.as_ref().filter(|_| is_own_order)?;
        let [start] = ByteOrder::Little.load(bytes, 8);
        let applies = |list: u16| match self.met_by_lengths.checked_shr(list.into()) {
            Some(met) => met & 1 != 0,
            None => subtarget.holds(table.length_requirements.get(list.into())),
        };
        let known = !u64::MAX.unbounded_shl(8 * bytes.len().min(8) as u32);
        let fits = |row: &&LengthRow| {
            (start ^ row.bits) & row.mask & known == 0 && applies(row.requirements)
        };
        // The tree may ask for bits that short input lacks.
        let row = match bytes.len() {
            8.. => table.descend(root, &[start]).map(|row| &table.lengths[row as usize]).find(fits),
            _ => table.lengths.iter().find(fits),
        };
        Some(row?.size.into())
    }

    #[cold]
    fn failure(&self, bytes: &[u8]) -> DecodeError {
        if self.could_be_longer(bytes) { DecodeError::Truncated } else { DecodeError::Invalid }
    }

    /// Whether an instruction that is longer than `bytes` could start with them.
    pub(super) fn could_be_longer(&self, bytes: &[u8]) -> bool {
        let could_continue = |tree: &'static TreeRow| {
            let (order, size) = (self.setup.byte_order, tree.size.into());
            let words: T::Words = order.load(bytes, size);
            let known: T::Words = order.gather(bytes.iter().map(|_| u8::MAX), size);
            self.table().could_reach(&tree.root, (words.as_ref(), known.as_ref()), &|encoding| {
                Layout::in_force(encoding, &self.setup.subtarget).is_some_and(|layout| {
                    let mut mismatches = zip(layout.mismatches(&words), known.as_ref());
                    mismatches.all(|(bits, known)| bits & known == 0) && self.has(layout.opcode)
                })
            })
        };
        self.trees().take_while(|tree| usize::from(tree.size) > bytes.len()).any(could_continue)
    }
}
