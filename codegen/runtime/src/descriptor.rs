//! Instruction descriptors and operand info.

use core::fmt;

use crate::{
    HasInstructions, HwMode, InstrFlags, Reach, Register, RegisterClass,
    id::named_id,
    tables::{DescriptorRow, OperandRow},
};

named_id! {
    /// The name of an operand, such as `dst` for `$dst`.
    OperandName<T: HasInstructions>(u16) in instruction_table.operand_names
}

named_id! {
    /// An operand's `OperandType`, such as `OPERAND_IMMEDIATE`.
    OperandType<T: HasInstructions>(u16) in instruction_table.operand_type_names
}

named_id! {
    /// A group of instructions that are scheduled alike.
    SchedClass<T: HasInstructions>(u16) in instruction_table.sched_class_names
}

/// What an `Instruction` def says of itself. Opcodes that say the same share one.
#[derive(Clone, Copy)]
pub struct Descriptor<T>(&'static DescriptorRow, T);

impl<T: HasInstructions> Descriptor<T> {
    #[inline]
    pub(crate) fn of(target: T, row: u32) -> Self {
        Self(&target.instruction_table().descriptors[row as usize], target)
    }

    pub(crate) fn is_atomic(self) -> bool {
        self.0.atomic
    }

    pub(crate) fn ts_flag_bits(self) -> u64 {
        self.0.ts_flags
    }

    /// The operands, results first.
    #[inline]
    pub fn operands(
        self,
    ) -> impl DoubleEndedIterator<Item = OperandInfo<T>> + ExactSizeIterator + Clone {
        self.operand_rows().iter().map(move |&index| OperandInfo::of(self.1, index))
    }

    /// The operand at `index`.
    #[inline]
    pub fn operand(self, index: usize) -> Option<OperandInfo<T>> {
        self.operand_rows().get(index).map(|&row| OperandInfo::of(self.1, row))
    }

    #[inline]
    fn operand_rows(self) -> &'static [u16] {
        self.1.instruction_table().operand_lists.get(self.0.operands.into())
    }

    /// How many operands it lists. A variadic instruction may have more.
    #[inline]
    pub fn num_operands(self) -> usize {
        self.operand_rows().len()
    }

    /// How many of the operands are results.
    pub fn num_defs(self) -> usize {
        self.0.defs.into()
    }

    /// The size in bytes, or 0 if the def gives none.
    pub fn size(self) -> usize {
        self.0.size.into()
    }

    /// The scheduling class.
    pub fn sched_class(self) -> SchedClass<T> {
        SchedClass::of(self.1, self.0.sched_class)
    }

    /// The flags that the def itself has.
    pub fn flags(self) -> InstrFlags {
        InstrFlags::from_bits_retain(self.0.flags)
    }

    /// The def's `TSFlags`.
    pub fn ts_flags(self) -> T::TsFlags {
        self.0.ts_flags.into()
    }

    /// The registers that it reads without naming them.
    pub fn implicit_uses(self) -> impl ExactSizeIterator<Item = Register<T>> + Clone {
        Register::each(self.1, self.1.instruction_table().register_lists.get(self.0.uses.into()))
    }

    /// The registers that it writes without naming them.
    pub fn implicit_defs(self) -> impl ExactSizeIterator<Item = Register<T>> + Clone {
        Register::each(
            self.1,
            self.1.instruction_table().register_lists.get(self.0.clobbers.into()),
        )
    }
}

impl<T: HasInstructions> fmt::Debug for Descriptor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Descriptor")
            .field("operands", &DebugList(self.operands()))
            .field("num_defs", &self.num_defs())
            .field("size", &self.size())
            .field("sched_class", &self.sched_class())
            .field("flags", &self.flags())
            .field("ts_flags", &self.ts_flags())
            .field("implicit_uses", &DebugList(self.implicit_uses()))
            .field("implicit_defs", &DebugList(self.implicit_defs()))
            .finish()
    }
}

struct DebugList<I>(I);

impl<I: Iterator<Item: fmt::Debug> + Clone> fmt::Debug for DebugList<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.clone()).finish()
    }
}

/// What a descriptor says of one operand. A compound operand has one of these for each part.
#[derive(Clone, Copy)]
pub struct OperandInfo<T>(&'static OperandRow, T);

impl<T: HasInstructions> OperandInfo<T> {
    #[inline]
    fn of(target: T, row: u16) -> Self {
        Self(&target.instruction_table().operands[usize::from(row)], target)
    }

    /// Its name.
    #[inline]
    pub fn name(self) -> OperandName<T> {
        OperandName::of(self.1, self.0.name)
    }

    /// The registers that it may be, if those are the same in every hardware mode.
    #[inline]
    pub fn reg_class(self) -> Option<RegisterClass<T>> {
        self.0.class.map(|index| RegisterClass::of(self.1, index))
    }

    /// The registers that it may be in `mode`, which is a subtarget's [`hw_mode`](crate::Subtarget::hw_mode).
    #[inline]
    pub fn reg_class_in(self, mode: HwMode<T>) -> Option<RegisterClass<T>> {
        let Some(list) = self.0.classes_by_mode else {
            return self.reg_class();
        };
        self.1.instruction_table().class_lists.get(list.into())[mode.index()]
            .map(|index| RegisterClass::of(self.1, index))
    }

    /// Its type.
    pub fn ty(self) -> OperandType<T> {
        OperandType::of(self.1, self.0.ty)
    }

    /// The position of the earlier operand that it must equal.
    #[inline]
    pub fn tied_to(self) -> Option<usize> {
        self.0.tied_to.map(usize::from)
    }

    /// Whether it is written before the inputs are read, and so must not overlap them.
    pub fn is_early_clobber(self) -> bool {
        self.0.early_clobber
    }

    /// Whether it is part of the instruction's condition.
    pub fn is_predicate(self) -> bool {
        self.0.predicate
    }

    /// Whether it is a result that may be left out.
    pub fn is_optional_def(self) -> bool {
        self.0.optional_def
    }

    /// Whether it is where a jump, a branch or a call goes.
    pub fn is_branch_target(self) -> bool {
        self.0.branch_target
    }

    /// Whether it is a distance from the instruction.
    #[inline]
    pub fn is_pc_relative(self) -> bool {
        self.0.pc_relative
    }

    /// What its number has to do with addresses. Only a target with an engine knows.
    #[inline]
    pub fn reach(self) -> Reach {
        self.1.instruction_table().reaches[usize::from(self.0.reach)]
    }
}

impl<T: HasInstructions> fmt::Debug for OperandInfo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OperandInfo")
            .field("name", &self.name())
            .field("reg_class", &self.reg_class())
            .field("ty", &self.ty())
            .field("tied_to", &self.tied_to())
            .field("is_early_clobber", &self.is_early_clobber())
            .finish()
    }
}
