//! The counters that instructions wait on, written as in `vmcnt(0) lgkmcnt(1)`, or with `&` between.

use std::fmt::{self, Write};

use tdgen_amdgpu::{
    Amdgpu, Instruction, Operand, OperandName,
    operands::{expcnt, lgkmcnt, vmcnt},
};
use tdgen_runtime::{MatchContext, PrintContext};

const COUNTERS: [OperandName; 3] = [vmcnt, expcnt, lgkmcnt];
/// The counters of `s_wait_alu`, each with its bit of the operand.
const ALU_COUNTERS: [(&str, i64); 2] = [("depctr_sa_sdst", 0b01), ("depctr_va_vcc", 0b10)];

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

pub(super) fn match_alu_counters(context: &mut MatchContext<'_, Amdgpu>) -> bool {
    read_alu_counters(context).is_some_and(|counts| context.push(counts))
}

fn read_alu_counters(context: &mut MatchContext<'_, Amdgpu>) -> Option<i64> {
    let mut counts = 0b11;
    loop {
        let name = context.take()?.text();
        let is_new = |&(known, bit): &(&str, i64)| known == name && counts & bit != 0;
        let (_, bit) = ALU_COUNTERS.into_iter().find(is_new)?;
        read_count(context).filter(|&count| count == 0)?;
        counts &= !bit;
        if context.rest().is_empty() {
            return Some(counts);
        }
    }
}

pub(super) fn print_alu_counters(context: &mut PrintContext<'_, Amdgpu>) -> fmt::Result {
    let counts = context.operand().immediate().unwrap_or_default();
    let awaited = ALU_COUNTERS.into_iter().filter(|(_, bit)| counts & bit == 0);
    for (place, (name, _)) in awaited.enumerate() {
        context.write_str(if place == 0 { "" } else { " " })?;
        print_counter(context, name, 0.into())?;
    }
    Ok(())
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
