//! Puts the instructions together, from what each declares and what other defs say about it.

use index_vec::IndexVec;
use tdgen_records::{Record, Records};

use super::operand_reader::OperandReader;
use super::order::{Order, Source};
use super::scheduling::{self, Partition};
use super::{Instruction, InstructionFlags, OperandKind, SchedClass, TsFlagField};
use super::{flags, patterns, ts_flags};
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use crate::{Mistakes, Opcode, OperandKindId, RegisterFile, SchedClassId, Subtargets};

/// What the instructions' own fields say.
pub(crate) struct Declarations {
    pub(crate) instructions: IndexVec<Opcode, Instruction>,
    pub(crate) operand_kinds: IndexVec<OperandKindId, OperandKind>,
}

impl Declarations {
    pub(crate) fn read<'r>(
        target: Record<'r>,
        order: &Order<'r>,
        register_file: &RegisterFile,
        subtargets: &Subtargets,
    ) -> Result<Self, Mistakes> {
        let mut reader = Reader {
            operands: OperandReader::new(register_file, subtargets),
            common_flags: common_flags(target)?,
            opcodes: &order.opcodes,
            register_file,
            subtargets,
        };
        let instructions = Mistakes::gather(order.sources.iter().map(|&each| reader.read(each)))?;
        Ok(Self { instructions, operand_kinds: reader.operands.into_kinds() })
    }
}

/// What patterns, scheduling models and classes say. It needs nothing from [`Declarations`].
pub(crate) struct Inferences {
    flags: IndexVec<Opcode, InstructionFlags>,
    scheduling: Partition,
    ts_flag_fields: Vec<TsFlagField>,
}

impl Inferences {
    pub(crate) fn read<'r>(
        records: &'r Records,
        target: Record<'r>,
        order: &Order<'r>,
    ) -> Result<Self, Mistakes> {
        Ok(Self {
            flags: patterns::infer_flags(records, target, order)?,
            scheduling: scheduling::classify(records, order)?,
            ts_flag_fields: ts_flags::fields(records)?,
        })
    }

    /// Completes the instructions, and returns what belongs to the target as a whole.
    pub(crate) fn apply(
        self,
        instructions: &mut IndexVec<Opcode, Instruction>,
    ) -> (IndexVec<SchedClassId, SchedClass>, Vec<TsFlagField>) {
        for (opcode, instruction) in instructions.iter_mut_enumerated() {
            instruction.flags |= self.flags[opcode];
            instruction.sched_class = self.scheduling.class_of[opcode];
        }
        (self.scheduling.classes, self.ts_flag_fields)
    }
}

/// A target that does not allow its registers to be renamed says so on every instruction.
fn common_flags(target: Record<'_>) -> Result<InstructionFlags> {
    Ok(match target.or_default("AllowRegisterRenaming")? {
        0_i64 => InstructionFlags::ExtraSrcRegAllocReq | InstructionFlags::ExtraDefRegAllocReq,
        _ => InstructionFlags::empty(),
    })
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
            pseudo: def.is_a("RealOf").then(|| self.pseudo_of(def)).transpose()?,
        })
    }

    fn pseudo_of(&self, real: Record<'r>) -> Result<Opcode> {
        let pseudo: Record<'r> = real.get("Pseudo")?;
        if pseudo.is_a("RealOf") {
            let error = real.error(format!("`{pseudo}` is itself a real instruction"));
            return Err(error.note(pseudo.span(), "it derives from `RealOf` here"));
        }
        real.resolve(pseudo, self.opcodes, "an instruction")
    }
}
