//! A line for each row of the tables. xtask derives the same lines from the model.

use std::io::{self, BufWriter, Write};

use tdgen_runtime::{
    HasInstructions, HasMatcher, Id, MatchRow, Opcode, Predicate, Processor, Register,
    RegisterClass,
};

use crate::Outcome;

/// Prints the instructions, registers, classes and processors.
pub fn describe<T: HasInstructions>() -> Outcome {
    print(Opcode::<T>::all().map(instruction_line))?;
    print(Register::<T>::all().map(register_line))?;
    print(RegisterClass::<T>::all().map(class_line))?;
    print(Processor::<T>::all().map(processor_line))
}

/// Prints the matcher's rows.
pub fn describe_matcher<T: HasMatcher>() -> Outcome {
    print(MatchRow::<T>::all().map(match_line))
}

fn print(mut lines: impl Iterator<Item = String>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}

fn instruction_line<T: HasInstructions>(opcode: Opcode<T>) -> String {
    let row = opcode.descriptor();
    let numbers = (row.num_defs(), row.size(), row.sched_class().index(), row.flags().bits());
    let operands = Vec::from_iter(row.operands().map(|operand| {
        let (name, ty) = (operand.name().name(), operand.ty().name());
        let class = operand.reg_class().map(RegisterClass::index);
        (name, class, ty, operand.tied_to(), operand.is_early_clobber())
    }));
    let implicit = (indices(row.implicit_uses()), indices(row.implicit_defs()));
    let predicates = indices(opcode.requirements().iter());
    let (pseudo, ts_flags): (_, u64) = (opcode.pseudo().map(Opcode::index), row.ts_flags().into());
    format!("{:?}", (opcode.name(), numbers, ts_flags, operands, implicit, predicates, pseudo))
}

fn register_line<T: HasInstructions>(register: Register<T>) -> String {
    let subs = register.sub_registers().map(|(index, sub)| (index.index(), sub.index()));
    let relatives =
        (Vec::from_iter(subs), indices(register.super_registers()), indices(register.aliases()));
    format!("{:?}", (register.name(), register.asm_name(), register.encoding(), relatives))
}

fn class_line<T: HasInstructions>(class: RegisterClass<T>) -> String {
    let contained = Register::all().filter(|&register| class.contains(register));
    format!("{:?}", (class.name(), indices(class.members()), indices(contained)))
}

fn processor_line<T: HasInstructions>(processor: Processor<T>) -> String {
    let subtarget = processor.subtarget();
    let satisfied = Predicate::all().filter(|&predicate| subtarget.satisfies(predicate));
    format!("{:?}", (processor.name(), indices(subtarget.features().iter()), indices(satisfied)))
}

fn match_line<T: HasMatcher>(row: MatchRow<T>) -> String {
    let classes = Vec::from_iter(row.classes().map(|class| class.name()));
    let guard = (row.variant().index(), indices(row.requirements().iter()));
    let made = (row.opcode().index(), row.converter().name());
    format!("{:?}", (row.mnemonic().name(), classes, guard, made))
}

fn indices(ids: impl Iterator<Item: Id>) -> Vec<usize> {
    ids.map(Id::index).collect()
}
