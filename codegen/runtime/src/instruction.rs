//! An opcode with its operands: what is matched, encoded, decoded and printed.

use core::fmt;

use crate::{
    HasInstructions, HasRegisters, InstrFlags, Opcode, OperandName, Register, RegisterClass,
    tables::{AliasTest, Array},
};

/// The value of an operand.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Operand<T> {
    /// Not given yet, or an optional register that is absent.
    #[default]
    Unset,
    /// A register.
    Register(Register<T>),
    /// A number.
    Immediate(i64),
}

impl<T> Operand<T> {
    /// The register, if it is one.
    #[inline]
    pub fn register(self) -> Option<Register<T>> {
        match self {
            Self::Register(register) => Some(register),
            _ => None,
        }
    }

    /// The number, if it is one.
    #[inline]
    pub fn immediate(self) -> Option<i64> {
        match self {
            Self::Immediate(value) => Some(value),
            _ => None,
        }
    }
}

impl<T> From<Register<T>> for Operand<T> {
    fn from(register: Register<T>) -> Self {
        Self::Register(register)
    }
}

impl<T> From<i64> for Operand<T> {
    fn from(value: i64) -> Self {
        Self::Immediate(value)
    }
}

impl<T> From<bool> for Operand<T> {
    fn from(flag: bool) -> Self {
        Self::Immediate(flag.into())
    }
}

impl<T: HasRegisters> fmt::Debug for Operand<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset => f.pad("?"),
            Self::Register(register) => register.fmt(f),
            Self::Immediate(value) => value.fmt(f),
        }
    }
}

// The variants of `Operand`, stored apart from their values to save the padding.
const UNSET: u8 = 0;
const REGISTER: u8 = 1;
const IMMEDIATE: u8 = 2;

/// An opcode and the values of its operands, in the descriptor's order.
///
/// It takes nine bytes for each operand of the target's longest instruction. Nothing here checks
/// the values; the encoder does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Instruction<T: HasInstructions> {
    opcode: Opcode<T>,
    len: u16,
    kinds: T::OperandBytes,
    values: T::OperandWords,
}

impl<T: HasInstructions> Instruction<T> {
    /// An instruction whose operands are all [`Operand::Unset`].
    #[inline(always)]
    pub fn new(opcode: Opcode<T>) -> Self {
        Self {
            opcode,
            len: opcode.descriptor().num_operands() as u16,
            kinds: Array::filled(UNSET),
            values: Array::filled(0),
        }
    }

    /// An instruction with these operands, in the descriptor's order.
    ///
    /// # Errors
    /// If there are more than it takes.
    pub fn from_operands(
        opcode: Opcode<T>,
        operands: impl IntoIterator<Item = Operand<T>>,
    ) -> Result<Self, OperandError<T>> {
        let mut instruction = Self::new(opcode);
        for (index, operand) in operands.into_iter().enumerate() {
            instruction.set(index, operand)?;
        }
        Ok(instruction)
    }

    /// This instruction with `value` for the operand called `name`, and for any that is tied to it.
    ///
    /// # Errors
    /// If it has no such operand.
    pub fn with(
        mut self,
        name: OperandName<T>,
        value: impl Into<Operand<T>>,
    ) -> Result<Self, OperandError<T>> {
        let (opcode, value) = (self.opcode, value.into());
        let index = opcode.operand_index(name).ok_or(OperandError::Unknown { opcode, name })?;
        let first = opcode.descriptor().operand(index).and_then(|info| info.tied_to());
        let first = first.unwrap_or(index);
        for (other, info) in opcode.operands().enumerate() {
            if info.tied_to().unwrap_or(other) == first {
                self.store(other, value);
            }
        }
        Ok(self)
    }

    /// Sets the operand at `index`. A variadic instruction grows to have it.
    ///
    /// # Errors
    /// If the instruction cannot have that many operands.
    #[inline]
    pub fn set(
        &mut self,
        index: usize,
        value: impl Into<Operand<T>>,
    ) -> Result<(), OperandError<T>> {
        if index >= self.len.into() {
            let is_variadic = self.opcode.descriptor().flags().contains(InstrFlags::Variadic);
            if !is_variadic || index >= T::OperandWords::LEN {
                return Err(OperandError::TooMany { opcode: self.opcode });
            }
            self.len = index as u16 + 1;
        }
        self.store(index, value.into());
        Ok(())
    }

