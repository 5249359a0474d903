//! What an encoder or a decoder is set up for.

use super::{ByteOrder, HasEncodings};
use crate::{Subtarget, tables::MapEntry};

#[derive(Clone, Copy, Debug)]
pub(super) struct Setup<T: HasEncodings> {
    pub(super) subtarget: Subtarget<T>,
    pub(super) byte_order: ByteOrder,
    /// The gates that the subtarget opens, one bit each.
    gates: u64,
}

impl<T: HasEncodings> Setup<T> {
    pub(super) fn new(subtarget: Subtarget<T>) -> Self {
        let table = subtarget.target().encoding_table();
        let gates = subtarget.met(&table.gates) & !(1 << MapEntry::SHUT);
        Self { subtarget, byte_order: table.byte_order, gates }
    }

    #[inline(always)]
    pub(super) fn target(&self) -> T {
        self.subtarget.target()
    }

    /// The entry's value, if the subtarget opens its gate.
    #[inline(always)]
    pub(super) fn open(&self, MapEntry(entry): MapEntry) -> Option<u16> {
        (self.gates.wrapping_shr(entry >> 16) & 1 != 0).then_some(entry as u16)
    }
}
