//! `InstAlias` defs: other ways to write an instruction.

use std::collections::VecDeque;

use tdgen_records::{DagArg, Record, RecordId, Records, Span, ValueKind};

use crate::description::DescriptionReader;
use crate::fields::{Fields, Result};
use crate::{
    ByMode, DeclaredOperand, DescriptionId, Mistakes, Opcode, OperandKindId, OperandList,
    PredicateId, RegisterConstraint, RegisterId, Target,
};

/// An `InstAlias` def.
#[derive(Clone, Debug)]
pub(crate) struct InstAlias {
    pub(crate) record: RecordId,
    pub(crate) span: Span,
    /// Its syntax, with the `{a|b}` choices of every variant still in it.
    pub(crate) asm_string: String,
    /// The one variant that has it, or `None` for all.
    pub(crate) variant_name: Option<String>,
    pub(crate) opcode: Opcode,
    /// What it gives the instruction's operands, in order. Tied operands may be left out.
    pub(crate) arguments: Vec<AliasArgument>,
    /// What a subtarget must satisfy to assemble it, sorted.
    pub(crate) predicates: Vec<PredicateId>,
    /// 0 is never printed, and the highest wins.
    pub(crate) emit_priority: i32,
}

/// What an alias gives some flat operands of its instruction.
#[derive(Clone, Debug)]
pub(crate) struct AliasArgument {
    /// Several, if a compound operand is given as one thing.
    pub(crate) flat: std::ops::Range<usize>,
    /// What the instruction has there.
    pub(crate) own: DescriptionId,
    pub(crate) value: AliasValue,
}

/// A value in an alias's `ResultInst`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AliasValue {
    /// An operand of the alias's own syntax.
    Operand {
        name: String,
        description: DescriptionId,
    },
    Fixed(Fixed),
}

/// The value of an operand that is not written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fixed {
    /// A number.
    Immediate(i64),
    /// A register, or no register.
    Register(Option<RegisterId>),
    /// A `RegisterByHwMode` def: its name, and its register in each mode.
    RegisterByMode(String, ByMode<RegisterId>),
}

impl InstAlias {
    /// The aliases of the target's instructions, by the names of their defs.
    pub(crate) fn read_all<'r>(
        records: &'r Records,
        target: &Target,
        descriptions: &mut DescriptionReader<'_, 'r>,
    ) -> Result<Vec<Self>, Mistakes> {
        let defs = records.defs_of("InstAlias").into_iter();
        Mistakes::gather(
            defs.filter_map(|def| Self::read(records, target, descriptions, def).transpose()),
        )
    }

    /// `None` if its instruction has been narrowed away.
    fn read<'r>(
        records: &'r Records,
        target: &Target,
        descriptions: &mut DescriptionReader<'_, 'r>,
        def: Record<'r>,
    ) -> Result<Option<Self>> {
        let result: tdgen_records::Dag = def.get("ResultInst")?;
        let instruction = result.operator().get::<Record>().filter(|one| one.is_a("Instruction"));
        let instruction =
            instruction.ok_or_else(|| def.error("an alias must stand for an instruction"))?;
        let Some(opcode) = target.opcode_of(instruction.id()) else { return Ok(None) };
        let asm_string: String = def.get("AsmString")?;
        let spread = |argument: DagArg<'r>| match argument.value.kind() {
            ValueKind::Dag(group) => Vec::from_iter(group.args()),
            _ => vec![argument],
        };
        let binder = Binder {
            records,
            target,
            descriptions,
            def,
            asm_string: &asm_string,
            operands: &target.instructions[opcode].operands,
            pending: result.args().flat_map(spread).collect(),
        };
        Ok(Some(Self {
            record: def.id(),
            span: def.span(),
            variant_name: def.non_empty("AsmVariantName")?,
            opcode,
            arguments: binder.bind_all()?,
            asm_string,
            predicates: target.subtargets.predicates_of(def)?,
            emit_priority: def.or_default("EmitPriority")?,
        }))
    }

    /// The descriptions of the operands that its syntax has.
    pub(crate) fn operands(&self) -> impl Iterator<Item = DescriptionId> {
        self.arguments.iter().filter_map(|argument| Some(argument.named()?.1))
    }
}

