//! The distinct converters, and LLVM's names for them.

use index_vec::IndexVec;

use super::classes::{ClassRef, Classes, Wanted, identifier};
use super::form::{Form, Step};
use super::{ConvertStep, Converter};
use crate::sets::Set;
use crate::{ConverterId, RegisterFile};

#[derive(PartialEq, Eq, Hash)]
enum Recipe<'r> {
    Custom(&'r str),
    /// Each step with the class that renders it, unless it is a plain register or renders nothing.
    Steps(Vec<(Step, Option<ClassRef>)>),
}

#[derive(Default)]
pub(super) struct Converters<'r> {
    recipes: Set<Recipe<'r>>,
}

impl<'r> Converters<'r> {
    pub(super) fn custom(&mut self, method: &'r str) -> ConverterId {
        self.add(Recipe::Custom(method))
    }

    pub(super) fn for_form(&mut self, form: &Form<'_>, wanted: &Wanted<'_>) -> ConverterId {
        let renderer = |step| match step {
            Step::Render { slot, .. } => Some(form.slots[slot].class),
            _ => None,
        };
        let steps = form
            .steps
            .iter()
            .map(|&step| (step, renderer(step).filter(|&class| !wanted.is_plain_register(class))));
        self.add(Recipe::Steps(steps.collect()))
    }

    fn add(&mut self, recipe: Recipe<'r>) -> ConverterId {
        ConverterId::new(self.recipes.insert_full(recipe).0)
    }

    pub(super) fn settle(self, speller: &Speller<'_>) -> IndexVec<ConverterId, Converter> {
        let settle = |recipe| match recipe {
            Recipe::Custom(method) => Converter {
                name: format!("ConvertCustom_{method}"),
                steps: vec![ConvertStep::Custom(method.to_owned())],
            },
            Recipe::Steps(steps) => Converter {
                name: speller.name(&steps),
                steps: steps.iter().flat_map(|&step| speller.steps(step)).collect(),
            },
        };
        self.recipes.into_iter().map(settle).collect()
    }
}

/// Puts steps in their final terms, once the classes are settled.
pub(super) struct Speller<'a> {
    pub(super) classes: &'a Classes,
    pub(super) register_file: &'a RegisterFile,
    pub(super) has_mnemonic_first: bool,
}

impl Speller<'_> {
    fn steps(&self, (step, class): (Step, Option<ClassRef>)) -> Vec<ConvertStep> {
        match step {
            Step::Render { slot: source, width } => vec![match class {
                Some(class) => {
                    ConvertStep::Render { source, class: self.classes.ids[class], width }
                }
                None => ConvertStep::Register { source },
            }],
            Step::Tie { repeat, slots, .. } => {
                let sources = (slots.0 != slots.1).then_some(slots);
                match repeat {
                    Some(operand) => vec![ConvertStep::Tied { operand, sources }],
                    None => Vec::from_iter(sources.map(|(a, b)| ConvertStep::RequireEqual(a, b))),
                }
            }
            Step::Zeros { width } => vec![ConvertStep::Immediate(0); width],
            Step::Immediate(value) => vec![ConvertStep::Immediate(value)],
            Step::Register(register) => vec![ConvertStep::FixedRegister(register)],
        }
    }

    fn name(&self, steps: &[(Step, Option<ClassRef>)]) -> String {
        if steps.is_empty() {
            return "Convert_NoOperands".to_owned();
        }
        let names = steps.iter().map(|&step| self.step_name(step));
        format!("Convert__{}", Vec::from_iter(names).join("__"))
    }

    fn step_name(&self, (step, class): (Step, Option<ClassRef>)) -> String {
        match step {
            Step::Render { slot, width } => {
                let class = class.map(|class| &self.classes.all[self.classes.ids[class]]);
                format!("{}{width}_{slot}", class.map_or("Reg", |class| &class.name))
            }
            Step::Tie { repeat, label, .. } => {
                let mnemonic = usize::from(self.has_mnemonic_first);
                let repeat = repeat.unwrap_or(u8::MAX.into());
                format!("Tie{repeat}_{}_{}", label.0 + mnemonic, label.1 + mnemonic)
            }
            Step::Zeros { .. } => identifier("imm_0"),
            Step::Immediate(value) => identifier(&format!("imm_{value}")),
            Step::Register(None) => "reg0".to_owned(),
            Step::Register(Some(id)) => format!("reg{}", self.register_file.registers[id].name),
        }
    }
}
