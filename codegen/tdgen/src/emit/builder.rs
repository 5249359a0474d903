//! The typed builder: a method of a JIT's code buffer for each instruction and alias.
//!
//! It is written as text, since a target may have tens of thousands.

use std::fmt::Write;

use tdgen_target::{
    Content, ConvertStep, Description, DescriptionId, Fixed, MatchRow, Matcher, RegisterConstraint,
    Values,
};

use super::names::{Case, Scope};
use super::register_types::RegisterTypes;
use super::{Context, Module, docs};

/// The methods of the buffer itself, which a generated one must not hide.
const BUFFER_METHODS: &[&str] =
    &["align", "bytes", "data", "emit", "finish", "here", "label", "new", "place"];

/// A parameter of a method.
struct Parameter {
    /// The flat operand that it fills.
    operand: usize,
    description: DescriptionId,
    /// What it is when it is left out, if it may be.
    default: Option<i64>,
}

struct Method<'a> {
    row: &'a MatchRow,
    /// In the order of the syntax.
    parameters: Vec<Parameter>,
}

pub(super) fn module(cx: &Context) -> Module {
    let Ok(matcher) = &cx.model.matcher else { return Module(String::new()) };
    let rows = matcher.variants.iter().take(1).flat_map(|variant| &variant.rows);
    let mut methods = Vec::from_iter(rows.filter_map(|row| Method::of(cx, matcher, row)));
    // Instructions choose their names first, and then the aliases that take the least.
    methods.sort_by_key(|one| (one.row.is_alias, one.parameters.len(), one.row.record));

    let parameters = methods.iter().flat_map(|method| &method.parameters);
    let classes = parameters.filter_map(|one| class_of(&cx.model.descriptions[one.description]));
    let types = RegisterTypes::new(cx.model, classes.collect());
    let (mut names, mut text) = (Scope::reserving(BUFFER_METHODS), String::new());
    for method in &methods {
        let name = method.name(cx, &mut names);
        let is_optional = |one: &Parameter| one.default.is_some();
        method.write(cx, matcher, &types, (&name, false), &mut text);
        if method.parameters.iter().any(is_optional) {
            let name = names.name(&format!("{name}_with"), Case::Snake).to_string();
            method.write(cx, matcher, &types, (&name, true), &mut text);
        }
    }
    let marker = cx.marker();
    let buffer = format!("tdgen_mc::CodeBuffer<{marker}, H>");
    let source = format!(
        "\
/// A [`CodeBuffer`](tdgen_mc::CodeBuffer) with a method for each instruction and alias.
pub struct Code<H: super::ExpansionHooks>({buffer});

impl<H: super::ExpansionHooks> core::ops::Deref for Code<H> {{
    type Target = {buffer};

    fn deref(&self) -> &Self::Target {{
        &self.0
    }}
}}

impl<H: super::ExpansionHooks> core::ops::DerefMut for Code<H> {{
    fn deref_mut(&mut self) -> &mut Self::Target {{
        &mut self.0
    }}
}}

#[allow(clippy::too_many_arguments, clippy::should_implement_trait, clippy::wrong_self_convention)]
impl<H: super::ExpansionHooks + Clone> Code<H> {{
    /// An empty buffer for `subtarget`. A target without hooks takes `()` for them.
    pub fn new(subtarget: impl Into<super::Subtarget>, hooks: H) -> Self {{
        Self(tdgen_mc::CodeBuffer::new(subtarget, hooks))
    }}

    /// The bytes of the code, which is to lie at `address`.
    ///
    /// # Errors
    /// With the first mistake that was made, or a label that is never placed or out of reach.
    pub fn finish(self, address: u64) -> Result<tdgen_mc::MachineCode, tdgen_mc::CodeError<{marker}>> {{
        self.0.finish(address)
    }}
{text}}}
"
    );
    Module(source).with_text(types.modules())
}

fn class_of(description: &Description) -> Option<tdgen_target::RegisterClassId> {
    match description.registers() {
        Some(&RegisterConstraint::Class(class)) if description.hooks.matcher.is_none() => {
            Some(class)
        }
        _ => None,
    }
}

