//! Opcodes, and the questions that a backend asks of them.

use core::fmt::Debug;

use crate::{
    Descriptor, HasFeatures, HasRegisters, InstrFlags, OperandInfo, OperandName, Requirements,
    id::named_id,
    tables::{Array, InstructionTable},
};

/// A target with a table of instructions.
pub trait HasInstructions: HasRegisters + HasFeatures {
    /// The target's own instruction flags, with a method for each named field of `TSFlags`.
    type TsFlags: Copy + Debug + From<u64>;
    /// Room for a word per operand of the longest instruction.
    type OperandWords: Array<i64>;
    /// Room for a byte per operand of the longest instruction.
    type OperandBytes: Array<u8>;
    /// The table.
    const INSTRUCTIONS: &'static InstructionTable;
}

named_id! {
    /// One `Instruction` def.
    Opcode<T: HasInstructions>(u32) in T::INSTRUCTIONS.names
}

impl<T: HasInstructions> Opcode<T> {
    /// Its row, exactly as the def has it.
    ///
    /// A real instruction often leaves what it does to its pseudo. Ask [`flags`](Self::flags),
    /// [`may_load`](Self::may_load) and their kin for the truth.
    #[inline]
    pub fn descriptor(self) -> Descriptor<T> {
        Descriptor::at(T::INSTRUCTIONS.descriptor_of[self.index()])
    }

    /// What it does: its own flags together with those of the pseudo that it encodes.
    pub fn flags(self) -> InstrFlags {
        let descriptor = self.descriptor();
        let inherited = descriptor
            .pseudo()
            .map(Descriptor::flags)
            .unwrap_or_default();
        descriptor.flags() | (inherited - InstrFlags::Pseudo)
    }

    /// The target's own flags: those of the pseudo that it encodes, if there is one.
    pub fn ts_flags(self) -> T::TsFlags {
        let descriptor = self.descriptor();
        descriptor.pseudo().unwrap_or(descriptor).ts_flags()
    }

    /// Whether it may read memory.
    pub fn may_load(self) -> bool {
        self.flags().contains(InstrFlags::MayLoad)
    }

    /// Whether it may write memory.
    pub fn may_store(self) -> bool {
        self.flags().contains(InstrFlags::MayStore)
    }

    /// Whether it is a pseudo instruction, which has no encoding.
    pub fn is_pseudo(self) -> bool {
        self.descriptor().flags().contains(InstrFlags::Pseudo)
    }

    /// Its operands, results first.
    #[inline]
    pub fn operands(
        self,
    ) -> impl DoubleEndedIterator<Item = OperandInfo<T>> + ExactSizeIterator + Clone {
        self.descriptor().operands()
    }

    /// The position of its operand called `name`.
    #[inline]
    pub fn operand_index(self, name: OperandName<T>) -> Option<usize> {
        self.operands().position(|operand| operand.name() == name)
    }

    /// What a subtarget needs in order to have it.
    #[inline]
    pub fn requirements(self) -> Requirements<T> {
        Requirements::at(T::INSTRUCTIONS.requirements_of[self.index()])
    }
}
