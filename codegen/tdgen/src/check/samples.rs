//! Operands to try an instruction with.

use fastrand::Rng;
use tdgen_records::Diagnostic;
use tdgen_runtime::{self as runtime, Instruction, Operand};
use tdgen_target::{
    AliasTest, Encoding, Meaning, Model, Numbers, Opcode, PrintAlias, Profile, RegisterId, Values,
};

use super::plan::Value;
use crate::Loaded;

/// The values of each operand of one instruction on one processor.
pub(super) struct Samples<'a> {
    model: &'a Model,
    profile: &'a Profile,
    opcode: runtime::Opcode<Loaded>,
    domains: Vec<Domain<'a>>,
    random: Rng,
}

enum Domain<'a> {
    Tied(usize),
    /// Not all of them need exist on the processor.
    Registers(&'a [RegisterId]),
    /// Only multiples of `step` can be encoded.
    Numbers {
        numbers: Numbers,
        step: i64,
    },
}

impl<'a> Samples<'a> {
    /// `None` if only hooks know the values of some operand.
    pub(super) fn new(
        model: &'a Model,
        profile: &'a Profile,
        target: Loaded,
        opcode: Opcode,
        encoding: Option<&Encoding>,
    ) -> Result<Option<Self>, Diagnostic> {
        let (instruction, file) = (&model.instructions[opcode], &model.register_file);
        let mut domains = Vec::with_capacity(instruction.operands.flat.len());
        for (position, operand) in instruction.operands.flat.iter().enumerate() {
            let description = &model.descriptions[model.descriptions.of(operand.kind)];
            domains.push(match (operand.tied_to, &description.values) {
                (Some(first), _) => Domain::Tied(first),
                (_, Values::Registers(registers)) if !registers.classes().is_empty() => {
                    let members = registers
                        .class_in(profile.register_mode)
                        .map_or(&[][..], |class| &file.classes[class].members);
                    if !members
                        .iter()
                        .any(|&member| profile.meets(&file.registers[member].predicates))
                    {
                        let (name, place) = (&instruction.name, profile.place());
                        let message = format!(
                            "`{name}` cannot be written{place}, where no register can be its `${}`",
                            operand.name
                        );
                        return Err(Diagnostic::error(instruction.span, message)
                            .help("give it the predicates of those registers"));
                    }
                    Domain::Registers(members)
                }
                (_, Values::Numbers(numbers)) => {
                    let field = encoding.and_then(|encoding| {
                        encoding.fields.iter().find(|field| field.operand == position)
                    });
                    let shift = description.representation.shift;
                    match field.map(|field| (&field.meaning, field.bits.known())) {
                        Some((Meaning::Immediate(held), known)) => {
                            let step = 1 << (known.trailing_zeros() % u64::BITS + shift).min(62);
                            Domain::Numbers { numbers: numbers.within((held.min, held.max)), step }
                        }
                        _ => Domain::Numbers { numbers: numbers.clone(), step: 1 << shift.min(62) },
                    }
                }
                _ => return Ok(None),
            });
        }
        let random = Rng::with_seed(opcode.raw().into());
        Ok(runtime::Opcode::from_index_in(target, opcode.index()).map(|opcode| Self {
            model,
            profile,
            opcode,
            domains,
            random,
        }))
    }

    /// Each operand somewhere among its values, or now and then at its default.
    pub(super) fn random(&mut self) -> Vec<Value> {
        Vec::from_iter((0..self.domains.len()).map(|position| self.random_value(position)))
    }

    /// As far from the short forms as can be: the greatest numbers, in registers that differ.
    pub(super) fn typical(&mut self) -> Vec<Value> {
        let mut values = self.random();
        for (value, domain) in values.iter_mut().zip(&self.domains) {
            if let Domain::Numbers { numbers, step } = domain {
                *value = Value::Number(
                    numbers.bounds().map_or(0, |(_, max)| max - max.rem_euclid(*step)),
                );
            }
        }
        values
    }

