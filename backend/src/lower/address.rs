//! Puts the address where the atomic wants it, with any offset that the atomic cannot hold.

use tdgen_amdgpu::{
    Register, Subtarget,
    opcodes::{S_ADD_U32, S_ADDC_U32, V_ADD_CO_U32, V_ADD_U32, V_ADDC_CO_U32},
    searchable::{
        AtomicAddressing::{BufferBothen, BufferIdxen, BufferOffen, BufferOffset, ScalarBased},
        AtomicSpace,
    },
};

use super::{
    Input, LowerError, Lowering,
    code::{Code, Result, emit, halves},
};
use crate::{Addressing, Request, Selection, select};

/// An atomic, and how its address comes about.
pub(super) struct Plan {
    pub(super) selection: Selection,
    space: AtomicSpace,
    /// The caller gives the address in scalar registers.
    is_scalar: bool,
    /// The last vector register of the address is this constant, and not the caller's.
    constant: Option<i64>,
    /// What is still to be added.
    remainder: i64,
}

pub(super) struct Address {
    pub(super) base: Vec<Register>,
    pub(super) lanes: Vec<Register>,
    pub(super) scalar_offset: Option<Register>,
}

impl Plan {
    pub(super) fn new(subtarget: Subtarget, lowering: &Lowering) -> Result<Self> {
        let request = &lowering.request;
        let selection = select(subtarget, request)?;
        let (space, remainder) = (request.space, selection.remainder());
        let is_scalar = lowering.uniform_address && space != AtomicSpace::Image;
        let plan = Self { selection, space, is_scalar, constant: None, remainder };
        if !plan.reaches(remainder) {
            return Err(LowerError::OffsetOutOfReach(remainder));
        }
        // A buffer's bounds are checked on the offset in a vector register, so it has to go there.
        let with_lane_offset = match selection.addressing() {
            BufferOffset if remainder != 0 && space == AtomicSpace::Buffer => Addressing::Offen,
            BufferIdxen if remainder != 0 => Addressing::Bothen,
            ScalarBased if is_scalar => return Ok(Self { constant: Some(0), ..plan }),
            _ => return Ok(plan),
        };
        let request = Request { addressing: Some(with_lane_offset), ..*request };
        let selection = select(subtarget, &request)?;
        Ok(Self { selection, constant: Some(remainder), remainder: 0, ..plan })
    }

    fn reaches(&self, offset: i64) -> bool {
        let is_unsigned = u32::try_from(offset).is_ok();
        match self.selection.addressing() {
            BufferOffset | BufferOffen | BufferIdxen | BufferBothen => is_unsigned,
            _ if self.space == AtomicSpace::Local => is_unsigned || i32::try_from(offset).is_ok(),
            _ => true,
        }
    }

    fn given_width(&self) -> usize {
        self.selection.address_width() - usize::from(self.constant.is_some())
    }

    /// Whether every lane is sure to have the same address.
    pub(super) fn is_uniform(&self) -> bool {
        self.is_scalar || self.given_width() == 0
    }

    pub(super) fn emit(&self, code: &mut Code) -> Result<Address> {
        let has_pointer = self.selection.addressing() == ScalarBased;
        let input = if has_pointer { Input::Base } else { Input::Resource };
        let base = code.receive_scalars(input, self.selection.base_width());
        let mut address = Address { base, lanes: self.lanes(code)?, scalar_offset: None };
        if self.remainder != 0 {
            self.add_remainder(code, &mut address)?;
        }
        Ok(address)
    }

    fn lanes(&self, code: &mut Code) -> Result<Vec<Register>> {
        // Even one coordinate counts as a tuple.
        if self.space == AtomicSpace::Image {
            code.align_vectors();
        }
        let lanes = code.vectors(self.selection.address_width());
        let (given, rest) = lanes.split_at(self.given_width());
        if self.is_scalar {
            let scalars = code.receive_scalars(Input::Address, given.len());
            given.iter().zip(scalars).try_for_each(|(&to, scalar)| code.copy(to, scalar))?;
        } else {
            code.receive(Input::Address, given);
        }
        rest.iter().zip(self.constant).try_for_each(|(&to, constant)| code.copy(to, constant))?;
        Ok(lanes)
    }

    fn add_remainder(&self, code: &mut Code, address: &mut Address) -> Result {
        let [low, high] = halves(self.remainder);
        match (self.selection.addressing(), address.lanes.as_slice()) {
            (ScalarBased, _) => {
                let low = code.without_literal(low, Code::scalar)?;
                let high = code.without_literal(high, Code::scalar)?;
                emit!(code, S_ADD_U32, address.base[0], address.base[0], low)?;
                emit!(code, S_ADDC_U32, address.base[1], address.base[1], high)
            }
            (BufferBothen, &[_, offset]) | (_, &[offset]) => {
                let low = code.without_literal(low, Code::vector)?;
                let add = if code.has(V_ADD_U32) { V_ADD_U32 } else { V_ADD_CO_U32 };
                emit!(code, add, offset, low, offset)
            }
            (_, &[pointer_low, pointer_high]) => {
                // The carry takes the constant bus, so the high half cannot be a scalar register.
                let low = code.without_literal(low, Code::vector)?;
                let high = code.without_literal(high, Code::vector)?;
                emit!(code, V_ADD_CO_U32, pointer_low, low, pointer_low)?;
                emit!(code, V_ADDC_CO_U32, pointer_high, high, pointer_high)
            }
            _ => {
                let scalar = *address.scalar_offset.insert(code.scalar());
                code.copy(scalar, low)
            }
        }
    }
}
