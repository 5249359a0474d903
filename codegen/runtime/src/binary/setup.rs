//! What an encoder or a decoder is set up for.

use super::{ByteOrder, HasEncodings};
use crate::{
    Opcode, Requirements, Subtarget,
    tables::{Lists, MapEntry},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Setup<T: HasEncodings> {
    pub(super) subtarget: Subtarget<T>,
    pub(super) byte_order: ByteOrder,
    /// Which of the first lists of requirements the subtarget meets, one bit each, for opcodes and
    /// for the entries of maps. This spares evaluating a list each time.
    opcodes: u64,
    gates: u64,
}

impl<T: HasEncodings> Setup<T> {
    pub(super) fn new(subtarget: Subtarget<T>) -> Self {
        let met = |lists: &Lists<u16>, most: usize| {
            (0..lists.count().min(most))
                .filter(|&list| subtarget.meets(Requirements::of(lists.get(list))))
                .fold(0, |met, list| met | 1 << list)
        };
        Self {
            subtarget,
            byte_order: T::ENCODINGS.byte_order,
            opcodes: met(&T::INSTRUCTIONS.requirements, 64),
            gates: met(&T::ENCODINGS.gates, MapEntry::SHUT.into()),
        }
    }

    #[inline(always)]
    pub(super) fn has(&self, opcode: Opcode<T>) -> bool {
        match self.opcodes.checked_shr(T::INSTRUCTIONS.requirements_of[opcode.index()].into()) {
            Some(met) => met & 1 != 0,
            None => opcode.exists_on(&self.subtarget),
        }
    }

    /// The entry's value, if the subtarget opens its gate.
    #[inline(always)]
    pub(super) fn open(&self, MapEntry(entry): MapEntry) -> Option<u16> {
        (self.gates.wrapping_shr(entry >> 16) & 1 != 0).then_some(entry as u16)
    }
}
