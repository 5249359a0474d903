//! Dags that give an instruction with an argument for each operand.

use tdgen_records::{Dag, DagArg, Record};

use super::{Source, Step};
use crate::description::DescriptionReader;
use crate::fields::Result;
use crate::ids::ByRecord;
use crate::{
    AliasTest, DescriptionId, ModifierId, Opcode, RegisterConstraint, RegisterId, Target, Values,
};

pub(super) struct Reader<'a, 'd, 'r> {
    pub(super) target: &'a Target,
    pub(super) descriptions: &'a mut DescriptionReader<'d, 'r>,
    pub(super) modifier_ids: &'a ByRecord<ModifierId>,
}

pub(super) struct Pattern<'r> {
    /// The def that has it.
    def: Record<'r>,
    pub(super) opcode: Opcode,
    /// One for each flat operand.
    arguments: Vec<Argument<'r>>,
}

#[derive(Clone, Copy)]
enum Argument<'r> {
    Named {
        name: &'r str,
        kind: Option<DescriptionId>,
        modifier: Option<ModifierId>,
    },
    Register(Option<RegisterId>),
    Number(i64),
    /// `?`, which is anything.
    Any,
}

pub(super) type Tests = Vec<(usize, AliasTest)>;

impl<'r> Reader<'_, '_, 'r> {
    /// `None` if its instruction has been narrowed away.
    pub(super) fn pattern(&mut self, def: Record<'r>, dag: Dag<'r>) -> Result<Option<Pattern<'r>>> {
        let instruction = dag.operator().get::<Record>().filter(|one| one.is_a("Instruction"));
        let instruction =
            instruction.ok_or_else(|| def.error("a pattern must start with an instruction"))?;
        let Some(opcode) = self.target.opcode_of(instruction.id()) else { return Ok(None) };
        let operands = &self.target.instructions[opcode].operands;
        let given = dag.args().map(|argument| self.argument(def, argument));
        let mut arguments = given.collect::<Result<Vec<_>>>()?;
        let ties =
            operands.flat.iter().enumerate().filter_map(|(at, one)| Some((at, one.tied_to?)));
        if arguments.len() + ties.clone().count() == operands.flat.len() {
            for (at, first) in ties {
                arguments.insert(at, arguments[first]);
            }
        }
        if arguments.len() != operands.flat.len() {
            let message = format!("`{}` has {} operands", instruction.name(), operands.flat.len());
            return Err(def.error(message).help(operands.names_hint()));
        }
        let pattern = Pattern { def, opcode, arguments };
        self.check_fixed(&pattern)?;
        Ok(Some(pattern))
    }

    fn argument(
        &mut self,
        def: Record<'r>,
        DagArg { name, value, .. }: DagArg<'r>,
    ) -> Result<Argument<'r>> {
        let unfit = || def.error(format!("`{value}` cannot stand in a pattern"));
        if let Some(applied) = value.get::<Dag>() {
            let modifier =
                applied.operator().get::<Record>().and_then(|one| self.modifier_ids.get(&one.id()));
            let name =
                applied.args().next().filter(|_| applied.len() == 1).and_then(|only| only.name);
            let (&modifier, name) = modifier.zip(name).ok_or_else(unfit)?;
            return Ok(Argument::Named { name, kind: None, modifier: Some(modifier) });
        }
        let record = value.get::<Record>();
        let register = record.and_then(|record| self.target.register_file.register_of(record.id()));
        Ok(match (value.get::<i64>(), record, name) {
            (Some(number), ..) => Argument::Number(number),
            _ if register.is_some() || record.is_some_and(|one| one.name() == "zero_reg") => {
                Argument::Register(register)
            }
            (_, kind, Some(name)) => {
                let kind = kind.map(|kind| self.descriptions.describe(kind)).transpose()?;
                Argument::Named { name, kind, modifier: None }
            }
            _ if matches!(value.kind(), tdgen_records::ValueKind::Unset) => Argument::Any,
            _ => return Err(unfit()),
        })
    }

    fn own_kind(&self, pattern: &Pattern, operand: usize) -> DescriptionId {
        let kind = self.target.instructions[pattern.opcode].operands.flat[operand].kind;
        self.descriptions.descriptions().of(kind)
    }

    fn check_fixed(&self, pattern: &Pattern) -> Result<()> {
        let instruction = &self.target.instructions[pattern.opcode];
        for (operand, argument) in pattern.arguments.iter().enumerate() {
            let values = &self.descriptions.descriptions()[self.own_kind(pattern, operand)].values;
            let is_member = |registers: &RegisterConstraint, register| {
                let classes = &self.target.register_file.classes;
                registers
                    .classes()
                    .into_iter()
                    .any(|class| classes[class].members.contains(&register))
            };
            let fits = match (argument, values) {
                (&Argument::Number(number), Values::Numbers(numbers)) => numbers.contains(number),
                (&Argument::Register(Some(register)), Values::Registers(all)) => {
                    is_member(all, register)
                }
                (Argument::Number(_), Values::Registers(_)) => false,
                (Argument::Register(Some(_)), Values::Numbers(_)) => false,
                _ => true,
            };
            if !fits {
                let (operand, name) = (&instruction.operands.flat[operand].name, &instruction.name);
                return Err(pattern.def.error(format!(
                    "the pattern gives `${operand}` of `{name}` a value that it cannot have"
                )));
            }
        }
        Ok(())
    }

    /// What an instruction must pass to be `matched`, and to have the operands that `chain` asks for.
    /// `None` if only hand-written code could tell.
    pub(super) fn tests(&self, matched: &Pattern, chain: &[&Pattern]) -> Option<Tests> {
        let mut tests = Vec::new();
        for (operand, &argument) in matched.arguments.iter().enumerate() {
            tests.extend(match argument {
                Argument::Number(number) => Some((operand, AliasTest::InRange(number, number))),
                Argument::Register(register) => Some((operand, AliasTest::Register(register))),
                Argument::Named { name, .. } => {
                    let first = matched.position(name).filter(|&first| first != operand);
                    first.map(|first| (operand, AliasTest::SameAs(first)))
                }
                Argument::Any => None,
            });
        }
        for pattern in chain.iter().chain([&matched]) {
            for (place, &argument) in pattern.arguments.iter().enumerate() {
                let Argument::Named { name, kind: Some(kind), .. } = argument else { continue };
                let operand = matched.position(name)?;
                let (test, is_exact) = self.test(kind);
                // The encoder checks an operand's own kind in full.
                let is_checked = |one: &&Pattern| {
                    one.position(name).is_some_and(|at| self.own_kind(one, at) == kind)
                };
                if !is_exact
                    && self.own_kind(pattern, place) != kind
                    && !chain.iter().chain([&matched]).any(is_checked)
                {
                    return None;
                }
                let test = test
                    .filter(|_| kind != self.own_kind(matched, operand))
                    .map(|test| (operand, test));
                tests.extend(test.filter(|test| !tests.contains(test)));
            }
        }
        Some(tests)
    }

    /// `pattern`, with each operand's own kind where it names none. Its tests then spare the encoder
    /// most of the instructions that it would refuse.
    pub(super) fn with_own_kinds(&self, mut pattern: Pattern<'r>) -> Pattern<'r> {
        for operand in 0..pattern.arguments.len() {
            let own = self.own_kind(&pattern, operand);
            if let Argument::Named { kind, modifier: None, .. } = &mut pattern.arguments[operand] {
                kind.get_or_insert(own);
            }
        }
        pattern
    }

    /// A test that the values of `kind` pass, and whether no others do.
    fn test(&self, kind: DescriptionId) -> (Option<AliasTest>, bool) {
        let description = &self.descriptions.descriptions()[kind];
        match &description.values {
            &Values::Registers(RegisterConstraint::Class(class)) => {
                (Some(AliasTest::InClass(class)), true)
            }
            Values::Numbers(numbers) => (
                numbers
                    .bounds()
                    .filter(|_| numbers.is_limited())
                    .map(|(min, max)| AliasTest::InRange(min, max)),
                numbers.choices.is_none() && description.hooks.matcher.is_none(),
            ),
            _ => (None, false),
        }
    }
}

impl Pattern<'_> {
    fn position(&self, wanted: &str) -> Option<usize> {
        self.arguments
            .iter()
            .position(|one| matches!(one, Argument::Named { name, .. } if *name == wanted))
    }

    /// It as a step in the chain of `matched`.
    pub(super) fn step(&self, matched: Option<&Pattern>) -> Result<Step> {
        let source = |argument: &Argument| match *argument {
            Argument::Named { name, modifier, .. } => {
                let operand = matched.and_then(|matched| matched.position(name));
                let operand = operand
                    .ok_or_else(|| self.def.error(format!("the other pattern has no `${name}`")))?;
                Ok(Source::Operand(operand, modifier))
            }
            Argument::Register(register) => Ok(Source::Register(register)),
            Argument::Number(number) => Ok(Source::Immediate(number)),
            Argument::Any => Err(self.def.error("an instruction that is made needs every operand")),
        };
        Ok(Step {
            opcode: self.opcode,
            sources: self.arguments.iter().map(source).collect::<Result<_>>()?,
        })
    }

    pub(super) fn has_modifier(&self) -> bool {
        self.arguments.iter().any(|one| matches!(one, Argument::Named { modifier: Some(_), .. }))
    }
}