impl<'a> Method<'a> {
    /// `None` if only a hook or the hardware mode can say what its operands are.
    fn of(cx: &Context, matcher: &Matcher, row: &'a MatchRow) -> Option<Self> {
        let (descriptions, mut parameters) = (&cx.model.descriptions, Vec::new());
        for (operand, step) in matcher.converters[row.converter].fills() {
            match *step {
                ConvertStep::Hook(_) | ConvertStep::Fixed(Fixed::RegisterByMode(..)) => {
                    return None;
                }
                ConvertStep::Element { element, width } => {
                    let Content::Operand(whole) = row.elements[element].content else {
                        return None;
                    };
                    let parts = match &descriptions[whole].values {
                        Values::Parts(parts) => parts.clone(),
                        _ => vec![whole],
                    };
                    if parts.len() != width {
                        return None;
                    }
                    parameters.extend((operand..).zip(parts).map(|(operand, description)| {
                        let own = &descriptions[description];
                        let default = own
                            .numbers()
                            .filter(|_| own.notation.is_optional)
                            .and_then(|all| all.default);
                        (element, Parameter { operand, description, default })
                    }));
                }
                _ => {}
            }
        }
        parameters.sort_by_key(|&(element, _)| element);
        Some(Self { row, parameters: parameters.into_iter().map(|(_, one)| one).collect() })
    }

    fn operand_name<'c>(&self, cx: &Context<'c>, operand: usize) -> &'c str {
        &cx.model.instructions[self.row.opcode].operands.flat[operand].name
    }

    /// An instruction has its def's name. An alias has its mnemonic, and if that is taken, the names
    /// of its operands too.
    fn name(&self, cx: &Context, names: &mut Scope) -> String {
        let own = if self.row.is_alias {
            &self.row.mnemonic
        } else {
            &cx.model.instructions[self.row.opcode].name
        };
        let mut words = vec![own.to_lowercase()];
        if names.has(&words[0], Case::Snake) {
            words.extend(
                self.parameters.iter().map(|one| self.operand_name(cx, one.operand).to_owned()),
            );
        }
        names.name(&words.join("_"), Case::Snake).to_string()
    }

    fn write(
        &self,
        cx: &Context,
        matcher: &Matcher,
        types: &RegisterTypes,
        (name, takes_optional): (&str, bool),
        text: &mut String,
    ) {
        let instruction = &cx.model.instructions[self.row.opcode];
        let mut arguments = vec![String::new(); instruction.operands.flat.len()];
        let (mut names, mut signature, mut body) = (Scope::default(), String::new(), String::new());
        for parameter in &self.parameters {
            if let (Some(default), false) = (parameter.default, takes_optional) {
                arguments[parameter.operand] = format!("({default}_i64).into()");
                continue;
            }
            let name = names.name(self.operand_name(cx, parameter.operand), Case::Snake);
            let description = &cx.model.descriptions[parameter.description];
            let ty = match (class_of(description), &description.values) {
                (Some(class), _) => types.path_of(class),
                _ if description.hooks.matcher.is_some() => {
                    format!("tdgen_mc::Argument<{}>", cx.marker())
                }
                (_, Values::Numbers(_)) => "tdgen_mc::Immediate".to_owned(),
                _ => "super::Register".to_owned(),
            };
            // A string takes any text.
            _ = write!(signature, ", {name}: impl Into<{ty}>");
            _ = writeln!(body, "        let {name}: {ty} = {name}.into();");
            arguments[parameter.operand] = format!("{name}.into()");
        }
        for (operand, step) in matcher.converters[self.row.converter].fills() {
            let argument = match *step {
                ConvertStep::Repeat(earlier) => arguments[earlier].clone(),
                ConvertStep::Unwritten => "0_i64.into()".to_owned(),
                ConvertStep::Fixed(Fixed::Immediate(number)) => format!("({number}_i64).into()"),
                ConvertStep::Fixed(Fixed::Register(Some(id))) => {
                    format!("super::Register::at({}).into()", id.index())
                }
                ConvertStep::Fixed(_) => "super::Operand::Unset.into()".to_owned(),
                _ => continue,
            };
            arguments[operand] = argument;
        }
        let (opcode, arguments) = (self.row.opcode.index(), arguments.join(", "));
        _ = write!(
            text,
            "
    /// {}, as in {}.
    #[inline]
    #[track_caller]
    #[allow(clippy::useless_conversion)]
    pub fn {name}(&mut self{signature}) {{
{body}        self.0.emit(super::Opcode::at({opcode}), &[{arguments}]);
    }}
",
            docs::code(&instruction.name),
            docs::code(&self.syntax(cx, matcher)),
        );
    }

    /// How it is written, with the kind of each operand in its place.
    fn syntax(&self, cx: &Context, matcher: &Matcher) -> String {
        let mnemonic = if matcher.has_mnemonic_first { &*self.row.mnemonic } else { "" };
        let elements = self.row.elements.iter().flat_map(|element| {
            let content = match element.content {
                Content::Literal(text) => &matcher.texts[text],
                Content::Operand(description) => &cx.model.descriptions[description].name,
            };
            [&*matcher.texts[element.gap], content]
        });
        [mnemonic].into_iter().chain(elements).chain([&*matcher.texts[self.row.closing]]).collect()
    }
}
