//! The table that `--describe` prints.

use tdgen_runtime::{HasInstructions, Opcode, Subtarget};

/// A row for each of `opcodes` that `subtarget` has: its name, its operands and its flags.
pub(crate) fn describe<T: HasInstructions>(
    opcodes: impl Iterator<Item = Opcode<T>>,
    subtarget: &Subtarget<T>,
) -> String {
    let row = |opcode: Opcode<T>| {
        let descriptor = opcode.descriptor();
        let operands = Vec::from_iter(descriptor.operands().map(|operand| operand.name().name()));
        let flags = Vec::from_iter(descriptor.flags().iter_names().map(|(name, _)| name));
        format!("{:15} ({}) [{}]\n", opcode.name(), operands.join(", "), flags.join(", "))
    };
    opcodes.filter(|opcode| opcode.exists_on(subtarget)).map(row).collect()
}
