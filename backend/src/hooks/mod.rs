//! What the definitions cannot declare. Each kind of operand has a file.

mod constants;
mod hints;
mod literal;
mod scalar;
mod vector;

use std::fmt;

use tdgen_amdgpu::{
    Amdgpu, DecoderHooks, EncoderHooks, Instruction, InstructionChecks, MatcherHooks, PrinterHooks,
    Subtarget,
};
use tdgen_runtime::{
    DecodeContext, DecodeError, EncodeContext, MatchContext, PrintContext, Rejection,
};

pub(crate) use self::constants::is_inline;

/// The hooks of `defs/amdgpu`, for every engine.
///
/// A scalar source that is a constant is an [immediate](tdgen_runtime::Operand::Immediate) with
/// its 32 bits, so 1.0 is `0x3f80_0000`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hooks;

impl MatcherHooks for Hooks {
    fn match_scalar_move_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        literal::match_or(scalar::match_source, context)
    }

    fn match_scalar_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        scalar::match_source(context)
    }

    fn match_vector_move_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        literal::match_or(vector::match_source, context)
    }

    fn match_vector_source(&self, context: &mut MatchContext<'_, Amdgpu>) -> bool {
        vector::match_source(context)
    }
}

impl EncoderHooks for Hooks {
    fn encode_move_source(&self, context: &EncodeContext<Amdgpu>) -> Result<u64, &'static str> {
        literal::encode_source(context)
    }

    fn encode_scalar_source(&self, context: &EncodeContext<Amdgpu>) -> Result<u64, &'static str> {
        scalar::encode_source(context)
    }

    fn encode_vector_source(&self, context: &EncodeContext<Amdgpu>) -> Result<u64, &'static str> {
        vector::encode_source(context)
    }
}

impl DecoderHooks for Hooks {
    fn decode_move_source(&self, context: &mut DecodeContext<Amdgpu>) -> Result<(), DecodeError> {
        literal::decode_source(context)
    }

    fn decode_scalar_source(&self, context: &mut DecodeContext<Amdgpu>) -> Result<(), DecodeError> {
        scalar::decode_source(context)
    }

    fn decode_vector_source(&self, context: &mut DecodeContext<Amdgpu>) -> Result<(), DecodeError> {
        vector::decode_source(context)
    }
}

impl PrinterHooks for Hooks {
    fn print_hint(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        hints::print(context)
    }

    fn print_scalar_source(&self, context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
        scalar::print_source(context)
    }
}

impl InstructionChecks for Hooks {
    fn check_constant_bus(
        &self,
        instruction: &Instruction,
        subtarget: &Subtarget,
    ) -> Result<(), Rejection> {
        vector::check_constant_bus(instruction, subtarget)
    }
}
