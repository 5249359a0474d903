//! One atomic for the whole wavefront, when every lane adds or subtracts the same value at the same
//! address.
//!
//! A lane's *rank* is the number of active lanes below it. The lane of rank 0 applies the value
//! times the number of active lanes. Had the lanes gone in turn, each would have found what that
//! one found, changed by the value times its own rank.
//!
//! There is no branch: with no active lane, nothing but scalar temporaries is written.

use tdgen_amdgpu::{
    Instruction, Operand, Register,
    opcodes::{
        S_AND_SAVEEXEC_B64, S_BCNT1_I32_B64, S_MOV_B64, S_MUL_I32, V_ADD_CO_U32, V_ADDC_CO_U32,
        V_CMP_EQ_U32_e32, V_CMP_NE_U32_e64, V_MBCNT_HI_U32_B32, V_MBCNT_LO_U32_B32, V_MUL_HI_U32,
        V_MUL_HI_U32_U24_e64, V_MUL_LO_U32, V_MUL_U32_U24_e64, V_READFIRSTLANE_B32, V_SUB_CO_U32,
        V_SUBB_CO_U32,
    },
    registers::{EXEC, VCC},
    searchable::{AtomicOp, AtomicSpace},
};

use super::{
    LaneMask,
    code::{Code, Result, emit, whole},
};
use crate::Request;

/// The state of a reduction while only the first active lane runs.
pub(super) struct Reduction {
    /// The value's halves, each a scalar register or an inline constant.
    value: Vec<Operand>,
    rank: Register,
    saved_exec: Operand,
}

impl Reduction {
    pub(super) fn applies(code: &Code, request: &Request) -> bool {
        matches!(request.operation, AtomicOp::Add | AtomicOp::Sub)
            && request.is_integer()
            // One flat pointer may lead to private memory, where each lane has a word of its own.
            && request.space != AtomicSpace::Flat
            && code.has(V_MBCNT_LO_U32_B32)
    }

    /// Leaves only the first active lane on, with the sum of every lane's `value` in `total`.
    pub(super) fn begin(
        code: &mut Code,
        value: &[Operand],
        total: &[Register],
        lane_mask: LaneMask,
    ) -> Result<Self> {
        let value = value.iter().map(|&half| code.without_literal(half, Code::scalar));
        let value = value.collect::<Result<Vec<_>>>()?;

        let (halves, rank) = (code.scalars(2), code.vector());
        let active = whole(&halves);
        match lane_mask {
            LaneMask::Copy => emit!(code, S_MOV_B64, active, EXEC)?,
            LaneMask::Compare => emit!(code, V_CMP_NE_U32_e64, active, 1, 0)?,
        }
        emit!(code, V_MBCNT_LO_U32_B32, rank, halves[0], 0)?;
        emit!(code, V_MBCNT_HI_U32_B32, rank, halves[1], rank)?;

        let saved_exec = whole(&code.scalars(2));
        emit!(code, V_CMP_EQ_U32_e32, 0, rank)?;
        emit!(code, S_AND_SAVEEXEC_B64, saved_exec, VCC)?;

        let reduction = Self { value, rank, saved_exec };
        reduction.add_up(code, active, total)?;
        Ok(reduction)
    }

    fn add_up(&self, code: &mut Code, active: Operand, total: &[Register]) -> Result {
        let count = code.scalar();
        emit!(code, S_BCNT1_I32_B64, count, active)?;
        match *self.value {
            _ if self.is_small() => self.multiply(code, total, count),
            [value] => {
                emit!(code, S_MUL_I32, count, value, count)?;
                code.copy(total[0], count)
            }
            _ => {
                // The constant bus cannot carry both the count and the value.
                let copy = code.vector();
                code.copy(copy, count)?;
                self.multiply(code, total, copy)
            }
        }
    }

    /// Does the atomic, and turns the other lanes on again.
    pub(super) fn apply(&self, code: &mut Code, atomic: Instruction) -> Result {
        code.push(atomic)?;
        emit!(code, S_MOV_B64, EXEC, self.saved_exec)
    }

    /// Gives each lane its own old value, from the first lane's in `found`.
    pub(super) fn spread(
        &self,
        code: &mut Code,
        operation: AtomicOp,
        found: &[Register],
    ) -> Result<Vec<Register>> {
        let first = code.scalars(found.len());
        for (&scalar, &half) in first.iter().zip(found) {
            emit!(code, V_READFIRSTLANE_B32, scalar, half)?;
        }
        let result = code.vectors(found.len());
        self.multiply(code, &result, self.rank)?;

        let (low, high) = match operation {
            AtomicOp::Sub => (V_SUB_CO_U32, V_SUBB_CO_U32),
            _ => (V_ADD_CO_U32, V_ADDC_CO_U32),
        };
        emit!(code, low, result[0], first[0], result[0])?;
        if let [_, first_high] = *first {
            // The carry takes the constant bus.
            code.copy(found[1], first_high)?;
            emit!(code, high, result[1], found[1], result[1])?;
        }
        Ok(result)
    }

    /// Whether the 24-bit multiplications can take the value: it is inline, and has no other bits.
    fn is_small(&self) -> bool {
        matches!(
            *self.value,
            [Operand::Immediate(..0x100_0000)]
                | [Operand::Immediate(..0x100_0000), Operand::Immediate(0)]
        )
    }

    /// The value times `lanes`, which is at most 64. It may overwrite vcc.
    fn multiply(&self, code: &mut Code, product: &[Register], lanes: Register) -> Result {
        let low = self.value[0];
        if self.is_small() {
            if let [_, product_high] = *product {
                emit!(code, V_MUL_HI_U32_U24_e64, product_high, lanes, low)?;
            }
            return emit!(code, V_MUL_U32_U24_e64, product[0], lanes, low);
        }
        if let (&[_, product_high], &[_, high]) = (product, self.value.as_slice()) {
            emit!(code, V_MUL_HI_U32, product_high, lanes, low)?;
            if high != 0.into() {
                emit!(code, V_MUL_LO_U32, product[0], lanes, high)?;
                emit!(code, V_ADD_CO_U32, product_high, product[0], product_high)?;
            }
        }
        emit!(code, V_MUL_LO_U32, product[0], lanes, low)
    }
}
