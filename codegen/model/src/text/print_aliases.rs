//! The aliases that the printer may choose, and what each asks of an instruction.

use std::cmp::Reverse;

use tdgen_records::{RecordId, Span};

use super::Template;
use crate::aliases::{AliasArgument, AliasValue};
use crate::model::Context;
use crate::{
    Fixed, HwModeId, InstAlias, ModeKind, ModeSet, Opcode, PredicateId, RegisterClassId,
    RegisterId, Values, select_variant,
};

/// An `InstAlias` as the printer uses it.
#[derive(Clone, Debug)]
pub struct PrintAlias {
    /// The def.
    pub record: RecordId,
    /// Where it is defined.
    pub span: Span,
    /// The instruction that it stands for.
    pub opcode: Opcode,
    /// What a subtarget must satisfy, sorted.
    pub predicates: Vec<PredicateId>,
    /// The modes that choose registers in which these are its tests.
    pub modes: ModeSet,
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
        cx: Context,
        aliases: &[InstAlias],
        variant: usize,
        variant_name: &str,
    ) -> Vec<Self> {
        let mut printed = Vec::from_iter(aliases.iter().filter(|alias| {
            alias.emit_priority > 0 && alias.variant_name.as_ref().is_none_or(|n| n == variant_name)
        }));
        printed.sort_by_key(|alias| (alias.opcode, Reverse(alias.emit_priority), alias.record));
        printed.into_iter().flat_map(|alias| Self::read(cx, alias, variant)).collect()
    }

    /// One for each set of modes that has tests of its own. A syntax that names an operand that the
    /// alias lacks is for the matcher to report.
    fn read(cx: Context, alias: &InstAlias, variant: usize) -> Vec<Self> {
        let template =
            Template::parse(&select_variant(&alias.asm_string, variant), cx.descriptions, |name| {
                let first = first_named(alias, name)?;
                Some((first.flat.start, first.named()?.1))
            });
        let Ok(template) = template else { return Vec::new() };
        let by_modes = ModeSet::group(cx.target.subtargets.modes(ModeKind::Registers), |mode| {
            tests(cx, alias, mode)
        });
        let InstAlias { record, span, opcode, ref predicates, .. } = *alias;
        let print_alias = |(modes, tests)| Self {
            record,
            span,
            opcode,
            predicates: predicates.clone(),
            modes,
            tests,
            template: template.clone(),
        };
        by_modes.into_iter().map(print_alias).collect()
    }
}

fn first_named<'a>(alias: &'a InstAlias, name: &str) -> Option<&'a AliasArgument> {
    alias.arguments.iter().find(|argument| argument.named().is_some_and(|(other, _)| other == name))
}

/// `None` if the alias never applies in `mode`, or only hand-written code could tell when it does.
fn tests(cx: Context, alias: &InstAlias, mode: HwModeId) -> Option<Vec<(usize, AliasTest)>> {
    let mut tests = Vec::new();
    for argument in &alias.arguments {
        let test = match &argument.value {
            &AliasValue::Fixed(Fixed::Immediate(number)) => AliasTest::InRange(number, number),
            &AliasValue::Fixed(Fixed::Register(register)) => AliasTest::Register(register),
            AliasValue::Fixed(Fixed::RegisterByMode(_, registers)) => {
                AliasTest::Register(Some(*registers.listed(mode)?))
            }
            AliasValue::Operand { name, description } => {
                let first = &first_named(alias, name)?.flat;
                if *first != argument.flat {
                    tests.extend(argument.flat.clone().zip(first.clone().map(AliasTest::SameAs)));
                    continue;
                }
                if *description == argument.own {
                    continue;
                }
                let description = &cx.descriptions[*description];
                let is_integer =
                    description.notation.is_declared && description.notation.takes_numbers;
                match &description.values {
                    Values::Registers(registers) => AliasTest::InClass(registers.class_in(mode)?),
                    Values::Numbers(numbers) if is_integer && numbers.choices.is_none() => {
                        AliasTest::InRange(numbers.min, numbers.max)
                    }
                    _ => return None,
                }
            }
        };
        tests.push((argument.flat.start, test));
    }
    Some(tests)
}
