//! From assembly to a listing, an object or a flat image.
//!
//! Most lines are one instruction that refers to nothing, so workers match those on their own. One
//! [`Unit`] then takes every line in order, and does all that depends on what came before.

mod arguments;
mod attributes;
mod conditions;
mod custom;
mod data;
mod directives;
mod elf;
mod finish;
mod frames;
mod includes;
mod instructions;
mod line_table;
mod macros;
mod memo;
mod names;
mod origins;
mod prepare;
mod sections;
mod splitter;
mod statements;
mod symbols;
mod transcript;

use std::sync::{Mutex, PoisonError};

use tdgen_runtime::{Assembler, Subtarget};

pub use self::arguments::Mistake;
pub use self::custom::{Directive, DirectiveContext, Handling};
use self::origins::{Context, Location, Origins};
use self::prepare::Preparer;
use self::statements::{File, Interruption};
use super::options::FileType;
use super::workers::{self, Halt, Queue};
use super::{
    Error, Isa, Options, UsageError, input::Input, listing::Listing, notes::Notes, output::Streams,
    selection::Selection,
};
use crate::code::{Assembly, Placement};

/// One source with all that it includes, as far as it has been read.
struct Unit<'a, 's, T: Isa<H>, H> {
    selection: &'a Selection<'a, T, H>,
    options: &'a Options,
    streams: &'a mut Streams<'s>,
    notes: Notes<'a, T, H>,
    placement: Placement,
    assembly: Assembly<T, H, Location>,
    /// For the subtarget that is in force.
    assembler: Assembler<T, H>,
    pushed_subtargets: Vec<Subtarget<T>>,
    splitter: splitter::Splitter,
    origins: Origins,
    /// What the lines that are being read are part of.
    context: Context,
    interruption: Option<Interruption>,
    names: names::Names,
    sections: sections::Sections,
    macros: macros::Macros,
    conditions: conditions::Conditions,
    frames: frames::Frames,
    line_table: line_table::LineTable,
    attributes: attributes::Attributes,
    /// Only a listing has one.
    transcript: Option<transcript::Transcript<'a, T, H>>,
}

pub(crate) fn run<'a, T: Isa<H>, H: Clone + Send + Sync>(
    selection: &'a Selection<'a, T, H>,
    options: &'a Options,
    mut input: Input,
    listing: &'a Listing<'a, T, H>,
    streams: &'a mut Streams,
) -> Result<(), Halt> {
    let listing = (options.filetype == FileType::Asm).then_some(listing);
    let mut unit = Unit::new(selection, options, input.name(), listing, streams)?;
    let mut file = File::new(selection.program.target);
    // Workers take the subtarget that was in force a moment ago, which seldom changes, and a preparer
    // that has been used with it.
    let shared = Mutex::new((selection.subtarget, Vec::<Box<Preparer<T, H>>>::new()));
    let shared = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let read = |mut queue: Queue<_>| {
        while let Some(block) = input.next_block()? {
            queue.send(block)?;
        }
        Ok(())
    };
    let work = |block| {
        let (subtarget, idle) = {
            let (subtarget, idle) = &mut *shared();
            (*subtarget, idle.pop().filter(|one| one.subtarget() == subtarget))
        };
        let mut preparer =
            idle.unwrap_or_else(|| Box::new(Preparer::new(selection, subtarget, listing)));
        preparer.prepare(block);
        preparer
    };
    let mut commit = |preparer: Box<Preparer<'a, T, H>>| {
        let outcome = unit.commit(&preparer, &mut file);
        shared().0 = *unit.subtarget();
        let outcome = unit.flush().and(outcome);
        shared().1.push(preparer);
        outcome
    };
    match workers::run(read, &work, &mut commit) {
        Err(Halt::Stopped) if matches!(unit.interruption, Some(Interruption::End)) => {}
        outcome => outcome?,
    }
    unit.end_file(&file);
    unit.finish()
}

impl<'a, 's, T: Isa<H>, H: Clone> Unit<'a, 's, T, H> {
    fn new(
        selection: &'a Selection<'a, T, H>,
        options: &'a Options,
        name: &str,
        listing: Option<&'a Listing<'a, T, H>>,
        streams: &'a mut Streams<'s>,
    ) -> Result<Self, Error> {
        let placement = match (options.filetype, selection.program.target.program_table().elf) {
            (FileType::Obj, None) => return Err(UsageError::NoObjects.into()),
            (FileType::Obj | FileType::Asm, Some(_)) => Placement::Relocatable,
            (FileType::Bin | FileType::Asm, _) => {
                Placement::Flat(options.base_address.cast_unsigned())
            }
        };
        let mut unit = Self {
            selection,
            options,
            streams,
            notes: Notes::new(selection),
            placement,
            assembly: Assembly::new(selection.subtarget, selection.program.hooks.clone()),
            assembler: selection.assembler(selection.subtarget),
            pushed_subtargets: Vec::new(),
            splitter: splitter::Splitter::new(selection.program.target),
            origins: Origins::new(name),
            context: Context::ROOT,
            interruption: None,
            names: names::Names::default(),
            sections: sections::Sections::new(),
            macros: macros::Macros::default(),
            conditions: conditions::Conditions::default(),
            frames: frames::Frames::default(),
            line_table: line_table::LineTable::default(),
            attributes: attributes::Attributes::default(),
            transcript: listing.map(transcript::Transcript::new),
        };
        for (name, number) in &options.defsym {
            // Nothing is a label yet, so any name can be set.
            _ = unit.set(name, (*number).into(), Location::START);
        }
        Ok(unit)
    }

    fn target(&self) -> T {
        self.selection.program.target
    }

    fn subtarget(&self) -> &Subtarget<T> {
        self.assembler.matcher().subtarget()
    }

    /// Passes on the errors so far, and as much of the listing as is final.
    fn flush(&mut self) -> Result<(), Halt> {
        self.streams.report(&self.origins.take_errors());
        match &mut self.transcript {
            Some(transcript) => self.streams.write(transcript.take_final().as_bytes()),
            None => Ok(()),
        }
    }
}
