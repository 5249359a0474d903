//! On gfx12, the name of a temporal hint depends on the scope beside it.

use std::fmt::{self, Write};

use tdgen_amdgpu::{Amdgpu, Operand, operands::scope};
use tdgen_runtime::PrintContext;

const CASCADE: i64 = 0b100;
const DEVICE_SCOPE: i64 = 2;

/// An atomic cascades only at the scope of the device or wider. Below that, the hint has no name.
pub(super) fn print(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    let reach = || context.instruction.get(scope).and_then(Operand::immediate).unwrap_or(0);
    match context.operand() {
        Operand::Immediate(hint) if hint & CASCADE != 0 && reach() < DEVICE_SCOPE => {
            write!(context, "TH_ATOMIC_{hint:#x}")
        }
        hint => context.print(hint),
    }
}
