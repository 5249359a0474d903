//! What the definitions cannot declare.

mod alu;
mod constants;
mod hints;
mod image;
mod waits;

use std::fmt::{self, Write};

use tdgen_amdgpu::{
    Amdgpu, DecoderHooks, EncoderHooks, Instruction, InstructionChecks, MatcherHooks, Operand,
    PrinterHooks, Subtarget, classes::SReg_32_Source,
};
use tdgen_runtime::{
    DecodeContext, DecodeError, EncodeContext, MatchContext, PrintContext, Rejection,
};

pub(crate) use self::alu::is_inline;
use self::constants::InlineConstant;

/// The hooks of `defs/amdgpu`, for every engine.
///
/// A scalar source that is a constant is an [`Operand::Immediate`] with its 32 bits, so 1.0 is
/// `0x3f80_0000`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hooks;

impl MatcherHooks for Hooks {
    fn match_carry_counter(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        waits::match_carry_counter(context)
    }

    fn match_counters(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        waits::match_counters(context)
    }

    fn match_literal(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        alu::match_literal(context)
    }

    fn match_vector_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        alu::match_source(context)
    }

    fn match_scalar_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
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
}

impl EncoderHooks for Hooks {
    fn encode_vector_source(
        &self,
        context: &EncodeContext<'_, Amdgpu>,
    ) -> Result<u64, &'static str> {
        alu::encode_source(context)
    }

    fn encode_scalar_source(
        &self,
        context: &EncodeContext<'_, Amdgpu>,
    ) -> Result<u64, &'static str> {
        match context.operand {
            Operand::Register(register) => Ok(register.encoding().into()),
            Operand::Immediate(bits) => InlineConstant::from_bits(bits, context.subtarget)
                .map(InlineConstant::code)
                .ok_or("a constant must be from -16 to 64, or ±0.5, ±1.0, ±2.0 or ±4.0"),
            Operand::Unset => Err("it needs a scalar register or a constant"),
        }
    }
}

impl DecoderHooks for Hooks {
    fn decode_vector_source(
        &self,
        context: &mut DecodeContext<'_, Amdgpu>,
    ) -> Result<(), DecodeError> {
        alu::decode_source(context)
    }

    fn decode_scalar_source(
        &self,
        context: &mut DecodeContext<'_, Amdgpu>,
    ) -> Result<(), DecodeError> {
        match InlineConstant::from_code(context.bits(), context.subtarget()) {
            Some(constant) => context.push(constant.bits()),
            None => context.push(context.register().ok_or(DecodeError::Invalid)?),
        }
    }
}

impl PrinterHooks for Hooks {
    fn print_carry_counter(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        waits::print_carry_counter(context)
    }

    fn print_counters(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        waits::print_counters(context)
    }

    fn print_literal(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        match context.operand() {
            Operand::Immediate(bits) => write!(context, "{bits:#x}"),
            other => context.print(other),
        }
    }

    fn print_scalar_source(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        let (operand, subtarget) = (context.operand(), context.subtarget);
        match operand.immediate().and_then(|bits| InlineConstant::from_bits(bits, subtarget)) {
            Some(InlineConstant::Integer(integer)) => context.print(i64::from(integer).into()),
            Some(InlineConstant::Real(real)) => context.write_str(real.text),
            None => context.print(operand),
        }
    }

    fn print_hint(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        match hints::nameless(context.instruction) {
            Some(hint) => write!(context, "TH_ATOMIC_{hint:#x}"),
            None => context.print(context.operand()),
        }
    }
}

impl InstructionChecks for Hooks {
    fn check_constant_bus(
        &self,
        instruction: &Instruction,
        subtarget: &Subtarget,
    ) -> Result<(), Rejection> {
        alu::check_constant_bus(instruction, subtarget)
    }

    fn check_literal(
        &self,
        instruction: &Instruction,
        subtarget: &Subtarget,
    ) -> Result<(), Rejection> {
        alu::check_literal(instruction, subtarget)
    }

    fn check_image_address(
        &self,
        instruction: &Instruction,
        _: &Subtarget,
    ) -> Result<(), Rejection> {
        image::check_address(instruction)
    }

    fn check_returning_hint(
        &self,
        instruction: &Instruction,
        _: &Subtarget,
    ) -> Result<(), Rejection> {
        hints::check_returning(instruction)
    }
}