impl AliasArgument {
    /// The operand of the alias's syntax that it is, if it is one.
    pub(crate) fn named(&self) -> Option<(&str, DescriptionId)> {
        match &self.value {
            AliasValue::Operand { name, description } => Some((name, *description)),
            AliasValue::Fixed(_) => None,
        }
    }
}

/// Whether a compound operand is written as one thing, and not as its parts in turn.
pub(crate) fn is_parsed_whole(kind: Record<'_>) -> Result<bool> {
    let class = kind.optional::<Record>("ParserMatchClass")?;
    class.map_or(Ok(false), |class| Ok(class.text("Name")? != "Imm"))
}

/// Hands out the arguments of one `ResultInst` to the instruction's operands.
struct Binder<'a, 'd, 'r> {
    records: &'r Records,
    target: &'a Target,
    descriptions: &'a mut DescriptionReader<'d, 'r>,
    def: Record<'r>,
    asm_string: &'a str,
    operands: &'a OperandList,
    pending: VecDeque<DagArg<'r>>,
}

impl<'r> Binder<'_, '_, 'r> {
    fn bind_all(mut self) -> Result<Vec<AliasArgument>> {
        let (operands, mut arguments) = (self.operands, Vec::new());
        let repeats_result = |whole: &DeclaredOperand| {
            operands.tie_of(whole).is_some_and(|result| {
                operands.declared[operands.owner_of(result)].kind == whole.kind
            })
        };
        for whole in operands.declared.iter().filter(|whole| !repeats_result(whole)) {
            if let Some(given) = self.as_one(whole)? {
                arguments.extend(given);
                continue;
            }
            for flat in whole.flat.clone() {
                let kind =
                    if whole.flat.len() == 1 { whole.kind } else { operands.flat[flat].kind };
                let value = self.take(kind)?.ok_or_else(|| self.misfit(whole))?;
                arguments.push(self.argument(flat..flat + 1, kind, value));
            }
        }
        match self.pending.is_empty() {
            true => Ok(arguments),
            false => {
                Err(self.def.error("the alias gives too many operands").help(operands.names_hint()))
            }
        }
    }

    /// The arguments for a compound operand, if the next one is an operand that stands for all of it.
    fn as_one(&mut self, whole: &DeclaredOperand) -> Result<Option<Vec<AliasArgument>>> {
        let given = self.pending.front().and_then(|next| next.value.get::<Record>());
        if whole.flat.len() < 2 || !given.is_some_and(|given| given.is_a("Operand")) {
            return Ok(None);
        }
        let Some(value) = self.take(whole.kind)? else { return Ok(None) };
        let (AliasValue::Operand { name, .. }, false) =
            (&value, is_parsed_whole(self.def_of(whole.kind))?)
        else {
            return Ok(Some(vec![self.argument(whole.flat.clone(), whole.kind, value)]));
        };
        if !self.asm_string.contains(&format!("{name}.")) {
            return Ok(Some(vec![self.argument(whole.flat.clone(), whole.kind, value)]));
        }
        let parts = whole.flat.clone().map(|flat| {
            let part = &self.operands.flat[flat];
            let name = format!("{name}.{}", part.part_name.as_deref().unwrap_or_default());
            let description = self.descriptions.descriptions().of(part.kind);
            self.argument(flat..flat + 1, part.kind, AliasValue::Operand { name, description })
        });
        Ok(Some(parts.collect()))
    }

    fn argument(
        &self,
        flat: std::ops::Range<usize>,
        kind: OperandKindId,
        value: AliasValue,
    ) -> AliasArgument {
        AliasArgument { flat, own: self.descriptions.descriptions().of(kind), value }
    }

