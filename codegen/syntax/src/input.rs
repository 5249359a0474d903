//! The way in: one thread reads and parses, while the caller's takes the statements. Without a
//! thread to spare, the caller's does both in turn.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

use tdgen_threads::{Workers, with_stack};

use crate::ast::Statement;
use crate::parse::{BatchParser, Chunk, Statements};
use crate::preprocess::{Files, Shelf, preprocess};
use crate::{Diagnostic, Options, Root, Sources};

/// While the receiver is busy, this many chunks are sent at once. Each sending may wake a thread.
const PARCEL_CHUNKS: usize = 16;

/// Enough for the deepest nesting in an unoptimised build. Only what is used is backed by memory.
const PARSER_STACK_BYTES: usize = 32 << 20;

/// A root file and all that it includes.
pub struct Input<'o> {
    files: Files<'o>,
}

impl<'o> Input<'o> {
    /// Reads nothing yet.
    pub fn new(root: Root<'o>, options: &'o Options) -> Self {
        Input { files: Files::new(root, options) }
    }

    /// Hands `visit` each top-level statement in turn, until it fails. A second call starts over.
    ///
    /// Statements end at the first error; any further items are independent errors. They come in
    /// the order of the source, whichever stage finds them.
    ///
    /// # Errors
    ///
    /// The first that `visit` returns.
    pub fn parse<E>(
        &mut self,
        mut visit: impl FnMut(Result<&Statement<'_>, Diagnostic>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (files, shelf) = (&mut self.files, &mut Shelf::new());
        with_stack(PARSER_STACK_BYTES, || {
            let Some(worker) = Workers::start(1, PARSER_STACK_BYTES) else {
                return parse_in_turn(files, shelf, &mut visit);
            };
            let (sender, receiver) = sync_channel(1);
            let statements = Statements::new(receiver.into_iter().flatten(), false);
            let parser = Producer { files, shelf, sender };
            worker.run(std::iter::once(|| parser.run()), || {
                statements.visit_all(&mut visit).map(drop)
            })
        })
    }

    /// Everything that was read, and what looked wrong in it but did not stop the run.
    pub fn finish(self) -> (Sources, Vec<Diagnostic>) {
        (self.files.sources, self.files.warnings)
    }
}

/// Parses up to the end of some top-level statement, visits what there is, and goes on likewise.
fn parse_in_turn<E>(
    files: &mut Files<'_>,
    shelf: &Shelf,
    visit: &mut impl FnMut(Result<&Statement<'_>, Diagnostic>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut parser, mut chunks, mut failed) = (BatchParser::default(), Vec::new(), Ok(false));
    let outcome = preprocess(files, shelf, &mut |batch| {
        let Ok(has_failed) = failed else { return };
        chunks.extend(parser.chunks(batch));
        if batch.ends_statement {
            failed = Statements::new(chunks.drain(..), has_failed).visit_all(visit);
        }
    });
    chunks.extend(outcome.err().map(Chunk::from));
    Statements::new(chunks.into_iter(), failed?).visit_all(visit).map(drop)
}

/// What the parser's thread works with.
struct Producer<'s, 'o> {
    files: &'s mut Files<'o>,
    shelf: &'s mut Shelf,
    sender: SyncSender<Vec<Chunk<'s>>>,
}

impl Producer<'_, '_> {
    /// Reads on after the receiver has stopped, so that the sources do not depend on timing.
    fn run(self) {
        let Producer { files, shelf, sender } = self;
        let (mut parser, mut parcel) = (BatchParser::default(), Some(Vec::new()));
        let outcome = preprocess(files, shelf, &mut |batch| {
            parcel = parcel.take().and_then(|mut parcel| {
                parcel.extend(parser.chunks(batch));
                offer(parcel, &sender)
            });
        });
        if let Some(mut parcel) = parcel {
            parcel.extend(outcome.err().map(Chunk::from));
            _ = sender.send(parcel);
        }
    }
}

/// Sends `parcel` if it is full or there is room. Returns what is left, unless no one wants more.
fn offer<T>(parcel: Vec<T>, sender: &SyncSender<Vec<T>>) -> Option<Vec<T>> {
    match sender.try_send(parcel) {
        Ok(()) => Some(Vec::new()),
        Err(TrySendError::Full(parcel)) if parcel.len() < PARCEL_CHUNKS => Some(parcel),
        Err(TrySendError::Full(parcel)) => sender.send(parcel).ok().map(|()| Vec::new()),
        Err(TrySendError::Disconnected(_)) => None,
    }
}
