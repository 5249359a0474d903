//! The names that the options take. They come from the generated tables.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use heck::ToKebabCase;
use tdgen_amdgpu::{
    Processor,
    searchable::{AtomicOp, AtomicSpace, AtomicTy, Dimension},
};

/// An operation, as the command line names it.
#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub(crate) operation: AtomicOp,
    /// The sign that the name gives the type, as in `umax`.
    pub(crate) sign: Option<Sign>,
}

#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

/// What mnemonics and LLVM's IR call the operations.
const OTHER_NAMES: [(&str, AtomicOp, Option<Sign>); 8] = [
    ("smin", AtomicOp::Min, Some(Sign::Signed)),
    ("smax", AtomicOp::Max, Some(Sign::Signed)),
    ("umin", AtomicOp::Min, Some(Sign::Unsigned)),
    ("umax", AtomicOp::Max, Some(Sign::Unsigned)),
    ("xchg", AtomicOp::Swap, None),
    ("cmpswap", AtomicOp::CompareSwap, None),
    ("cmpxchg", AtomicOp::CompareSwap, None),
    ("csub", AtomicOp::SubClamp, None),
];

pub(crate) fn operations() -> impl TypedValueParser<Value = Operation> {
    let own = AtomicOp::all().iter().map(|&one| (one.name().to_kebab_case(), one, None));
    let others = OTHER_NAMES.map(|(name, operation, sign)| (name.to_owned(), operation, sign));
    one_of(own.chain(others).map(|(name, operation, sign)| (name, Operation { operation, sign })))
}

pub(crate) fn types() -> impl TypedValueParser<Value = AtomicTy> {
    one_of(AtomicTy::all().iter().map(|&ty| (ty.name().to_lowercase(), ty)))
}

pub(crate) fn spaces() -> impl TypedValueParser<Value = AtomicSpace> {
    one_of(AtomicSpace::all().iter().map(|&space| (space.name().to_lowercase(), space)))
}

pub(crate) fn dimensions() -> impl TypedValueParser<Value = Dimension> {
    one_of(Dimension::all().map(|one| (one.name().to_lowercase().replace('_', "-"), one)))
}

pub(crate) fn processors() -> impl TypedValueParser<Value = Processor> {
    one_of(Processor::all().map(|processor| (processor.name().to_owned(), processor)))
}

/// Reads one of the names, in which a dash may also be an underscore or be left out.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl Iterator<Item = (String, T)>,
) -> impl TypedValueParser<Value = T> {
    let spell = |name: String| {
        let aliases = ["_", ""].map(|mark| &*name.replace('-', mark).leak());
        PossibleValue::new(&*name.leak()).aliases(aliases)
    };
    let choices = Vec::from_iter(choices.map(|(name, value)| (spell(name), value)));
    let names = PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone()));
    names.try_map(move |written| {
        let choice = choices.iter().find(|(name, _)| name.matches(&written, true));
        choice.map(|&(_, value)| value).ok_or("no such name")
    })
}
