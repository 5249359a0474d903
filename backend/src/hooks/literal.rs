//! Literals: constants that take a word of their own after the instruction.

use std::fmt::{self, Write};

use tdgen_amdgpu::{Amdgpu, Instruction, Operand, Subtarget, operands::src0};
use tdgen_runtime::{MatchContext, PrintContext, Rejection};

use super::constants::is_inline;

/// A literal may be written signed or unsigned, and is kept unsigned.
pub(super) fn match_literal(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    let number = context.take().filter(|operand| !operand.has_key()).and_then(|one| one.integer());
    number.is_some_and(|number| {
        (i32::MIN.into()..=u32::MAX.into()).contains(&number)
            && !is_inline(number, context.subtarget())
            && context.push(i64::from(number as u32))
    })
}

pub(super) fn print(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    match context.operand() {
        Operand::Immediate(bits) => write!(context, "{bits:#x}"),
        other => context.print(other),
    }
}

/// Its text would assemble to the shorter instruction.
pub(super) fn check(instruction: &Instruction, subtarget: &Subtarget) -> Result<(), Rejection> {
    let literal = instruction.get(src0).and_then(Operand::immediate);
    if literal.is_some_and(|bits| is_inline(bits, subtarget)) {
        let operand = instruction.opcode().operand_index(src0);
        return Err(Rejection { operand, reason: "an inline constant takes the short form" });
    }
    Ok(())
}
