//! Hook traits: a method for each piece of hand-written code that the definitions name.
//!
//! They are written as text, since a target may name tens of thousands.

use std::fmt::Write;

use super::{
    Context, docs,
    names::{Case, Scope},
};
use crate::pack::Hooks;

/// A hook trait, and the runtime's trait through which an engine calls it by number.
pub(super) struct HookTrait {
    /// What the definitions call such a hook, as in "The print method".
    role: &'static str,
    name: &'static str,
    doc: &'static str,
    /// The trait that it builds on, after a colon.
    bound: &'static str,
    /// The runtime's trait, and its method.
    glue: (&'static str, &'static str),
    /// A hook's parameters after `&self`: their names and types, with `$` for the target's marker.
    parameters: &'static [(&'static str, &'static str)],
    result: &'static str,
}

pub(super) const MATCHER: HookTrait = HookTrait {
    role: "The hook",
    name: "MatcherHooks",
    doc: "The hand-written parts of the matcher. Each tells whether the row still matches.",
    bound: "",
    glue: ("MatchWith", "match_hook"),
    parameters: &[("context", "&mut runtime::MatchContext<'_, $>")],
    result: "bool",
};

pub(super) const PRINTER: HookTrait = HookTrait {
    role: "The print method",
    name: "PrinterHooks",
    doc: "The hand-written parts of the printer. Each writes one operand to its context.",
    bound: "",
    glue: ("PrintWith", "print_hook"),
    parameters: &[("context", "&mut runtime::PrintContext<'_, $>")],
    result: "core::fmt::Result",
};

pub(super) const CHECKS: HookTrait = HookTrait {
    role: "The check",
    name: "InstructionChecks",
    doc: "The hand-written checks that both the encoder and the decoder make.",
    bound: "",
    glue: ("CheckWith", "check"),
    parameters: &[("instruction", "&super::Instruction"), ("subtarget", "&super::Subtarget")],
    result: "Result<(), runtime::Rejection>",
};

pub(super) const ENCODER: HookTrait = HookTrait {
    role: "The encoder method",
    name: "EncoderHooks",
    doc: "The hand-written parts of the encoder. Each gives bits, or says what would be right.",
    bound: ": InstructionChecks",
    glue: ("EncodeWith", "encode"),
    parameters: &[("context", "&runtime::EncodeContext<'_, $>")],
    result: "Result<u64, &'static str>",
};

pub(super) const DECODER: HookTrait = HookTrait {
    role: "The decoder method",
    name: "DecoderHooks",
    doc: "The hand-written parts of the decoder. Each pushes operands, or refuses the bits.",
    bound: ": super::InstructionChecks",
    glue: ("DecodeWith", "decode"),
    parameters: &[("context", "&mut runtime::DecodeContext<'_, $>")],
    result: "Result<(), runtime::DecodeError>",
};

pub(super) const EXPANDER: HookTrait = HookTrait {
    role: "The expander",
    name: "ExpansionHooks",
    doc: "The hand-written expansions. Each pushes a chain, or says what would be right.",
    bound: ": super::EncoderHooks",
    glue: ("ExpandWith", "expand"),
    parameters: &[("context", "&mut runtime::ExpandContext<'_, $>")],
    result: "Result<(), &'static str>",
};

impl HookTrait {
    /// The trait, and the glue that makes every implementation of it usable with the target. A
    /// trait without methods is implemented for every type, `()` included.
    pub(super) fn with(&self, cx: &Context, hooks: &Hooks) -> String {
        let &Self { role, name, doc, bound, glue: (glue, dispatch), parameters, result } = self;
        let marker = cx.marker().to_string();
        let arguments = Vec::from_iter(parameters.iter().map(|&(name, _)| name)).join(", ");
        let parameters =
            parameters.iter().map(|(name, ty)| format!("{name}: {}", ty.replace('$', &marker)));
        let parameters = Vec::from_iter(parameters).join(", ");

        // In order of name, so that a method's name does not depend on which instruction is first.
        let mut hooks = Vec::from_iter(hooks.names().enumerate());
        hooks.sort_by_key(|&(_, hook)| hook);
        let methods = Scope::default().names(hooks.iter().map(|&(_, hook)| hook), Case::Snake);
        let (mut signatures, mut arms) = (String::new(), String::new());
        for (&(number, hook), method) in hooks.iter().zip(methods) {
            // A string takes any text.
            _ = writeln!(signatures, "    /// {role} {}.", docs::code(hook));
            _ = writeln!(signatures, "    fn {method}(&self, {parameters}) -> {result};");
            _ = writeln!(
                arms,
                "            {number} => <H as {name}>::{method}(hooks, {arguments}),"
            );
        }
        let blanket = if hooks.is_empty() {
            format!("impl<H{bound}> {name} for H {{}}\n\n")
        } else {
            String::new()
        };
        format!(
            "\
/// {doc}
#[allow(clippy::wrong_self_convention)]
pub trait {name}{bound} {{
{signatures}}}

{blanket}#[allow(unused_variables, clippy::match_single_binding)]
impl<H: {name}> runtime::{glue}<H> for {marker} {{
    #[inline]
    fn {dispatch}(hooks: &H, hook: u16, {parameters}) -> {result} {{
        match hook {{
{arms}            _ => unreachable!(\"the tables name no other hook\"),
        }}
    }}
}}
"
        )
    }
}
