//! What a descriptor asks of an instruction's operands, whether or not they have bits.

use super::OperandProblem;
use crate::{HasInstructions, Instruction, Operand, OperandInfo, Subtarget};

/// Checks that a register is of its operand's class, and that the subtarget has it.
#[inline]
pub(super) fn check_register<T: HasInstructions>(
    operand: Operand<T>,
    info: OperandInfo<T>,
    subtarget: &Subtarget<T>,
) -> Result<(), OperandProblem<T>> {
    let Operand::Register(register) = operand else {
        return Ok(());
    };
    match info.reg_class_in(subtarget.hw_mode()) {
        Some(class) if !class.contains(register) => Err(OperandProblem::NotInClass(class)),
        _ if register.exists_on(subtarget) => Ok(()),
        _ => {
            let unmet = subtarget.first_unmet(register.requirements());
            unmet.map_or(Ok(()), |needs| Err(OperandProblem::Unavailable(needs)))
        }
    }
}

/// The first operand that overlaps an early clobber without being tied to it.
pub(super) fn clobbered<T: HasInstructions>(
    instruction: &Instruction<T>,
) -> Option<(usize, OperandProblem<T>)> {
    let infos = instruction.opcode().operands().enumerate();
    let registers =
        infos.filter_map(|(at, info)| Some((at, info, instruction.operand(at).register()?)));
    registers.clone().filter(|(_, info, _)| info.is_early_clobber()).find_map(|early| {
        let (result, result_info, written) = early;
        let (index, ..) = registers.clone().find(|&(at, info, register)| {
            at != result && info.tied_to() != Some(result) && register.overlaps(written)
        })?;
        Some((index, OperandProblem::Overlaps(result_info.name())))
    })
}
