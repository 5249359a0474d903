//! The source of a move, which may also be a literal: a constant in a word after the instruction.

use tdgen_amdgpu::{Amdgpu, Operand, Subtarget};
use tdgen_runtime::{DecodeContext, DecodeError, EncodeContext, MatchContext};

use super::{
    constants::{is_inline, low_word},
    vector,
};

/// What the source field holds in place of a literal.
const LITERAL_FOLLOWS: u64 = 255;
const LITERAL_SIZE: usize = 4;

/// The word that `number` takes, if it has 32 bits and is no inline constant.
fn literal(number: i64, subtarget: &Subtarget) -> Option<u32> {
    low_word(number).filter(|_| !is_inline(number, subtarget))
}

/// Takes a literal, or else what `other` does. A literal may be written signed, but is kept unsigned.
pub(super) fn match_or(
    other: fn(&mut MatchContext<'_, Amdgpu>) -> bool,
    context: &mut MatchContext<'_, Amdgpu>,
) -> bool {
    let number = context.peek().filter(|operand| !operand.has_key()).and_then(|one| one.integer());
    match number.and_then(|number| literal(number, context.subtarget())) {
        Some(word) => context.take().is_some() && context.push(i64::from(word)),
        None => other(context),
    }
}

pub(super) fn encode_source(context: &EncodeContext<'_, Amdgpu>) -> Result<u64, &'static str> {
    match context.operand {
        Operand::Immediate(number) if !is_inline(number, context.subtarget) => {
            let word = low_word(number).ok_or("a constant must fit in 32 bits")?;
            context.write_extension(0, LITERAL_SIZE, word.into()).map(|()| LITERAL_FOLLOWS)
        }
        _ => vector::encode_source(context),
    }
}

/// A literal that could be inline is refused, because its text would assemble to other bytes.
pub(super) fn decode_source(context: &mut DecodeContext<'_, Amdgpu>) -> Result<(), DecodeError> {
    if context.bits() != LITERAL_FOLLOWS {
        return vector::decode_source(context);
    }
    let number = context.read_extension(0, LITERAL_SIZE)?.cast_signed();
    context.push(i64::from(literal(number, context.subtarget()).ok_or(DecodeError::Invalid)?))
}
