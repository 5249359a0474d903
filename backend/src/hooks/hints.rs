//! On gfx12, what a temporal hint means depends on the scope beside it.

use tdgen_amdgpu::{
    Instruction,
    operands::{scope, th},
};
use tdgen_runtime::Rejection;

const NON_TEMPORAL: i64 = 0b010;
const CASCADE: i64 = 0b100;

const DEVICE_SCOPE: i64 = 2;
const SYSTEM_SCOPE: i64 = 3;

fn hint_and_scope(instruction: &Instruction) -> (i64, i64) {
    let number = |name| instruction.get(name).and_then(|operand| operand.immediate());
    (number(th).unwrap_or(0), number(scope).unwrap_or(0))
}

/// The hint, if it has no name: an atomic cascades only at the scope of the device or wider.
pub(super) fn nameless(instruction: &Instruction) -> Option<i64> {
    let (hint, reach) = hint_and_scope(instruction);
    (hint & CASCADE != 0 && reach < DEVICE_SCOPE).then_some(hint)
}

/// At system scope, `llvm-mc` reads the bits of `TH_ATOMIC_NT_RETURN` as a load's bypass, and
/// refuses them. We make nothing that it would not.
pub(super) fn check_returning(instruction: &Instruction) -> Result<(), Rejection> {
    match hint_and_scope(instruction) {
        (hint, SYSTEM_SCOPE) if hint & NON_TEMPORAL != 0 => Err(Rejection {
            operand: instruction.opcode().operand_index(th),
            reason: "at system scope, a returning atomic takes TH_ATOMIC_RETURN",
        }),
        _ => Ok(()),
    }
}
