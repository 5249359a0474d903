//! `riscv-mc`, with the two directives that read the name of an architecture.

extern crate std;

use std::{format, vec};

use tdgen_mc::{Directive, DirectiveContext, Handling, Layout, Mistake, Program};

use crate::{Feature, Hooks, Riscv, Subtarget, features::*, processors};

type Context<'c, 'a, 's> = DirectiveContext<'c, 'a, 's, Riscv, Hooks>;

const EXTENSIONS: [Feature; 5] = [FeatureM, FeatureA, FeatureF, FeatureD, FeatureC];

/// The tag of the attribute that names the architecture.
const ARCHITECTURE_TAGS: [&str; 2] = ["5", "arch"];

/// The assembler and disassembler.
pub fn program() -> Program<Riscv, Hooks> {
    Program {
        name: "riscv-mc",
        about: "Assembles and disassembles RISC-V programs",
        architectures: &["riscv64"],
        default_processor: Some(processors::rv64ima),
        layout: Layout::Compact,
        directives: vec![
            Directive { name: ".attribute", run: attribute },
            Directive { name: ".option", run: option },
        ],
        ..Program::new(Riscv, Hooks)
    }
}

/// `.attribute arch, "rv64imac"` also chooses the extensions.
fn attribute(context: &mut Context) -> Result<Handling, Mistake> {
    if context.word().is_some_and(|tag| ARCHITECTURE_TAGS.contains(&tag)) {
        context.expect(',')?;
        let name = context.string()?;
        context.set_subtarget(architecture(context, context.subtarget(), &name)?)?;
    }
    Ok(Handling::PassOn)
}

/// `.option arch, +c, -m` or `.option arch, rv64gc`.
fn option(context: &mut Context) -> Result<Handling, Mistake> {
    if context.word() != Some("arch") {
        return Ok(Handling::PassOn);
    }
    let mut subtarget = context.subtarget();
    while context.eat(',') {
        let change = context.word().unwrap_or_default();
        subtarget = match change.split_at_checked(1) {
            Some(("+", name)) => features(name).fold(subtarget, Subtarget::with),
            Some(("-", name)) => features(name).fold(subtarget, Subtarget::without),
            _ => architecture(context, subtarget, change)?,
        };
    }
    context.set_subtarget(subtarget).map(|()| Handling::Done)
}

/// `subtarget` with just the extensions that `name` has.
fn architecture(context: &Context, subtarget: Subtarget, name: &str) -> Result<Subtarget, Mistake> {
    let extensions = name.strip_prefix("rv64").filter(|rest| rest.starts_with(['i', 'g']));
    let extensions = extensions
        .ok_or_else(|| context.mistake(format!("`{name}` does not start with rv64i or rv64g")))?;
    let base = EXTENSIONS.into_iter().fold(subtarget, Subtarget::without);
    Ok(extensions.split('_').flat_map(features).fold(base, Subtarget::with))
}

/// The features of some extensions of one letter, or of one with a longer name. Either may have a
/// version. One that is not defined here has no effect, and its instructions stay unknown.
fn features(name: &str) -> impl Iterator<Item = Feature> {
    let letters = match name.split(|c: char| c.is_ascii_digit()).next().unwrap_or(name) {
        "zca" => "c",
        "zmmul" => "m",
        "zaamo" | "zalrsc" => "a",
        _ => name.split(['z', 's', 'x']).next().unwrap_or_default(),
    };
    let has = move |feature: &Feature| {
        letters.contains(feature.key()) || letters.contains('g') && *feature != FeatureC
    };
    EXTENSIONS.into_iter().filter(has)
}
