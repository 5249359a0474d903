//! Other spellings of instructions.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use tdgen_records::{Dag, DagArg, Diagnostic, Record, RecordId, Records, Span, Value};

use crate::fields::{Fields, Result};
use crate::{
    DeclaredOperand, Mistakes, Opcode, Operand, OperandKindId, OperandList, OperandSyntax,
    PredicateId, RegisterClassId, RegisterConstraint, RegisterId, Target,
};

/// An `InstAlias` def.
#[derive(Clone, Debug)]
pub struct InstAlias {
    /// The def, for stages that read more of it.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// Its syntax, with the `{a|b}` choices of every variant still in it.
    pub asm_string: String,
    /// The one variant that has it, or `None` for all.
    pub variant_name: Option<String>,
    /// The instruction that it stands for.
    pub opcode: Opcode,
    /// What it gives that instruction's operands, in order. Tied operands may be left out.
    pub arguments: Vec<AliasArgument>,
    /// What a subtarget must satisfy to assemble it, sorted.
    pub predicates: Vec<PredicateId>,
    /// `EmitPriority`: 0 is never printed, and the highest wins.
    pub emit_priority: i32,
}

/// What an alias gives one operand of its instruction.
#[derive(Clone, Debug)]
pub struct AliasArgument {
    /// The operand, as an index into [`OperandList::declared`](crate::OperandList).
    pub operand: usize,
    /// The part of that operand, or `None` for all of it.
    pub part: Option<usize>,
    /// The value.
    pub value: AliasValue,
}

/// A value in an alias's `ResultInst`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AliasValue {
    /// An operand of the alias's own syntax.
    Operand {
        /// Its name, without the `$`.
        name: String,
        /// The register class or operand def that it is declared as.
        kind: RecordId,
    },
    /// A fixed immediate.
    Immediate(i64),
    /// A fixed register, or `None` for `zero_reg`.
    Register(Option<RegisterId>),
}

impl InstAlias {
    /// The aliases of the target's instructions, by the names of their defs.
    pub fn read_all(records: &Records, target: &Target) -> Result<Vec<Self>, Mistakes> {
        let defs = records.defs_of("InstAlias").into_iter();
        Mistakes::gather(defs.filter_map(|def| Self::read(records, target, def).transpose()))
    }

    /// `None` if its instruction was narrowed away.
    fn read<'r>(records: &'r Records, target: &Target, def: Record<'r>) -> Result<Option<Self>> {
        let result: Dag<'r> = def.get("ResultInst")?;
        let instruction = (result.operator().get::<Record<'r>>())
            .filter(|operator| operator.is_a("Instruction"))
            .ok_or_else(|| def.error("an alias must stand for an instruction"))?;
        let Some(opcode) = target.opcode_of(instruction.id()) else {
            return Ok(None);
        };
        let binder = Binder {
            records,
            target,
            alias: def,
            operands: &target.instructions[opcode].operands,
            given: result.args().flat_map(ungrouped).collect(),
            bound: Vec::new(),
        };
        Ok(Some(Self {
            record: def.id(),
            span: def.span(),
            asm_string: def.get("AsmString")?,
            variant_name: def.non_empty("AsmVariantName")?,
            opcode,
            arguments: binder.bind_all()?,
            predicates: target.subtargets.predicates_of(def)?,
            emit_priority: def.or_default("EmitPriority")?,
        }))
    }
}

/// LLVM 22 groups the parts of a compound operand, as `(Address R1, 0)`. Before, they stood alone.
fn ungrouped(argument: DagArg<'_>) -> Vec<DagArg<'_>> {
    match argument.value.get::<Dag<'_>>() {
        Some(group) => group.args().collect(),
        None => vec![argument],
    }
}

/// Whether a compound operand is written as one thing, and not as its parts in turn.
pub(crate) fn is_parsed_whole(kind: Record<'_>) -> Result<bool> {
    match kind.optional::<Record<'_>>("ParserMatchClass")? {
        Some(class) => Ok(class.text("Name")? != "Imm"),
        None => Ok(false),
    }
}

/// Pairs the arguments of an alias's `ResultInst` with the instruction's operands.
struct Binder<'a, 'r> {
    records: &'r Records,
    target: &'a Target,
    alias: Record<'r>,
    operands: &'a OperandList,
    given: VecDeque<DagArg<'r>>,
    bound: Vec<AliasArgument>,
}

