//! Operands that refer to a place in a program.

use crate::{HasInstructions, Instruction, Operand};

/// What the number of an operand has to do with addresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reach {
    /// It is a plain number, so a label stands for its address.
    Number,
    /// It is the address at which execution goes on.
    Address,
    /// It is a distance from its instruction.
    Distance(Distance),
    /// It refers to a place, and the definitions do not say how.
    Unknown,
}

/// How a distance is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distance {
    /// Whether it starts at the end of the instruction's `Inst`, and not at its start.
    pub is_from_end: bool,
    /// How many bytes are added to that place.
    pub offset: i16,
    /// The sum is rounded down to a multiple of this, which is not 0.
    pub alignment: u32,
    /// How many bytes one unit has. It is not 0.
    pub unit: u32,
    /// Whether it is written as the address that it reaches.
    pub is_written_as_address: bool,
}

impl Distance {
    /// In bytes, from the start of the instruction.
    pub const FROM_START: Self =
        Self { is_from_end: false, offset: 0, alignment: 1, unit: 1, is_written_as_address: false };

    /// Where it starts, in an instruction of `size` bytes at `address`.
    #[inline]
    pub fn origin(self, address: u64, size: usize) -> u64 {
        let size = if self.is_from_end { size as u64 } else { 0 };
        let origin = address.wrapping_add(size).wrapping_add_signed(self.offset.into());
        match self.alignment {
            1 => origin,
            alignment => origin - origin % u64::from(alignment),
        }
    }

    /// The address that is `units` away, from an instruction of `size` bytes at `address`.
    #[inline]
    pub fn destination(self, address: u64, size: usize, units: i64) -> u64 {
        self.origin(address, size).wrapping_add_signed(units.wrapping_mul(self.unit.into()))
    }

    /// How far away `destination` is, unless that is no whole number of units.
    #[inline]
    pub fn units(self, address: u64, size: usize, destination: u64) -> Option<i64> {
        let bytes = destination.wrapping_sub(self.origin(address, size)).cast_signed();
        match i64::from(self.unit) {
            1 => Some(bytes),
            unit => (bytes % unit == 0).then_some(bytes / unit),
        }
    }
}

impl<T: HasInstructions> Instruction<T> {
    /// The address that the operand at `index` refers to, if the instruction lies at `address`.
    #[inline]
    pub fn address_of(&self, index: usize, address: u64) -> Option<u64> {
        let (descriptor, number) = (self.opcode().descriptor(), self.operand(index).immediate()?);
        match descriptor.operand(index)?.reach() {
            Reach::Distance(distance) => {
                Some(distance.destination(address, descriptor.size(), number))
            }
            Reach::Address => Some(number.cast_unsigned()),
            Reach::Number | Reach::Unknown => None,
        }
    }

    /// Where it jumps, branches or calls to, if it lies at `address` and one operand says.
    #[inline]
    pub fn destination(&self, address: u64) -> Option<u64> {
        let index = self.opcode().operands().position(|info| info.is_branch_target())?;
        self.address_of(index, address)
    }

    /// Turns the distances that are written as addresses into distances from `address`. One that is
    /// no whole number of units becomes too large to encode.
    pub(crate) fn measured_from(mut self, address: u64) -> Self {
        let descriptor = self.opcode().descriptor();
        for (index, info) in descriptor.operands().enumerate() {
            if let (Reach::Distance(distance), Operand::Immediate(written)) =
                (info.reach(), self.operand(index))
                && distance.is_written_as_address
            {
                let units = distance.units(address, descriptor.size(), written.cast_unsigned());
                self.store(index, units.unwrap_or(i64::MAX).into());
            }
        }
        self
    }
}
