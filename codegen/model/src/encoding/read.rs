//! Reads each instruction's encodings.

use tdgen_records::Record;

use super::fields::FieldReader;
use super::inst::Inst;
use super::registers::RegisterFields;
use super::{Encoding, Encodings, rules};
use crate::bindings::UNSET_BITS_ENCODER;
use crate::fields::{Fields, Result};
use crate::model::{Context, Outcome};
use crate::{
    Absence, Hook, HwModeId, Instruction, InstructionFlags, Mistakes, ModeKind, ModeSet, Opcode,
    RegisterConstraint,
};

impl Encodings {
    pub(crate) fn read(cx: Context) -> Outcome<Self> {
        let conventions = &cx.bindings.conventions;
        let Some(byte_order) = conventions.byte_order else {
            return Ok(Err(if conventions.are_stated {
                Absence::Unstated("ByteOrder")
            } else {
                Absence::Unbound
            }));
        };
        let instruction_set =
            cx.records.record(cx.target.record).optional::<Record>("InstructionSet")?;
        let is_reversed =
            instruction_set.map_or(Ok(false), |set| set.flag("isLittleEndianEncoding"))?;
        let mut reader =
            Reader { cx, is_reversed, registers: RegisterFields::default(), all: Vec::new() };
        let instructions = cx.target.instructions.iter_enumerated();
        let real = instructions.filter(|(_, one)| {
            !one.is_target_independent && !one.flags.contains(InstructionFlags::Pseudo)
        });
        Mistakes::gather::<(), ()>(
            real.map(|(opcode, instruction)| reader.add(opcode, instruction)),
        )?;
        Ok(match reader.all.is_empty() {
            true => Err(Absence::undefined(
                "none of its instructions has both a `Size` and `Inst` bits",
            )),
            false => Ok(Self { byte_order, all: reader.all.into() }),
        })
    }
}

struct Reader<'a, 'r> {
    cx: Context<'a, 'r>,
    /// Whether `Inst{0}` is the most significant bit, as in PowerPC's manuals.
    is_reversed: bool,
    registers: RegisterFields,
    all: Vec<Encoding>,
}

impl<'a, 'r> Reader<'a, 'r> {
    fn add(&mut self, opcode: Opcode, instruction: &'a Instruction) -> Result<()> {
        let Context { records, target, bindings, descriptions, .. } = self.cx;
        let own = records.record(instruction.record);
        for (encoding_modes, def) in self.defs_by_mode(own)? {
            let Some(inst) = Inst::read(def, instruction, target.prelude, self.is_reversed)? else {
                continue;
            };
            let decoder = bindings.hook(def, "DecoderMethod")?;
            let is_hidden = instruction.is_codegen_only || instruction.is_asm_parser_only;
            let is_blank = !self.cx.is_strict() && inst.pattern.fixed_count() == 0;
            let has_unknown_bits = inst.has_unset_bits && !bindings.conventions.has_zero_unset_bits;
            let post_encoder = bindings.hook(own, "PostEncoderMethod")?;
            let operands = &*instruction.operands;
            for (register_modes, mode) in self.register_modes(instruction) {
                let reader = FieldReader {
                    cx: self.cx,
                    def,
                    operands,
                    inst: &inst,
                    mode,
                    has_decoder: decoder.is_some(),
                };
                let fields = reader.read(&mut self.registers)?;
                self.all.push(Encoding {
                    opcode,
                    encoding_modes,
                    register_modes,
                    size: inst.size,
                    rules: rules::read(own, &fields, descriptions)?,
                    fields,
                    pattern: inst.pattern.clone(),
                    fixed: inst.fixed.clone(),
                    namespace: (!is_hidden && !is_blank)
                        .then_some(def.or_default("DecoderNamespace")?),
                    has_early_clobber: bindings.conventions.checks_early_clobbers
                        && operands.flat.iter().any(|one| one.is_early_clobber),
                    checks: own
                        .or_default::<Vec<&str>>("CheckMethods")?
                        .into_iter()
                        .map(Hook::from)
                        .collect(),
                    post_encoder: post_encoder
                        .clone()
                        .or_else(|| has_unknown_bits.then(|| UNSET_BITS_ENCODER.into())),
                    decoder: decoder.clone(),
                });
            }
        }
        Ok(())
    }

    /// The defs that have the instruction's `Inst`, each with the modes in which it is the one.
    fn defs_by_mode(&self, instruction: Record<'r>) -> Result<Vec<(ModeSet, Record<'r>)>> {
        let subtargets = &self.cx.target.subtargets;
        let Some(select) = instruction.optional("EncodingInfos")? else {
            return Ok(vec![(ModeSet::ALL, instruction)]);
        };
        let choices = subtargets.by_mode(select, Ok)?;
        Ok(ModeSet::group(subtargets.modes(ModeKind::Encodings), |mode| choices.get(mode).copied()))
    }

    /// The sets of modes in which the operands have the same classes, each with one of its modes.
    fn register_modes(&self, instruction: &Instruction) -> Vec<(ModeSet, HwModeId)> {
        let Context { target, descriptions, .. } = self.cx;
        let constraints = instruction
            .operands
            .flat
            .iter()
            .filter_map(|one| descriptions[descriptions.of(one.kind)].registers());
        let by_mode = Vec::from_iter(
            constraints.filter(|one| matches!(one, RegisterConstraint::ByMode { .. })),
        );
        if by_mode.is_empty() {
            return vec![(ModeSet::ALL, HwModeId::DEFAULT)];
        }
        let modes = target.subtargets.modes(ModeKind::Registers);
        let groups = ModeSet::group(modes.clone(), |mode| {
            by_mode.iter().map(|one| one.class_in(mode)).collect::<Option<Vec<_>>>()
        });
        groups
            .into_iter()
            .filter_map(|(set, _)| Some((set, modes.clone().find(|&mode| set.contains(mode))?)))
            .collect()
    }
}
