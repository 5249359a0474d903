//! The chain that loads any constant.

use tdgen_runtime::ExpandContext;

use crate::opcodes::{ADDI, ADDIW, LUI, SLLI};
use crate::{ExpansionHooks, Operand, Riscv, registers::X0};

/// What whole programs need besides the tables. The engines for one instruction take `()`.
#[derive(Clone, Copy, Debug)]
pub struct Hooks;

impl ExpansionHooks for Hooks {
    fn expand_li(&self, context: &mut ExpandContext<Riscv>) -> Result<(), &'static str> {
        let (rd, value) = (context.instruction.operand(0), context.instruction.operand(1));
        load(context, rd, value.immediate().ok_or("it needs a number")?)
    }
}

/// Loads all but the low twelve bits, and adds those.
fn load(context: &mut ExpandContext<Riscv>, rd: Operand, value: i64) -> Result<(), &'static str> {
    let low = value << 52 >> 52;
    let rest = value.wrapping_sub(low);
    if rest == 0 {
        return context.push(ADDI, &[rd, X0.into(), low.into()]);
    }
    let is_word = i32::try_from(value).is_ok();
    if is_word {
        context.push(LUI, &[rd, (rest >> 12 & 0xfffff).into()])?;
    } else {
        let zeros = rest.trailing_zeros();
        load(context, rd, rest >> zeros)?;
        context.push(SLLI, &[rd, rd, i64::from(zeros).into()])?;
    }
    // Just below 2^31, `lui` makes a negative number, and only a sum of words wraps back.
    let add = if is_word && i32::try_from(rest).is_err() { ADDIW } else { ADDI };
    if low == 0 { Ok(()) } else { context.push(add, &[rd, rd, low.into()]) }
}
