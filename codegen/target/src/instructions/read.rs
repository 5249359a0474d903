//! Puts the instructions together.

use index_vec::IndexVec;
use tdgen_records::{Record, Records};

use super::operand_reader::OperandReader;
use super::order::{self, Source};
use super::{Instruction, InstructionFlags, OperandKind, SchedClass, TsFlagField};
use super::{flags, patterns, scheduling, ts_flags};
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::{Mistakes, Opcode, OperandKindId, RegisterFile, SchedClassId, Subtargets};

/// The parts of a [`Target`](crate::Target) that come from its instructions.
pub(crate) struct InstructionSet {
    pub(crate) instructions: IndexVec<Opcode, Instruction>,
    pub(crate) opcodes: ByRecord<Opcode>,
    pub(crate) operand_kinds: IndexVec<OperandKindId, OperandKind>,
    pub(crate) ts_flag_fields: Vec<TsFlagField>,
    pub(crate) sched_classes: IndexVec<SchedClassId, SchedClass>,
}

impl InstructionSet {
    pub(crate) fn read<'r>(
        records: &'r Records,
        target: Record<'r>,
        register_file: &RegisterFile,
        subtargets: &Subtargets,
    ) -> Result<Self, Mistakes> {
        let sources = order::in_opcode_order(records)?;
        let opcodes: ByRecord<Opcode> = (sources.iter_enumerated())
            .flat_map(|(opcode, source)| [(source.named.id(), opcode), (source.def.id(), opcode)])
            .collect();

        let mut reader = Reader {
            operands: OperandReader::new(register_file, subtargets),
            common_flags: common_flags(target)?,
            opcodes: &opcodes,
            register_file,
            subtargets,
        };
        let mut instructions: IndexVec<Opcode, Instruction> =
            Mistakes::gather(sources.iter().map(|&source| reader.read(source)))?;
        check_pseudos(records, &instructions)?;
        patterns::infer_flags(records, target, &opcodes, &mut instructions)?;

        Ok(Self {
            sched_classes: scheduling::classify(records, &opcodes, &mut instructions)?,
            ts_flag_fields: ts_flags::fields(records)?,
            operand_kinds: reader.operands.into_kinds(),
            instructions,
            opcodes,
        })
    }
}

/// A target that does not allow its registers to be renamed says so on every instruction.
fn common_flags(target: Record<'_>) -> Result<InstructionFlags> {
    Ok(match target.or_default("AllowRegisterRenaming")? {
        0_i64 => InstructionFlags::ExtraSrcRegAllocReq | InstructionFlags::ExtraDefRegAllocReq,
        _ => InstructionFlags::empty(),
    })
}

fn check_pseudos(records: &Records, instructions: &IndexVec<Opcode, Instruction>) -> Result<()> {
    for real in instructions {
        let pseudo = real.pseudo.map(|pseudo| &instructions[pseudo]);
        if let Some(pseudo) = pseudo.filter(|pseudo| pseudo.pseudo.is_some()) {
            let message = format!("`{}` is itself a real instruction", pseudo.name);
            return Err((records.record(real.record).error(message))
                .note(pseudo.span, "it derives from `RealOf` here"));
        }
    }
    Ok(())
}

struct Reader<'a, 'r> {
    operands: OperandReader<'a, 'r>,
    common_flags: InstructionFlags,
    opcodes: &'a ByRecord<Opcode>,
    register_file: &'a RegisterFile,
    subtargets: &'a Subtargets,
}

impl<'r> Reader<'_, 'r> {
    fn read(&mut self, source: Source<'r>) -> Result<Instruction> {
        let def = source.def;
        let operands = self.operands.read(def)?;
        let registers =
            |field| def.resolve_all(field, &self.register_file.register_ids, "a register");
        Ok(Instruction {
            name: source.named.name().to_owned(),
            record: def.id(),
            span: def.span(),
            is_target_independent: source.is_target_independent,
            size: def.or_default("Size")?,
            sched_class: SchedClassId::new(0),
            flags: flags::declared(def, &operands)? | self.common_flags,
            ts_flags: ts_flags::value(def)?,
            implicit_uses: registers("Uses")?,
            implicit_defs: registers("Defs")?,
            operands,
            asm_string: def.or_default("AsmString")?,
            predicates: self.subtargets.predicates_of(def)?,
            is_codegen_only: source.named.flag("isCodeGenOnly")?,
            is_asm_parser_only: def.flag("isAsmParserOnly")?,
            has_named_operands: def.flag("UseNamedOperandTable")?,
            is_atomic: def.is_a("AtomicAccess"),
            pseudo: (def.is_a("RealOf"))
                .then(|| def.resolve(def.get("Pseudo")?, self.opcodes, "an instruction"))
                .transpose()?,
        })
    }
}
