//! The counters that instructions wait on, written as in `vmcnt(0) lgkmcnt(1)`, or with `&` between.

use std::fmt::{self, Write};

use tdgen_amdgpu::{
    Amdgpu, Instruction, Operand, OperandName,
    operands::{expcnt, lgkmcnt, vmcnt},
};
use tdgen_runtime::{MatchContext, PrintContext};

const COUNTERS: [OperandName; 3] = [vmcnt, expcnt, lgkmcnt];
const CARRY_COUNTER: &str = "depctr_va_vcc";

pub(super) fn match_counters(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    let wait = read_counters(context);
    wait.is_some_and(|wait| wait.with_defaults().operands().all(|count| context.push(count)))
}

fn read_counters(context: &mut MatchContext<'_, Amdgpu>) -> Option<Instruction> {
    let mut wait = Instruction::new(context.opcode());
    loop {
        let name = context.take()?.text();
        let counter = COUNTERS.into_iter().find(|counter| counter.name() == name)?;
        wait = wait.with(counter, read_count(context)?).ok()?;
        match context.rest() {
            [] => return Some(wait),
            [joiner, ..] if joiner.text() == "&" => _ = context.take(),
            _ => {}
        }
    }
}

fn read_count(context: &mut MatchContext<'_, Amdgpu>) -> Option<i64> {
    // The parentheses are read as part of the number.
    context.take().filter(|count| count.text().starts_with('('))?.integer()
}

pub(super) fn match_carry_counter(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    context.take().is_some_and(|name| name.text() == CARRY_COUNTER)
        && read_count(context).is_some_and(|count| context.push(count))
}

pub(super) fn print_carry_counter(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    print_counter(context, CARRY_COUNTER, context.operand())
}

fn print_counter(
    context: &mut PrintContext<'_, Amdgpu>,
    name: &str,
    count: Operand,
) -> fmt::Result {
    write!(context, "{name}(")?;
    context.print(count)?;
    context.write_str(")")
}

/// A counter that is not waited for is left out, unless none is.
pub(super) fn print_counters(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    let wait = context.instruction.with_defaults();
    let idle = Instruction::new(wait.opcode()).with_defaults();
    let is_shown = |&counter: &OperandName| wait == idle || wait.get(counter) != idle.get(counter);
    for (place, counter) in COUNTERS.into_iter().filter(is_shown).enumerate() {
        context.write_str(if place == 0 { "" } else { " " })?;
        print_counter(context, counter.name(), wait.get(counter).unwrap_or_default())?;
    }
    Ok(())
}
