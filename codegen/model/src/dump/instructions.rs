//! Instructions, as JSON.

use serde::ser::{Serialize, SerializeMap};

use super::{Array, names, object};
use crate::{Instruction, Opcode, Operand, RegisterConstraint, Target};

pub(super) fn write<M: SerializeMap>(map: &mut M, target: &Target) -> Result<(), M::Error> {
    let opcodes = (0..target.instructions.len()).map(Opcode::new);
    let instructions = opcodes.map(|opcode| instruction(target, opcode));
    map.serialize_entry("instructions", &Array(instructions))?;

    let fields = target
        .ts_flag_fields
        .iter()
        .map(|field| object! { name: &field.name, shift: field.shift, width: field.width });
    map.serialize_entry("ts_flag_fields", &Array(fields))?;

    let sched_classes = target.sched_classes.iter().map(|class| &class.name);
    map.serialize_entry("sched_classes", &Array(sched_classes))
}

fn instruction(target: &Target, opcode: Opcode) -> impl Serialize {
    let instruction = &target.instructions[opcode];
    let Instruction { operands, .. } = instruction;
    let named = operands
        .declared
        .iter()
        .filter(|_| instruction.has_named_operands)
        .map(|whole| (&whole.name, whole.flat.start));
    object! {
        name: &instruction.name,
        opcode: opcode.raw(),
        num_defs: operands.num_defs,
        size: instruction.size,
        sched_class: instruction.sched_class.raw(),
        flags: Vec::from_iter(instruction.flags.iter_names().map(|(name, _)| name)),
        ts_flags: instruction.ts_flags,
        implicit_uses: names!(target.register_file.registers, instruction.implicit_uses),
        implicit_defs: names!(target.register_file.registers, instruction.implicit_defs),
        operands: Array(operands.flat.iter().map(|each| operand(target, each))),
        named_operands: Array(named),
        features: names!(target.subtargets.predicates, instruction.predicates),
        pseudo: instruction.pseudo.map(|pseudo| &target.instructions[pseudo].name),
    }
}

fn operand<'t>(target: &'t Target, operand: &'t Operand) -> impl Serialize {
    let registers = target.operand_kinds[operand.kind].registers.as_ref();
    let (reg_class, pointer_kind) = match registers {
        Some(&RegisterConstraint::Class(id)) => {
            (Some(&target.register_file.classes[id].name), None)
        }
        Some(RegisterConstraint::ByMode { name, .. }) => (Some(name), None),
        Some(&RegisterConstraint::Pointer(kind)) => (None, Some(kind)),
        None => (None, None),
    };
    let flags = [
        (operand.is_predicate, "Predicate"),
        (operand.is_optional_def, "OptionalDef"),
        (operand.is_branch_target, "BranchTarget"),
    ];
    object! {
        name: &operand.name,
        reg_class: reg_class,
        type: &*operand.operand_type,
        tied_to: operand.tied_to,
        early_clobber: operand.is_early_clobber,
        pointer_kind: pointer_kind,
        flags: Array(flags.into_iter().filter_map(|(is_set, name)| is_set.then_some(name))),
    }
}
