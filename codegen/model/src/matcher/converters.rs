//! The distinct converters, and LLVM's names for them.

use index_vec::IndexVec;

use super::classes::{ClassRef, Classes, Wanted, identifier};
use super::form::{Form, Step};
use super::{ConvertStep, Converter};
use crate::sets::Set;
use crate::{ConverterId, Fixed, Hook, RegisterFile};

#[derive(PartialEq, Eq, Hash)]
struct Recipe<'r> {
    /// The `AsmMatchConverter` that LLVM names it after.
    method: Option<&'r str>,
    /// The hook that takes the place of the steps.
    hook: Option<Hook>,
    /// Each step with the class that renders it, unless it is a plain register or renders nothing.
    steps: Vec<(Step, Option<ClassRef>)>,
    equal: Vec<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Converters<'r> {
    recipes: Set<Recipe<'r>>,
}

impl<'r> Converters<'r> {
    pub(super) fn hooked(&mut self, method: &'r str) -> ConverterId {
        self.add(Recipe {
            method: Some(method),
            hook: Some(method.into()),
            steps: Vec::new(),
            equal: Vec::new(),
        })
    }

    /// `method` is an `AsmMatchConverter` that is known to do no more than the form's own steps.
    pub(super) fn for_form(
        &mut self,
        form: &Form<'_>,
        wanted: &Wanted<'_>,
        method: Option<&'r str>,
    ) -> ConverterId {
        let renderer = |step: &Step| match *step {
            Step::Render { slot, .. } => {
                Some(form.slots[slot].class).filter(|&class| !wanted.is_plain_register(class))
            }
            _ => None,
        };
        let steps = form.steps.iter().map(|step| (step.clone(), renderer(step))).collect();
        self.add(Recipe { method, hook: None, steps, equal: form.equal.clone() })
    }

    fn add(&mut self, recipe: Recipe<'r>) -> ConverterId {
        ConverterId::new(self.recipes.insert_full(recipe).0)
    }

    pub(super) fn settle(self, namer: &Namer<'_>) -> IndexVec<ConverterId, Converter> {
        let settle = |recipe: Recipe| {
            let name = recipe.method.map_or_else(
                || namer.name(&recipe.steps),
                |method| format!("ConvertCustom_{method}"),
            );
            let equal = recipe.equal.into_iter().map(|(a, b)| ConvertStep::RequireEqual(a, b));
            let fills = recipe.steps.into_iter().filter_map(|(step, _)| fill(step));
            Converter {
                name,
                steps: equal.chain(fills).chain(recipe.hook.map(ConvertStep::Hook)).collect(),
            }
        };
        self.recipes.into_iter().map(settle).collect()
    }
}

fn fill(step: Step) -> Option<ConvertStep> {
    Some(match step {
        Step::Render { slot, width } => ConvertStep::Element { element: slot, width },
        Step::TieToPart { slot, .. } => ConvertStep::Element { element: slot, width: 1 },
        Step::Tie { repeat, .. } => ConvertStep::Repeat(repeat?),
        Step::Omitted { value: Some(value), .. } | Step::Fixed(value) => ConvertStep::Fixed(value),
        Step::Omitted { value: None, .. } => ConvertStep::Unwritten,
    })
}

/// Names converters as LLVM does, once the classes are settled.
pub(super) struct Namer<'a> {
    pub(super) classes: &'a Classes,
    pub(super) register_file: &'a RegisterFile,
    pub(super) has_mnemonic_first: bool,
}

impl Namer<'_> {
    fn name(&self, steps: &[(Step, Option<ClassRef>)]) -> String {
        if steps.is_empty() {
            return "Convert_NoOperands".to_owned();
        }
        let names = steps.iter().filter_map(|(step, class)| self.step_name(step, *class));
        format!("Convert__{}", Vec::from_iter(names).join("__"))
    }

    fn step_name(&self, step: &Step, class: Option<ClassRef>) -> Option<String> {
        let tie = |operand: usize, (a, b): (usize, usize)| {
            let mnemonic = usize::from(self.has_mnemonic_first);
            format!("Tie{operand}_{}_{}", a + mnemonic, b + mnemonic)
        };
        Some(match *step {
            Step::Render { slot, width } => {
                let class = class.map(|class| &self.classes.all[self.classes.ids[class]]);
                format!("{}{width}_{slot}", class.map_or("Reg", |class| &class.name))
            }
            Step::Tie { repeat, label } => tie(repeat.unwrap_or(u8::MAX.into()), label),
            Step::TieToPart { result, label, .. } => tie(result, label),
            Step::Omitted { is_first, .. } => is_first.then(|| identifier("imm_0"))?,
            Step::Fixed(Fixed::Immediate(value)) => identifier(&format!("imm_{value}")),
            Step::Fixed(Fixed::Register(None)) => "reg0".to_owned(),
            Step::Fixed(Fixed::Register(Some(id))) => {
                format!("reg{}", self.register_file.registers[id].name)
            }
            Step::Fixed(Fixed::RegisterByMode(ref name, _)) => format!("reg{name}"),
        })
    }
}
