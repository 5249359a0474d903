//! The builder's types of registers, by which one of the wrong class does not compile.
//!
//! Each class that an operand has is a type. A register's constant has the type of its narrowest
//! class, or of the intersection of its classes. A type converts into each class that contains it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use rustc_hash::FxHashMap;
use tdgen_target::{Model, RegisterClassId, RegisterId};

use super::docs;
use super::names::{Case, Scope};

type Classes = BTreeSet<RegisterClassId>;

pub(super) struct RegisterTypes<'a> {
    model: &'a Model,
    names: BTreeMap<RegisterClassId, String>,
    /// The classes that each register is in.
    memberships: BTreeMap<RegisterId, Classes>,
}

impl<'a> RegisterTypes<'a> {
    pub(super) fn new(model: &'a Model, classes: Classes) -> Self {
        let (file, mut memberships) = (&model.register_file, BTreeMap::<_, Classes>::new());
        for &class in &classes {
            for &member in &file.classes[class].members {
                memberships.entry(member).or_default().insert(class);
            }
        }
        let names = Self::scope()
            .names(classes.iter().map(|&class| &*file.classes[class].name), Case::Same);
        let names = classes.into_iter().zip(names.iter().map(ToString::to_string)).collect();
        Self { model, names, memberships }
    }

    fn scope() -> Scope {
        Scope::reserving(&["From", "Into", "Option"])
    }

    pub(super) fn path_of(&self, class: RegisterClassId) -> String {
        format!("types::{}", self.names[&class])
    }

    /// The modules `types` and `typed_registers`.
    pub(super) fn modules(&self) -> [String; 2] {
        let (file, mut types) = (&self.model.register_file, String::new());
        // The type of the registers that are in just these classes.
        let mut type_of = FxHashMap::<Classes, String>::default();
        for (&class, name) in &self.names {
            let members =
                file.classes[class].members.iter().map(|member| self.memberships[member].clone());
            let wider = members.reduce(|all, next| &all & &next).unwrap_or_default();
            let doc = format!("A register of the class {}.", docs::code(&file.classes[class].name));
            self.write_type(name, &doc, wider.iter().filter(|&&other| other != class), &mut types);
            write_constructors(name, class, &mut types);
            type_of.entry(wider).or_insert_with(|| name.clone());
        }
        let mut type_names = Self::scope();
        type_names.names(self.names.values().map(String::as_str), Case::Same);
        let (mut constant_names, mut constants) = (Scope::default(), String::new());
        for (&id, classes) in &self.memberships {
            let ty = type_of.entry(classes.clone()).or_insert_with(|| {
                let name = type_names
                    .name(&format!("Like_{}", file.registers[id].name), Case::Same)
                    .to_string();
                self.write_type(
                    &name,
                    "A register that is in each class that this converts into.",
                    classes,
                    &mut types,
                );
                name
            });
            let register = &file.registers[id];
            let spellings = BTreeSet::from_iter(
                register.alt_names.iter().map(|alt| &alt.name).chain([&register.asm_name]),
            );
            for spelling in spellings.into_iter().filter(|spelling| !spelling.is_empty()) {
                // Registers of several widths may share a name.
                let name = if constant_names.has(spelling, Case::Same) {
                    &register.name
                } else {
                    spelling
                };
                let (name, doc) =
                    (constant_names.name(name, Case::Same), docs::code(&register.name));
                // A string takes any text.
                _ = writeln!(
                    constants,
                    "    /// {doc}\n    pub const {name}: super::types::{ty} = super::types::{ty}(super::super::Register::at({}));",
                    id.index()
                );
            }
        }
        [
            format!(
                "/// A type for each class of registers that an operand has.\n#[allow(non_camel_case_types)]\npub mod types {{{types}}}\n"
            ),
            format!(
                "/// The registers by their names in assembly, with the types that [`Code`] takes.\n#[allow(non_upper_case_globals)]\npub mod typed_registers {{\n{constants}}}\n"
            ),
        ]
    }

    fn write_type<'c>(
        &self,
        name: &str,
        doc: &str,
        wider: impl IntoIterator<Item = &'c RegisterClassId>,
        text: &mut String,
    ) {
        _ = writeln!(
            text,
            "\n    /// {doc}\n    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]"
        );
        _ = writeln!(text, "    pub struct {name}(pub(super) super::super::Register);");
        let argument =
            format!("tdgen_mc::Argument<super::{}>", super::names::marker(&self.model.name));
        let plain = [("super::super::Register", "register.0"), (&*argument, "register.0.into()")];
        let classes = wider.into_iter().map(|class| (&*self.names[class], "Self(register.0)"));
        for (to, body) in plain.into_iter().chain(classes) {
            _ = writeln!(
                text,
                "    impl From<{name}> for {to} {{ #[inline] fn from(register: {name}) -> Self {{ {body} }} }}"
            );
        }
    }
}

fn write_constructors(name: &str, class: RegisterClassId, text: &mut String) {
    let class = format!("super::super::RegisterClass::at({})", class.index());
    _ = writeln!(
        text,
        "    impl {name} {{
        /// `register`, if it is in the class.
        #[inline]
        pub fn new(register: super::super::Register) -> Option<Self> {{ {class}.contains(register).then_some(Self(register)) }}
        /// The members of the class, in its order.
        pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {{ {class}.members().map(Self) }}
    }}"
    );
}
