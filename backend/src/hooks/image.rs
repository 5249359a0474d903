//! From gfx10, an image instruction says what shape its address has, and must keep to it.

use tdgen_amdgpu::{
    Instruction, Operand, OperandName,
    operands::{a16, dim, vaddr0, vaddr1, vaddr2, vaddr3},
    searchable::get_dimension,
};
use tdgen_runtime::Rejection;

const ADDRESS: [OperandName; 4] = [vaddr0, vaddr1, vaddr2, vaddr3];

/// By the number of registers needed, from one.
const REASONS: [&str; 4] = [
    "this dim and a16 take one address register",
    "this dim and a16 take two address registers",
    "this dim and a16 take three address registers",
    "this dim and a16 take four address registers",
];

/// There must be a register for each coordinate, or with `a16` for each two.
pub(super) fn check_address(instruction: &Instruction) -> Result<(), Rejection> {
    let number = |name| instruction.get(name).and_then(Operand::immediate);
    let Some(dimension) = number(dim).and_then(|code| get_dimension(code.try_into().ok()?)) else {
        return Err(Rejection { operand: None, reason: "it needs a dim" });
    };
    let per_register = if number(a16) == Some(1) { 2 } else { 1 };
    let needed = usize::from(dimension.coordinates()).div_ceil(per_register);

    let opcode = instruction.opcode();
    let address = opcode.operands().filter(|operand| ADDRESS.contains(&operand.name()));
    let bits: u32 = address.filter_map(|operand| Some(operand.reg_class()?.bits())).sum();
    if bits as usize == 32 * needed {
        return Ok(());
    }
    Err(Rejection { operand: opcode.operand_index(vaddr0), reason: REASONS[needed - 1] })
}