impl<'r> Binder<'_, 'r> {
    fn bind_all(mut self) -> Result<Vec<AliasArgument>> {
        for (index, whole) in self.operands.declared.iter().enumerate() {
            let tied_kind = self
                .operands
                .tie_of(whole)
                .map(|tie| self.operands.declared[self.operands.owner_of(tie)].kind);
            if tied_kind != Some(whole.kind) {
                self.bind(index, whole)?;
            }
        }
        match self.given.front() {
            Some(_) => Err(self
                .alias
                .error("the alias gives too many operands")
                .help(self.operands.names_hint())),
            None => Ok(self.bound),
        }
    }

    /// A compound operand takes one argument of its own kind, or one for each part.
    fn bind(&mut self, operand: usize, whole: &DeclaredOperand) -> Result<()> {
        let parts = &self.operands.flat[whole.flat.clone()];
        let is_compound = parts.len() > 1;
        let value = self.take(whole.kind, is_compound)?;
        let values = match value {
            Some(AliasValue::Operand { name, .. })
                if is_compound && !is_parsed_whole(self.def_of(whole.kind))? =>
            {
                let part_value = |part: &Operand| AliasValue::Operand {
                    name: format!("{name}.{}", part.part_name.as_deref().unwrap_or("")),
                    kind: self.target.operand_kinds[part.kind].record,
                };
                parts.iter().map(part_value).collect()
            }
            Some(value) => {
                self.bound.push(AliasArgument { operand, part: None, value });
                return Ok(());
            }
            None if is_compound => parts
                .iter()
                .map(|part| self.take(part.kind, false)?.ok_or_else(|| self.misfit(whole)))
                .collect::<Result<Vec<_>>>()?,
            None => return Err(self.misfit(whole)),
        };
        let by_part = (0..).zip(values).map(|(part, value)| AliasArgument {
            operand,
            part: Some(part),
            value,
        });
        self.bound.extend(by_part);
        Ok(())
    }

    fn misfit(&self, whole: &DeclaredOperand) -> Diagnostic {
        let kind = &self.target.operand_kinds[whole.kind].name;
        let operand = format!("`{kind}:${}`", whole.name);
        self.alias.error(match self.given.front() {
            Some(argument) => format!("`{}` does not fit {operand}", argument.value),
            None => format!("the alias gives nothing for {operand}"),
        })
    }

    /// Takes the next argument if it fits an operand of this kind.
    fn take(&mut self, kind: OperandKindId, is_compound: bool) -> Result<Option<AliasValue>> {
        let Some(&argument) = self.given.front() else {
            return Ok(None);
        };
        let expected = self.def_of(kind);
        let value = match argument.value.get::<Record<'r>>() {
            Some(def) => self.fit_def(def, argument.name, expected)?,
            None if is_compound || !expected.is_a("Operand") => None,
            None => {
                let syntax = OperandSyntax::read(expected)?;
                let fits =
                    |&number: &i64| syntax.as_ref().is_none_or(|syntax| syntax.allows(number));
                argument.value.get().filter(fits).map(AliasValue::Immediate)
            }
        };
        if value.is_some() {
            self.given.pop_front();
        }
        Ok(value)
    }

    fn fit_def(
        &self,
        def: Record<'r>,
        name: Option<&str>,
        expected: Record<'r>,
    ) -> Result<Option<AliasValue>> {
        if def.name() == "zero_reg" {
            return Ok(Some(AliasValue::Register(None)));
        }
        if let Some(register) = self.target.register_file.register_of(def.id()) {
            let fits = self.admits(expected, register)?;
            return Ok(fits.then_some(AliasValue::Register(Some(register))));
        }
        let fits = def == expected || self.is_narrower(def, expected)?;
        Ok(fits
            .then(|| AliasValue::Operand { name: name.unwrap_or("").to_owned(), kind: def.id() }))
    }

    fn admits(&self, mut kind: Record<'r>, register: RegisterId) -> Result<bool> {
        if kind.is_a("OptionalDefOperand") {
            let parts: Dag<'r> = kind.get("MIOperandInfo")?;
            kind = parts.args().find_map(|part| part.value.get()).unwrap_or(kind);
        }
        let classes = &self.target.register_file.classes;
        let has_it = |class: RegisterClassId| classes[class].members.contains(&register);
        Ok(self.classes_of(kind)?.into_iter().any(has_it))
    }

    /// Whether whatever `given` allows can stand where `expected` is declared.
    fn is_narrower(&self, given: Record<'r>, expected: Record<'r>) -> Result<bool> {
        if given.is_a("Operand") && expected.is_a("Operand") {
            let value_type = |kind: Record<'r>| kind.optional::<Value<'r>>("Type");
            return Ok(value_type(given)? == value_type(expected)?);
        }
        let members = |kind| -> Result<FxHashSet<RegisterId>> {
            let classes = self.classes_of(kind)?.into_iter();
            let members = classes.flat_map(|id| &self.target.register_file.classes[id].members);
            Ok(members.copied().collect())
        };
        let given = members(given)?;
        Ok(!given.is_empty() && given.is_subset(&members(expected)?))
    }

    /// The classes that a kind of operand allows, in any hardware mode.
    fn classes_of(&self, kind: Record<'r>) -> Result<Vec<RegisterClassId>> {
        let Target { register_file, subtargets, .. } = self.target;
        let registers = RegisterConstraint::read(kind, register_file, subtargets)?;
        Ok(registers.map(|registers| registers.classes()).unwrap_or_default())
    }

    fn def_of(&self, kind: OperandKindId) -> Record<'r> {
        self.records.record(self.target.operand_kinds[kind].record)
    }
}
