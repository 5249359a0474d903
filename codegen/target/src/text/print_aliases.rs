//! The aliases that the printer may choose, and what each asks of an instruction.

use std::cmp::Reverse;

use tdgen_records::{Record, RecordId, Records};

use super::{OperandSyntax, Template};
use crate::fields::{Fields, Result};
use crate::{
    AliasValue, InstAlias, Opcode, PredicateId, RegisterClassId, RegisterId, Target, select_variant,
};

/// An `InstAlias` as the printer uses it.
#[derive(Clone, Debug)]
pub struct PrintAlias {
    /// The instruction that it stands for.
    pub opcode: Opcode,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// Flat operands of the instruction, each with a test that it must pass.
    pub tests: Vec<(usize, AliasTest)>,
    /// What to print if they do.
    pub template: Template,
}

/// What an alias asks of one operand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AliasTest {
    /// It is this register, or no register.
    Register(Option<RegisterId>),
    /// It is a register of this class.
    InClass(RegisterClassId),
    /// It is a number from the first of these to the second.
    InRange(i64, i64),
    /// It equals this other flat operand.
    SameAs(usize),
}

impl PrintAlias {
    /// Those of `aliases` that a variant prints, by opcode and then from the highest priority.
    pub(super) fn select(
        records: &Records,
        target: &Target,
        aliases: &[InstAlias],
        variant: usize,
        variant_name: &str,
    ) -> Result<Vec<Self>> {
        let mut printed = Vec::from_iter(aliases.iter().filter(|alias| {
            alias.emit_priority > 0 && alias.variant_name.as_ref().is_none_or(|n| n == variant_name)
        }));
        printed.sort_by_key(|alias| (alias.opcode, Reverse(alias.emit_priority), alias.record));
        let read = |alias| Self::read(records, target, alias, variant).transpose();
        printed.into_iter().filter_map(read).collect()
    }

    /// `None` if only hand-written code could tell when the alias applies. A syntax that names an
    /// operand that the alias lacks is for the matcher to report.
    fn read(
        records: &Records,
        target: &Target,
        alias: &InstAlias,
        variant: usize,
    ) -> Result<Option<Self>> {
        let operands = &target.instructions[alias.opcode].operands;
        let (mut tests, mut named) = (Vec::new(), Vec::<(&str, usize, RecordId)>::new());
        for argument in &alias.arguments {
            let whole = &operands.declared[argument.operand];
            let flat = whole.flat.start + argument.part.unwrap_or(0);
            let own_kind = argument.part.map_or(whole.kind, |_| operands.flat[flat].kind);
            let test = match &argument.value {
                &AliasValue::Immediate(number) => AliasTest::InRange(number, number),
                &AliasValue::Register(register) => AliasTest::Register(register),
                AliasValue::Operand { name, kind } => {
                    let earlier = named.iter().find(|(other, ..)| other == name).copied();
                    named.push((name, flat, *kind));
                    match earlier {
                        Some((_, other, _)) => AliasTest::SameAs(other),
                        None if *kind == target.operand_kinds[own_kind].record => continue,
                        None => match membership(target, records.record(*kind))? {
                            Some(test) => test,
                            None => return Ok(None),
                        },
                    }
                }
            };
            tests.push((flat, test));
        }
        let template = Template::parse(&select_variant(&alias.asm_string, variant), |name| {
            let &(_, flat, kind) = named.iter().find(|(other, ..)| *other == name)?;
            Some(vec![(flat, kind)])
        });
        Ok(template.ok().map(|template| Self {
            opcode: alias.opcode,
            predicates: alias.predicates.clone(),
            tests,
            template,
        }))
    }
}

/// The test for being an operand of this kind, if the definitions declare one.
fn membership(target: &Target, kind: Record<'_>) -> Result<Option<AliasTest>> {
    let class = kind.optional::<Record<'_>>("RegClass")?.unwrap_or(kind);
    if let Some(class) = target.register_file.class_of(class.id()) {
        return Ok(Some(AliasTest::InClass(class)));
    }
    let numbers = OperandSyntax::read(kind)?.and_then(|syntax| syntax.numbers);
    Ok(numbers.map(|range| AliasTest::InRange(*range.start(), *range.end())))
}
