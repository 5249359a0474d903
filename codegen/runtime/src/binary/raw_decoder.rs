//! Finds the opcode that some bytes stand for. Needs no hooks.

use core::{fmt, iter::zip, slice};

use super::{ByteOrder, HasEncodings, RawInstruction, layout::Layout, setup::Setup};
use crate::{
    Opcode, Subtarget,
    id::named_id,
    tables::{Array, DecoderTable, SwitchRow, TreeRow},
};

/// A target with decoder trees.
pub trait HasDecoder: HasEncodings {
    /// Room for the index of every tree.
    type Trees: Array<u16>;
    /// The table.
    const DECODER: &'static DecoderTable;
}

named_id! {
    /// A group of instructions whose encodings do not collide. The default one is named `""`.
    DecoderNamespace<T: HasDecoder>(u16) in T::DECODER.namespace_names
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
}

impl<T: HasDecoder> RawDecoder<T> {
    /// A decoder for all the instructions of `subtarget`.
    pub fn new(subtarget: impl Into<Subtarget<T>>) -> Self {
        let setup = Setup::new(subtarget.into());
        let met = setup.subtarget.met(&T::INSTRUCTIONS.requirements);
        Self { setup, trees: Array::filled(0), tree_count: 0, met }
            .namespaces(DecoderNamespace::all())
    }

    /// This decoder with another byte order than the target's.
    #[must_use]
    pub fn byte_order(mut self, byte_order: ByteOrder) -> Self {
        self.setup.byte_order = byte_order;
        self
    }

    /// This decoder limited to `namespaces`. Longer encodings are tried first, and those of one
    /// length in the order given.
    #[must_use]
    pub fn namespaces(mut self, namespaces: impl IntoIterator<Item = DecoderNamespace<T>>) -> Self {
        self.tree_count = 0;
        for namespace in namespaces {
            for (index, tree) in zip(0.., T::DECODER.trees) {
                if usize::from(tree.namespace) == namespace.index() && self.has_use_for(index) {
                    self.insert(index, tree);
                }
            }
        }
        self
    }

    #[inline(always)]
    fn has(&self, opcode: Opcode<T>) -> bool {
        match self.met.checked_shr(T::INSTRUCTIONS.requirements_of[opcode.index()].into()) {
            Some(met) => met & 1 != 0,
            None => opcode.exists_on(&self.setup.subtarget),
        }
    }

    fn has_use_for(&self, tree: u16) -> bool {
        let witnesses = T::DECODER.witnesses.get(tree.into());
        !self.trees.as_ref()[..self.tree_count].contains(&tree)
            && witnesses.iter().any(|&opcode| self.has(Opcode::at(opcode)))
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
        order.iter().map(|&tree| &T::DECODER.trees[usize::from(tree)])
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
            for opcode in descend::<T>(&tree.root, &words) {
                let layout = Layout::of(opcode);
                if layout.matches(&words)
                    && self.has(opcode)
                    && layout.apply_rules(&words).is_ok()
                    && let Some(found) = accept(&RawInstruction { opcode, size, layout, words })
                {
                    return Ok(found);
                }
            }
        }
        Err(self.failure(bytes))
    }

    #[cold]
    fn failure(&self, bytes: &[u8]) -> DecodeError {
        let could_continue = |tree: &'static TreeRow| {
            let size = tree.size.into();
            let known = self.setup.byte_order.gather(bytes.iter().map(|_| u8::MAX), size);
            self.could_reach(&tree.root, &self.setup.byte_order.load(bytes, size), &known)
        };
        let mut longer = self.trees().filter(|tree| usize::from(tree.size) > bytes.len());
        if longer.any(could_continue) { DecodeError::Truncated } else { DecodeError::Invalid }
    }

    /// Whether an instruction under `node` agrees with the `known` bits of `words`.
    fn could_reach(&self, node: &'static u32, words: &T::Words, known: &T::Words) -> bool {
        let Some(switch) = as_switch::<T>(*node) else {
            return leaf::<T>(node).any(|opcode| {
                let mismatches = Layout::of(opcode).mismatches(words);
                zip(mismatches, known.as_ref()).all(|(bits, known)| bits & known == 0)
                    && self.has(opcode)
            });
        };
        let (value, mask) = (switch.read(words.as_ref()), switch.read(known.as_ref()));
        (0..=switch.read(T::Words::filled(u64::MAX).as_ref()))
            .filter(|choice| choice & mask == value & mask)
            .any(|choice| self.could_reach(switch.pick(T::DECODER.children, choice), words, known))
    }
}

#[inline(always)]
fn descend<T: HasDecoder>(
    mut node: &'static u32,
    words: &T::Words,
) -> impl Iterator<Item = Opcode<T>> + use<T> {
    while let Some(switch) = as_switch::<T>(*node) {
        node = switch.pick(T::DECODER.children, switch.read(words.as_ref()));
    }
    leaf(node)
}

#[inline(always)]
fn as_switch<T: HasDecoder>(node: u32) -> Option<&'static SwitchRow> {
    (node % 2 == 1).then(|| &T::DECODER.switches[node as usize / 2])
}

#[inline(always)]
fn leaf<T: HasDecoder>(node: &'static u32) -> impl Iterator<Item = Opcode<T>> {
    let nodes = match node % 4 {
        2 => slice::from_ref(node),
        _ => T::DECODER.leaves.get(*node as usize / 4),
    };
    nodes.iter().map(|node| Opcode::at(node / 4))
}