    /// Every operand that has a default at that default, and the others as in `values`.
    pub(super) fn with_defaults(&self, values: &[Value]) -> Vec<Value> {
        let default = |domain: &Domain| match domain {
            Domain::Numbers { numbers, .. } => numbers.default.map(Value::Number),
            _ => None,
        };
        values
            .iter()
            .zip(&self.domains)
            .map(|(&value, domain)| default(domain).unwrap_or(value))
            .collect()
    }

    /// The values at which something is most likely to go wrong, each with its operand's position.
    pub(super) fn edges(&self) -> Vec<(usize, Value)> {
        let mut edges = Vec::new();
        for (position, domain) in self.domains.iter().enumerate() {
            let mut add = |value| {
                if !edges.contains(&(position, value)) {
                    edges.push((position, value));
                }
            };
            match domain {
                Domain::Tied(_) => {}
                Domain::Registers(members) => {
                    let mut present = members.iter().copied().filter(|&member| self.exists(member));
                    [present.next(), present.next_back()]
                        .into_iter()
                        .flatten()
                        .map(Value::Register)
                        .for_each(add);
                }
                Domain::Numbers { numbers, step } => {
                    let (min, max) = numbers.bounds().unwrap_or_default();
                    let all = [min, max - max.rem_euclid(*step), 0, *step, -step]
                        .into_iter()
                        .chain(numbers.default);
                    all.filter(|&number| numbers.contains(number))
                        .for_each(|number| add(Value::Number(number)));
                }
            }
        }
        edges
    }

    /// Random operands, changed so that `alias` may be printed.
    pub(super) fn for_alias(&mut self, alias: &PrintAlias) -> Vec<Value> {
        let mut values = self.random();
        for &(position, ref test) in &alias.tests {
            let value = match *test {
                AliasTest::Register(register) => register.map_or(Value::Unset, Value::Register),
                AliasTest::InClass(class) => {
                    self.random_member(&self.model.register_file.classes[class].members)
                }
                AliasTest::InRange(min, max) if matches!(values[position], Value::Number(number) if (min..=max).contains(&number)) =>
                {
                    continue;
                }
                AliasTest::InRange(min, max) => {
                    Value::Number([min, max, 0.clamp(min, max.max(min))][self.random.usize(..3)])
                }
                AliasTest::SameAs(other) => values[other],
            };
            values[position] = value;
        }
        values
    }

    pub(super) fn instruction(&self, values: &[Value]) -> Option<Instruction<Loaded>> {
        let operands = self.domains.iter().enumerate().map(|(position, domain)| {
            match values[if let Domain::Tied(first) = domain { *first } else { position }] {
                Value::Register(id) => {
                    runtime::Register::from_index_in(self.opcode.target(), id.index())
                        .map_or(Operand::Unset, Operand::Register)
                }
                Value::Number(number) => Operand::Immediate(number),
                Value::Unset => Operand::Unset,
            }
        });
        Instruction::from_operands(self.opcode, operands).ok()
    }

    fn random_value(&mut self, position: usize) -> Value {
        let (numbers, step) = match &self.domains[position] {
            Domain::Tied(_) => return Value::Unset,
            &Domain::Registers(members) => return self.random_member(members),
            Domain::Numbers { numbers, step } => (numbers, *step),
        };
        let (min, max) = numbers.bounds().unwrap_or_default();
        Value::Number(match (numbers.default, numbers.listed()) {
            (Some(default), _) if self.random.bool() => default,
            (_, Some(listed)) => self.random.choice(listed).copied().unwrap_or(0),
            _ => {
                // Small numbers are as likely as large ones, for the sake of short forms.
                let number = (self.random.i64(min..=max)
                    >> if self.random.bool() { self.random.u32(..64) } else { 0 })
                .clamp(min, max);
                (number - number.rem_euclid(step)).max(min)
            }
        })
    }

    fn random_member(&mut self, members: &[RegisterId]) -> Value {
        let (before, from) = members.split_at(self.random.usize(..members.len().max(1)));
        from.iter()
            .chain(before)
            .copied()
            .find(|&member| self.exists(member))
            .map_or(Value::Unset, Value::Register)
    }

    fn exists(&self, register: RegisterId) -> bool {
        self.profile.meets(&self.model.register_file.registers[register].predicates)
    }
}
