//! What an encoder or a decoder is set up for.

use super::{ByteOrder, HasEncodings};
use crate::{Register, Requirements, Subtarget};

#[derive(Clone, Copy, Debug)]
pub(super) struct Setup<T: HasEncodings> {
    pub(super) subtarget: Subtarget<T>,
    pub(super) byte_order: ByteOrder,
    /// Which of the first 64 lists of register requirements the subtarget meets. Most operands are
    /// registers, and this spares evaluating a list for each.
    met: u64,
}

impl<T: HasEncodings> Setup<T> {
    pub(super) fn new(subtarget: Subtarget<T>) -> Self {
        let lists = &T::REGISTERS.requirements;
        let met = (0..lists.count().min(64))
            .filter(|&list| subtarget.meets(Requirements::of(lists.get(list))))
            .fold(0, |met, list| met | 1 << list);
        Self { subtarget, byte_order: T::ENCODINGS.byte_order, met }
    }

    #[inline(always)]
    pub(super) fn has(&self, register: Register<T>) -> bool {
        match self.met.checked_shr(register.requirements_list().into()) {
            Some(met) => met & 1 != 0,
            None => register.exists_on(&self.subtarget),
        }
    }
}
