//! Vector sources: a vector register, or anything that a scalar source can be.

use tdgen_amdgpu::{
    Amdgpu, Instruction, Operand, Register, Subtarget,
    classes::VGPR_32,
    operands::{src0, src1},
    predicates::isGFX10Plus,
    registers::EXEC,
};
use tdgen_runtime::{DecodeContext, DecodeError, EncodeContext, MatchContext, Rejection};

use super::{constants::InlineConstant, scalar};

/// A vector source numbers v0 after all that a scalar source can be.
const CODE_OF_V0: u64 = 256;

fn is_vector(register: Register) -> bool {
    VGPR_32.contains(register)
}

pub(super) fn match_source(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    match context.peek().and_then(|operand| operand.register(is_vector)) {
        Some(register) => context.take().is_some() && context.push(register),
        None => scalar::match_source(context),
    }
}

pub(super) fn encode_source(context: &EncodeContext<'_, Amdgpu>) -> Result<u64, &'static str> {
    let first = if context.operand.register().is_some_and(is_vector) { CODE_OF_V0 } else { 0 };
    Ok(first + scalar::encode_source(context)?)
}

pub(super) fn decode_source(context: &mut DecodeContext<'_, Amdgpu>) -> Result<(), DecodeError> {
    if let Some(number) = context.bits().checked_sub(CODE_OF_V0) {
        return context.push(VGPR_32.members().nth(number as usize).ok_or(DecodeError::Invalid)?);
    }
    // The class has both kinds, so a scalar code that names no register finds a vector one.
    let is_constant = InlineConstant::from_code(context.bits(), context.subtarget()).is_some();
    if !is_constant && context.register().is_some_and(is_vector) {
        return Err(DecodeError::Invalid);
    }
    scalar::decode_source(context)
}

/// From gfx10 the bus carries two registers, which is all that any instruction here can read.
pub(super) fn check_constant_bus(
    instruction: &Instruction,
    subtarget: &Subtarget,
) -> Result<(), Rejection> {
    if subtarget.satisfies(isGFX10Plus) {
        return Ok(());
    }
    let opcode = instruction.opcode();
    let mut on_bus = opcode.descriptor().implicit_uses().find(|&register| register != EXEC);
    for name in [src0, src1] {
        let register = instruction.get(name).and_then(Operand::register);
        if let Some(scalar) = register.filter(|&register| !is_vector(register))
            && *on_bus.get_or_insert(scalar) != scalar
        {
            let reason = "a vector instruction can read only one scalar register, vcc included";
            return Err(Rejection { operand: opcode.operand_index(name), reason });
        }
    }
    Ok(())
}
