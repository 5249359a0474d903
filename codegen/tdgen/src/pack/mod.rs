//! Packs the model into the runtime's own tables, through pools that share what repeats.
//!
//! The engines run on these as they are, and the emitters write them out as Rust.

mod decoder;
mod encodings;
mod features;
mod hooks;
mod instructions;
mod matcher;
pub(crate) mod pool;
mod printer;
mod program;
mod registers;
mod storage;

use std::collections::BTreeSet;

use tdgen_records::Diagnostic;
use tdgen_runtime::Reach;
use tdgen_runtime::tables::{
    DecoderTable, FeatureTable, InstructionTable, Reference, RegisterTable,
};
use tdgen_target::{Description, Mistakes, Model};
use tdgen_threads::join;

use self::encodings::PackedEncodings;
pub(crate) use self::hooks::Hooks;
use self::matcher::PackedMatcher;
use self::printer::PackedPrinter;
use self::program::PackedProgram;
pub(crate) use self::storage::Storage;
use crate::Table;

/// How an operand of this description is written, as far as it refers to a place.
fn reference(description: &Description) -> Reference {
    match description.reach {
        Reach::Distance(distance) if distance.is_written_as_address => Reference::Address,
        Reach::Distance(_) => Reference::Distance,
        Reach::Number | Reach::Address | Reach::Unknown => Reference::None,
    }
}

/// A target's tables. Those that it lacks are empty.
#[derive(Debug, Default)]
pub(crate) struct Tables {
    pub(crate) name: String,
    pub(crate) features: FeatureTable,
    pub(crate) registers: RegisterTable,
    pub(crate) instructions: InstructionTable,
    pub(crate) matcher: PackedMatcher,
    pub(crate) printer: PackedPrinter,
    pub(crate) encodings: PackedEncodings,
    pub(crate) decoder: DecoderTable,
    pub(crate) program: PackedProgram,
}

impl Tables {
    /// Packs the `wanted` tables, and the engines' for every part that `model` has. They point into
    /// `storage`.
    pub(crate) fn pack(
        model: &Model,
        wanted: &BTreeSet<Table>,
        storage: &Storage,
    ) -> Result<&'static Self, Mistakes> {
        let Model { target, encodings, .. } = model;
        let if_wanted = |table| wanted.contains(&table).then_some(());
        let (matcher, others) = join(
            || or_empty(model.matcher.as_ref().ok(), |rows| matcher::pack(model, rows, storage)),
            || {
                Ok::<_, Diagnostic>(Self {
                    name: target.name.clone(),
                    features: features::pack(&target.subtargets, storage)?,
                    registers: or_empty(if_wanted(Table::Registers), |()| {
                        registers::pack(target, storage)
                    })?,
                    instructions: or_empty(if_wanted(Table::Instructions), |()| {
                        instructions::pack(model, storage)
                    })?,
                    matcher: PackedMatcher::default(),
                    printer: or_empty(model.printing.as_ref().ok(), |printing| {
                        printer::pack(model, printing, storage)
                    })?,
                    encodings: or_empty(encodings.as_ref().ok(), |all| {
                        encodings::pack(model, all, storage)
                    })?,
                    decoder: or_empty(
                        encodings.as_ref().ok().zip(model.decoding.as_ref().ok()),
                        |(all, decoding)| decoder::pack(model, all, decoding, storage),
                    )?,
                    program: or_empty(model.program.as_ref().ok(), |one| {
                        program::pack(model, one, storage)
                    })?,
                })
            },
        );
        let tables = others.and_then(|others| Ok(Self { matcher: matcher?, ..others }));
        Ok(&storage.slice([tables.map_err(pool::at(target.span))?])[0])
    }
}

fn or_empty<P, T: Default>(
    part: Option<P>,
    pack: impl FnOnce(P) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    part.map_or_else(|| Ok(T::default()), pack)
}
