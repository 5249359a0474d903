//! The sources of scalar and vector arithmetic.

use tdgen_amdgpu::{
    Amdgpu, DecoderHooks, EncoderHooks, Instruction, MatcherHooks, Operand, Register, Subtarget,
    classes::VGPR_32,
    operands::{src0, src1},
    predicates::isGFX10Plus,
    registers::EXEC,
};
use tdgen_runtime::{DecodeContext, DecodeError, EncodeContext, MatchContext, Rejection};

use super::{Hooks, constants::InlineConstant};

/// A vector source numbers v0 after all that a scalar source can be.
const CODE_OF_V0: u64 = 256;

/// Whether a source field can hold these 32 bits itself.
pub(crate) fn is_inline(bits: i64, subtarget: &Subtarget) -> bool {
    InlineConstant::from_bits(bits, subtarget).is_some()
}

fn is_vector(register: Register) -> bool {
    VGPR_32.contains(register)
}

pub(super) fn match_source(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    match context.rest().first().and_then(|operand| operand.register(is_vector)) {
        Some(register) => context.take().is_some() && context.push(register),
        None => Hooks.match_scalar_source(context),
    }
}

pub(super) fn encode_source(context: &EncodeContext<'_, Amdgpu>) -> Result<u64, &'static str> {
    let first = if context.operand.register().is_some_and(is_vector) { CODE_OF_V0 } else { 0 };
    Ok(first + Hooks.encode_scalar_source(context)?)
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
    Hooks.decode_scalar_source(context)
}

/// A literal may be written signed or unsigned, and is kept unsigned.
pub(super) fn match_literal(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    let number = context.take().filter(|operand| !operand.has_key()).and_then(|one| one.integer());
    number.is_some_and(|number| {
        (i32::MIN.into()..=u32::MAX.into()).contains(&number)
            && !is_inline(number, context.subtarget())
            && context.push(i64::from(number as u32))
    })
}

/// Its text would assemble to the shorter instruction.
pub(super) fn check_literal(
    instruction: &Instruction,
    subtarget: &Subtarget,
) -> Result<(), Rejection> {
    let literal = instruction.get(src0).and_then(Operand::immediate);
    if literal.is_some_and(|bits| is_inline(bits, subtarget)) {
        let operand = instruction.opcode().operand_index(src0);
        return Err(Rejection { operand, reason: "an inline constant takes the short form" });
    }
    Ok(())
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
