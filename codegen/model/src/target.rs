//! The core of the model.

use index_vec::IndexVec;
use tdgen_records::{Diagnostic, Record, RecordId, Records, Span};
use tdgen_threads::join;

use crate::fields::Result;
use crate::ids::ByRecord;
use crate::instructions::{Declarations, Inferences, Order};
use crate::{
    Instruction, Mistakes, Opcode, OperandKind, OperandKindId, RegisterFile, SchedClass,
    SchedClassId, Subtargets, TsFlagField,
};

/// What every table needs: instructions, registers and subtargets.
#[derive(Clone, Debug)]
pub struct Target {
    /// The name of the `Target` def.
    pub name: String,
    /// That def.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Whose `Target.td` the definitions are written against.
    pub prelude: Prelude,
    /// The instructions, in LLVM's opcode order: target-independent ones, pseudos, the rest.
    pub instructions: IndexVec<Opcode, Instruction>,
    /// What the instructions' operands are declared as.
    pub operand_kinds: IndexVec<OperandKindId, OperandKind>,
    /// The named parts of `TSFlags`, lowest first.
    pub ts_flag_fields: Vec<TsFlagField>,
    /// The scheduling classes that instructions can have.
    pub sched_classes: IndexVec<SchedClassId, SchedClass>,
    /// Registers and their classes.
    pub register_file: RegisterFile,
    /// Features, processors, predicates and hardware modes.
    pub subtargets: Subtargets,
    /// What is wrong, but accepted because LLVM accepts it.
    pub warnings: Vec<Diagnostic>,
    opcodes: ByRecord<Opcode>,
}

/// Whose `Target.td` is in use. Ours makes errors of what LLVM's own targets get away with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prelude {
    /// `tdgen/Target.td`.
    Tdgen,
    /// `llvm/Target/Target.td`.
    Llvm,
}

impl Target {
    /// Reads the one target that the records define.
    pub fn read(records: &Records) -> Result<Self, Mistakes> {
        let def = only_target(records)?;
        let prelude = records.def("TdgenPrelude").map_or(Prelude::Llvm, |_| Prelude::Tdgen);
        let order = Order::read(records)?;
        let read_declarations = || -> Result<_, Mistakes> {
            let subtargets = Subtargets::read(records, prelude)?;
            let register_file = RegisterFile::read(records, &subtargets)?;
            let declarations = Declarations::read(def, &order, &register_file, &subtargets)?;
            Ok((subtargets, register_file, declarations))
        };
        let (declared, inferred) =
            join(read_declarations, || Inferences::read(records, def, &order));
        let (subtargets, register_file, Declarations { mut instructions, operand_kinds }) =
            declared?;
        let (sched_classes, ts_flag_fields) = inferred?.apply(&mut instructions);
        let overhangs = register_file.overhanging_parts(&subtargets);
        let warnings = prelude.judge(subtargets.rival_modes().chain(overhangs).collect())?;
        Ok(Self {
            name: def.name().to_owned(),
            record: def.id(),
            span: def.span(),
            prelude,
            instructions,
            operand_kinds,
            ts_flag_fields,
            sched_classes,
            register_file,
            subtargets,
            warnings,
            opcodes: order.opcodes,
        })
    }

    /// Keeps the instructions that `keep` accepts, with their pseudos, and renumbers the opcodes.
    ///
    /// Call it before reading any other part of the model.
    pub fn narrow(&mut self, keep: impl FnMut(&Instruction) -> bool) {
        let mut is_kept: IndexVec<Opcode, bool> = self.instructions.iter().map(keep).collect();
        for opcode in self.instructions.indices() {
            if let (true, Some(pseudo)) = (is_kept[opcode], self.instructions[opcode].pseudo) {
                is_kept[pseudo] = true;
            }
        }

        let all = std::mem::take(&mut self.instructions);
        let renumbered: IndexVec<Opcode, Option<Opcode>> = all
            .into_iter()
            .zip(is_kept)
            .map(|(instruction, is_kept)| is_kept.then(|| self.instructions.push(instruction)))
            .collect();
        for instruction in &mut self.instructions {
            instruction.pseudo = instruction.pseudo.and_then(|pseudo| renumbered[pseudo]);
        }
        self.opcodes = self
            .opcodes
            .iter()
            .filter_map(|(&record, &opcode)| Some((record, renumbered[opcode]?)))
            .collect();
    }

    /// The opcode of a def; `None` if it is no instruction, or was narrowed away.
    pub fn opcode_of(&self, record: RecordId) -> Option<Opcode> {
        self.opcodes.get(&record).copied()
    }
}

fn only_target(records: &Records) -> Result<Record<'_>> {
    match records.defs_of("Target")[..] {
        [target] => Ok(target),
        [] => Err(Diagnostic::unlocated("no target is defined")
            .help("include \"tdgen/Target.td\" and add `def MyIsa : Target;`")),
        [first, second, ..] => Err(second
            .error("more than one target is defined")
            .note(first.span(), "this is another")),
    }
}
