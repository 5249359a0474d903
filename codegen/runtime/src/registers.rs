//! Registers and register classes.

use crate::{
    Target,
    id::named_id,
    tables::{ClassRow, RegisterRow, RegisterTable},
};

/// A target with a table of registers.
pub trait HasRegisters: Target {
    /// The table.
    const REGISTERS: &'static RegisterTable;
}

named_id! {
    /// A physical register, or a tuple of them.
    Register<T: HasRegisters>(u16) in T::REGISTERS.names
}

impl<T: HasRegisters> Register<T> {
    /// Its name in assembly.
    pub fn asm_name(self) -> &'static str {
        T::REGISTERS.asm_names.get(self.index())
    }

    /// Its number in machine code: the def's `HWEncoding`.
    #[inline]
    pub fn encoding(self) -> u32 {
        self.row().encoding
    }

    #[inline]
    fn row(self) -> &'static RegisterRow {
        &T::REGISTERS.registers[self.index()]
    }

    pub(crate) fn each(
        list: &'static [u16],
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        list.iter().copied().map(Self::at)
    }
}

named_id! {
    /// A position within a register, such as its low half.
    SubRegIndex<T: HasRegisters>(u16) in T::REGISTERS.sub_reg_index_names
}

named_id! {
    /// The registers that an operand may be.
    RegisterClass<T: HasRegisters>(u16) in T::REGISTERS.class_names
}

impl<T: HasRegisters> RegisterClass<T> {
    /// The members, in allocation order.
    pub fn members(
        self,
    ) -> impl DoubleEndedIterator<Item = Register<T>> + ExactSizeIterator + Clone {
        Register::each(T::REGISTERS.register_lists.get(self.row().members as usize))
    }

    /// Whether `register` is a member. Takes constant time.
    #[inline]
    pub fn contains(self, register: Register<T>) -> bool {
        let row = self.row();
        let bit = register.index().wrapping_sub(row.first.into());
        let set = T::REGISTERS.register_sets.get(row.set as usize);
        set.get(bit / 8)
            .is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }

    /// The width of a member in bits.
    pub fn bits(self) -> u32 {
        self.row().bits
    }

    /// Whether a register allocator may use the class.
    pub fn is_allocatable(self) -> bool {
        self.row().allocatable
    }

    #[inline]
    fn row(self) -> &'static ClassRow {
        &T::REGISTERS.classes[self.index()]
    }
}
