//! Scalar sources: a scalar register, or an inline constant.

use std::fmt::{self, Write};

use tdgen_amdgpu::{Amdgpu, Operand, classes::SReg_32_Source};
use tdgen_runtime::{DecodeContext, DecodeError, EncodeContext, MatchContext, PrintContext};

use super::constants::{InlineConstant, low_word};

pub(super) fn match_source(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    let subtarget = context.subtarget();
    let Some(operand) = context.take().filter(|operand| !operand.has_key()) else {
        return false;
    };
    let is_source = |named| SReg_32_Source.contains(named) && named.exists_on(subtarget);
    if let Some(register) = operand.register(is_source) {
        return context.push(register);
    }
    let constant = match operand.real() {
        Some(real) => InlineConstant::from_real(real, subtarget),
        None => operand.integer().and_then(|bits| InlineConstant::from_bits(bits, subtarget)),
    };
    constant.is_some_and(|constant| context.push(constant.bits()))
}

pub(super) fn encode_source(context: &EncodeContext<'_, Amdgpu>) -> Result<u64, &'static str> {
    match context.operand {
        Operand::Register(register) => Ok(register.encoding().into()),
        Operand::Immediate(bits) => InlineConstant::from_bits(bits, context.subtarget)
            .map(InlineConstant::code)
            .ok_or("a constant must be from -16 to 64, or ±0.5, ±1.0, ±2.0 or ±4.0"),
        Operand::Unset => Err("it needs a scalar register or a constant"),
    }
}

pub(super) fn decode_source(context: &mut DecodeContext<'_, Amdgpu>) -> Result<(), DecodeError> {
    match InlineConstant::from_code(context.bits(), context.subtarget()) {
        Some(constant) => context.push(constant.bits()),
        None => context.push(context.register().ok_or(DecodeError::Invalid)?),
    }
}

/// Any other constant is a literal, and prints in hexadecimal.
pub(super) fn print_source(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    let Operand::Immediate(bits) = context.operand() else {
        return context.print(context.operand());
    };
    match InlineConstant::from_bits(bits, context.subtarget) {
        Some(InlineConstant::Integer(integer)) => context.print(i64::from(integer).into()),
        Some(InlineConstant::Real(real)) => context.write_str(real.text),
        None => write!(context, "{:#x}", low_word(bits).map_or(bits, i64::from)),
    }
}
