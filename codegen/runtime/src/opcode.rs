//! Opcodes, and the questions that a backend asks of them.

use core::fmt::Debug;

use crate::{
    Descriptor, HasRegisters, InstrFlags, OperandInfo, OperandName, Requirements, Subtarget,
    id::named_id,
    tables::{Array, InstructionTable},
};

/// A target with a table of instructions.
pub trait HasInstructions: HasRegisters {
    /// The target's own instruction flags, with a method for each named field of `TSFlags`.
    type TsFlags: Copy + Debug + From<u64> + Into<u64>;
    /// Room for a word per operand of the longest instruction.
    type OperandWords: Array<i64>;
    /// Room for a byte per operand of the longest instruction.
    type OperandBytes: Array<u8>;

    /// The table.
    #[doc(hidden)]
    fn instruction_table(self) -> &'static InstructionTable;
}

named_id! {
    /// One `Instruction` def.
    Opcode<T: HasInstructions>(u32) in instruction_table.names
}

impl<T: HasInstructions> Opcode<T> {
    /// Its row, exactly as the def has it.
    ///
    /// A real instruction often leaves what it does to its pseudo. Ask [`flags`](Self::flags),
    /// [`may_load`](Self::may_load) and their kin for the truth.
    #[inline]
    pub fn descriptor(self) -> Descriptor<T> {
        Descriptor::of(self.1, self.1.instruction_table().descriptor_of[self.index()])
    }

    /// The pseudo that it is a `RealOf`.
    pub fn pseudo(self) -> Option<Self> {
        let pseudo = Self::of(self.1, *self.1.instruction_table().pseudo_of.get(self.index())?);
        (pseudo != self).then_some(pseudo)
    }

    /// The instructions that are a `RealOf` this pseudo.
    pub fn reals(self) -> impl Iterator<Item = Self> {
        let InstructionTable { reals, pseudo_of, .. } = self.1.instruction_table();
        let own =
            crate::tables::search(reals.len(), reals, move |real| pseudo_of[real].cmp(&self.0));
        own.map(move |real| Self::of(self.1, real as u32))
    }

    /// The first of this pseudo's [`reals`](Self::reals) that `subtarget` has.
    pub fn real_on(self, subtarget: &Subtarget<T>) -> Option<Self> {
        self.reals().find(|real| real.exists_on(subtarget))
    }

    /// The descriptor that says what it does: its pseudo's, or else its own.
    fn meaning(self) -> Descriptor<T> {
        self.pseudo().unwrap_or(self).descriptor()
    }

    /// What it does: its own flags together with those of its pseudo.
    pub fn flags(self) -> InstrFlags {
        self.descriptor().flags() | (self.meaning().flags() - InstrFlags::Pseudo)
    }

    /// Its `TSFlags` together with those of its pseudo.
    pub fn ts_flags(self) -> T::TsFlags {
        (self.descriptor().ts_flag_bits() | self.meaning().ts_flag_bits()).into()
    }

    /// Whether it, or its pseudo, is an `AtomicAccess`.
    pub fn is_atomic(self) -> bool {
        self.descriptor().is_atomic() || self.meaning().is_atomic()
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
        let list = self.1.instruction_table().requirements_of[self.index()];
        Requirements::of(self.1, self.1.instruction_table().requirements.get(list.into()))
    }

    /// Whether `subtarget` has it.
    #[inline]
    pub fn exists_on(self, subtarget: &Subtarget<T>) -> bool {
        subtarget.meets(self.requirements())
    }
}
