//! What the `describe` functions of `tdgen_probe` must print, according to the model.

use tdgen::target::{Idx, Instruction, MatchRow, Matcher, RegisterConstraint, Target};

pub(super) fn expected_lines(target: &Target) -> Vec<String> {
    let (file, subtargets) = (&target.register_file, &target.subtargets);
    let instructions =
        target.instructions.iter().map(|instruction| instruction_line(target, instruction));
    let registers = file.registers.iter().map(|register| {
        let subs = register.sub_registers.iter().map(|(index, sub)| (index.index(), sub.index()));
        let relatives =
            (Vec::from_iter(subs), indices(&register.super_registers), indices(&register.aliases));
        format!("{:?}", (&register.name, &register.asm_name, register.encoding, relatives))
    });
    let classes = file.classes.iter().map(|class| {
        let mut sorted = indices(&class.members);
        sorted.sort_unstable();
        format!("{:?}", (&class.name, indices(&class.members), sorted))
    });
    let processors = subtargets.processors.iter().map(|processor| {
        let features = subtargets.with_implied(&processor.features);
        let has = |feature| features.contains(&feature);
        let satisfied = subtargets
            .predicates
            .iter_enumerated()
            .filter(|(_, predicate)| predicate.condition.holds(&has));
        let satisfied = Vec::from_iter(satisfied.map(|(id, _)| id.index()));
        format!("{:?}", (&processor.name, indices(&features), satisfied))
    });
    instructions.chain(registers).chain(classes).chain(processors).collect()
}

/// The rows of all variants, by mnemonic.
pub(super) fn expected_matcher_lines(matcher: &Matcher) -> Vec<String> {
    let variants = matcher.variants.iter().enumerate();
    let rows =
        variants.flat_map(|(number, variant)| variant.rows.iter().map(move |row| (number, row)));
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_key(|(_, row)| &row.mnemonic);
    let line = |(variant, row): (usize, &MatchRow)| {
        let classes = Vec::from_iter(row.classes().map(|id| &matcher.classes[id].name));
        let made = (row.opcode.index(), &matcher.converters[row.converter].name);
        format!("{:?}", (&row.mnemonic, classes, (variant, indices(&row.predicates)), made))
    };
    rows.into_iter().map(line).collect()
}

fn instruction_line(target: &Target, instruction: &Instruction) -> String {
    let Instruction { name, operands, size, sched_class, flags, ts_flags, .. } = instruction;
    let numbers = (operands.num_defs, size, sched_class.index(), flags.bits());
    let operands = operands.flat.iter().map(|operand| {
        let class = match target.operand_kinds[operand.kind].registers {
            Some(RegisterConstraint::Class(class)) => Some(class.index()),
            _ => None,
        };
        (&operand.name, class, &operand.operand_type, operand.tied_to, operand.is_early_clobber)
    });
    let implicit = (indices(&instruction.implicit_uses), indices(&instruction.implicit_defs));
    let (predicates, pseudo) =
        (indices(&instruction.predicates), instruction.pseudo.map(Idx::index));
    format!(
        "{:?}",
        (name, numbers, ts_flags, Vec::from_iter(operands), implicit, predicates, pseudo)
    )
}

fn indices<I: Idx>(ids: &[I]) -> Vec<usize> {
    ids.iter().map(|id| id.index()).collect()
}
