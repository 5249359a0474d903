//! Finds where a call goes that takes two instructions, by the `Expansion` that would make them.

use tdgen_runtime::{
    Flow, HasProgram, Instruction, Opcode, Rule, Step, Subtarget,
    tables::{ModifierInput, ModifierRow, RuleKind, Source},
};

/// Where `second` goes, if it leaves by a distance whose high bits `first` has taken.
pub(super) fn destination<T: HasProgram>(
    (first, address): &(Instruction<T>, u64),
    second: &Instruction<T>,
    subtarget: &Subtarget<T>,
) -> Option<u64> {
    if second.flow() == Flow::FallsThrough {
        return None;
    }
    let second = &second.lengthened(subtarget).unwrap_or(*second);
    let written = first.operands().take(first.opcode().descriptor().num_defs());
    let sources = second.operands().skip(second.opcode().descriptor().num_defs());
    written.into_iter().find(|&result| {
        result.register().is_some() && sources.clone().any(|source| source == result)
    })?;

    let pseudos = Opcode::all_in(subtarget.target()).filter(|opcode| opcode.is_pseudo());
    pseudos.flat_map(Rule::all_of).filter(|rule| rule.kind() == RuleKind::Expand).find_map(|rule| {
        let mut steps = rule.steps();
        let (high, high_bits) = modified(steps.next()?, first, ModifierInput::Distance)?;
        let (low, low_bits) = modified(steps.next()?, second, ModifierInput::PairedDistance)?;
        // The distance has the sign of its highest bit.
        let spare = i64::BITS - u32::from(high.width);
        let distance =
            (high_bits << spare >> spare << high.shift).wrapping_add(low_bits << low.shift);
        Some(address.wrapping_add_signed(distance))
    })
}

/// The modifier that `step` applies to such an `input`, and what `instruction` has in its place.
fn modified<T: HasProgram>(
    step: Step<T>,
    instruction: &Instruction<T>,
    input: ModifierInput,
) -> Option<(&'static ModifierRow, i64)> {
    let table = Some(step.opcode())
        .filter(|&opcode| opcode == instruction.opcode())?
        .target()
        .program_table();
    step.sources().iter().zip(instruction.operands()).find_map(|(source, operand)| match *source {
        Source::Modified(_, modifier) => {
            Some(table.modifier(modifier)).filter(|row| row.input == input).zip(operand.immediate())
        }
        _ => None,
    })
}