    /// Takes the next argument, if an operand of this `kind` can have it.
    fn take(&mut self, kind: OperandKindId) -> Result<Option<AliasValue>> {
        let Some(&next) = self.pending.front() else { return Ok(None) };
        let value = match (next.value.get::<Record>(), next.value.get::<i64>()) {
            (Some(given), _) => self.def_value(given, next.name, kind)?,
            (_, Some(number)) => self
                .takes_number(kind, number)
                .then_some(AliasValue::Fixed(Fixed::Immediate(number))),
            _ => None,
        };
        if value.is_some() {
            self.pending.pop_front();
        }
        Ok(value)
    }

    fn takes_number(&self, kind: OperandKindId, number: i64) -> bool {
        let descriptions = self.descriptions.descriptions();
        let description = &descriptions[descriptions.of(kind)];
        let limits = description.numbers().filter(|_| description.notation.is_declared);
        self.def_of(kind).is_a("Operand") && limits.is_none_or(|numbers| numbers.contains(number))
    }

    fn def_value(
        &mut self,
        given: Record<'r>,
        name: Option<&str>,
        kind: OperandKindId,
    ) -> Result<Option<AliasValue>> {
        let (file, wanted) = (&self.target.register_file, self.def_of(kind));
        let fixed = |fits: bool, value| Ok(fits.then_some(AliasValue::Fixed(value)));
        if given.name() == "zero_reg" {
            return fixed(true, Fixed::Register(None));
        }
        if let Some(register) = file.register_of(given.id()) {
            return fixed(
                self.registers_of(first_part_if_optional(wanted)?)?.contains(&register),
                Fixed::Register(Some(register)),
            );
        }
        if let Some(registers) = file.register_by_mode_of(given.id()) {
            let allowed = self.registers_of(wanted)?;
            let fits = registers.values().all(|register| allowed.contains(register));
            return fixed(fits, Fixed::RegisterByMode(given.name().to_owned(), registers.clone()));
        }
        let fits = match given.is_a("Operand") && wanted.is_a("Operand") {
            _ if given.id() == wanted.id() => true,
            true => given.get::<Record>("Type")?.id() == wanted.get::<Record>("Type")?.id(),
            false => {
                let (members, allowed) = (self.registers_of(given)?, self.registers_of(wanted)?);
                !members.is_empty() && members.is_subset(&allowed)
            }
        };
        if !fits {
            return Ok(None);
        }
        let name = name
            .ok_or_else(|| self.def.error(format!("the alias's `{}` has no name", given.name())))?;
        Ok(Some(AliasValue::Operand {
            name: name.to_owned(),
            description: self.descriptions.describe(given)?,
        }))
    }

    /// The registers that an operand of this kind may be, in any mode.
    fn registers_of(&self, kind: Record<'_>) -> Result<rustc_hash::FxHashSet<RegisterId>> {
        let file = &self.target.register_file;
        let classes =
            RegisterConstraint::read(kind, file, &self.target.subtargets)?.map(|one| one.classes());
        Ok(classes
            .into_iter()
            .flatten()
            .flat_map(|class| &file.classes[class].members)
            .copied()
            .collect())
    }

    fn def_of(&self, kind: OperandKindId) -> Record<'r> {
        self.records.record(self.target.operand_kinds[kind].record)
    }

    fn misfit(&self, whole: &DeclaredOperand) -> tdgen_records::Diagnostic {
        let operand = format!("`{}:${}`", self.target.operand_kinds[whole.kind].name, whole.name);
        self.def.error(match self.pending.front() {
            Some(next) => format!("`{}` does not fit {operand}", next.value),
            None => format!("the alias gives nothing for {operand}"),
        })
    }
}

/// An optional result takes the registers of its one part.
fn first_part_if_optional(kind: Record<'_>) -> Result<Record<'_>> {
    let parts =
        kind.is_a("OptionalDefOperand").then(|| kind.get::<tdgen_records::Dag>("MIOperandInfo"));
    Ok(parts.transpose()?.and_then(|parts| parts.args().next()?.value.get()).unwrap_or(kind))
}