    /// Sets an operand that the descriptor lists.
    #[inline]
    pub(crate) fn store(&mut self, index: usize, operand: Operand<T>) {
        (self.kinds.as_mut()[index], self.values.as_mut()[index]) = match operand {
            Operand::Unset => (UNSET, 0),
            Operand::Register(register) => (REGISTER, register.index() as i64),
            Operand::Immediate(value) => (IMMEDIATE, value),
        };
    }

    /// As [`store`](Self::store), given a register's index or a number. It takes no branch.
    #[inline(always)]
    pub(crate) fn store_parts(&mut self, index: usize, is_register: bool, value: i64) {
        self.kinds.as_mut()[index] = if is_register { REGISTER } else { IMMEDIATE };
        self.values.as_mut()[index] = value;
    }

    /// Whether no operand is [`Operand::Unset`].
    #[inline]
    pub(crate) fn is_complete(&self) -> bool {
        self.kinds.as_ref()[..self.len.into()].iter().all(|&kind| kind != UNSET)
    }

    /// Whether its operands pass one of the tests of an alias or a rule.
    #[inline]
    pub(crate) fn passes(&self, test: AliasTest) -> bool {
        let (target, operand) = (self.opcode.target(), |index: u16| self.operand(index.into()));
        match test {
            AliasTest::Register(index, None) => operand(index) == Operand::Unset,
            AliasTest::Register(index, Some(fixed)) => {
                operand(index) == Register::of(target, fixed).into()
            }
            AliasTest::InClass(index, class) => {
                let class = RegisterClass::of(target, class);
                operand(index).register().is_some_and(|register| class.contains(register))
            }
            AliasTest::InRange(index, min, max) => {
                operand(index).immediate().is_some_and(|number| (min..=max).contains(&number))
            }
            AliasTest::SameAs(index, other) => operand(index) == operand(other),
        }
    }

    /// The opcode.
    #[inline]
    pub fn opcode(&self) -> Opcode<T> {
        self.opcode
    }

    /// The operand at `index`; [`Operand::Unset`] past the last one.
    #[inline]
    pub fn operand(&self, index: usize) -> Operand<T> {
        match self.kinds.as_ref().get(index) {
            Some(&REGISTER) => {
                Register::of(self.opcode.target(), self.values.as_ref()[index] as u16).into()
            }
            Some(&IMMEDIATE) => self.values.as_ref()[index].into(),
            _ => Operand::Unset,
        }
    }

    /// The operand called `name`, if the opcode has one.
    #[inline]
    pub fn get(&self, name: OperandName<T>) -> Option<Operand<T>> {
        Some(self.operand(self.opcode.operand_index(name)?))
    }

    /// The operands, results first.
    #[inline]
    pub fn operands(
        &self,
    ) -> impl DoubleEndedIterator<Item = Operand<T>> + ExactSizeIterator + Clone {
        (0..self.len.into()).map(|index| self.operand(index))
    }
}

impl<T: HasInstructions> fmt::Debug for Instruction<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = f.debug_tuple(self.opcode.name());
        for operand in self.operands() {
            tuple.field(&operand);
        }
        tuple.finish()
    }
}

/// An operand that an instruction has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperandError<T: HasInstructions> {
    /// The opcode has no operand of that name.
    Unknown {
        /// The opcode.
        opcode: Opcode<T>,
        /// The name.
        name: OperandName<T>,
    },
    /// The opcode takes fewer operands.
    TooMany {
        /// The opcode.
        opcode: Opcode<T>,
    },
}

impl<T: HasInstructions> fmt::Display for OperandError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { opcode, name } => write!(f, "{opcode} has no operand `{name}`"),
            Self::TooMany { opcode } => write!(f, "too many operands for {opcode}"),
        }
    }
}

impl<T: HasInstructions> core::error::Error for OperandError<T> {}
