//! The way in: one thread reads and parses, while the caller's takes the statements.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};
use std::thread;

use bumpalo::Bump;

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
    /// the order of the source, whichever stage finds them. The calling thread needs stack for
    /// the deepest brackets that are allowed: 32 MiB is ample.
    ///
    /// # Errors
    ///
    /// The first that `visit` returns.
    pub fn parse<E>(
        &mut self,
        mut visit: impl FnMut(Result<&Statement<'_>, Diagnostic>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (files, shelf) = (&mut self.files, &mut Shelf::new());
        let (sender, receiver) = sync_channel(1);
        thread::scope(move |scope| {
            let parser = thread::Builder::new().stack_size(PARSER_STACK_BYTES);
            if let Err(cause) = parser.spawn_scoped(scope, move || produce(files, shelf, &sender)) {
                return visit(Err(Diagnostic::unlocated(format!(
                    "cannot start a thread: {cause}"
                ))));
            }
            let (mut statements, mut arena) =
                (Statements::new(receiver.into_iter().flatten()), Bump::new());
            while let Some(statement) = statements.next(&arena) {
                match statement {
                    Ok(statement) => visit(Ok(&statement))?,
                    Err(error) => visit(Err(error))?,
                }
                arena.reset();
            }
            Ok(())
        })
    }

    /// Everything that was read, and what looked wrong in it but did not stop the run.
    pub fn finish(self) -> (Sources, Vec<Diagnostic>) {
        (self.files.sources, self.files.warnings)
    }
}

/// Reads on after the receiver has stopped, so that the sources do not depend on timing.
fn produce<'s>(files: &mut Files<'_>, shelf: &'s mut Shelf, sender: &SyncSender<Vec<Chunk<'s>>>) {
    let (mut parser, mut parcel) = (BatchParser::default(), Some(Vec::new()));
    let outcome = preprocess(files, shelf, &mut |batch| {
        parcel = parcel.take().and_then(|mut parcel| {
            parcel.extend(parser.chunks(batch));
            offer(parcel, sender)
        });
    });
    if let Some(mut parcel) = parcel {
        parcel.extend(outcome.err().map(Chunk::from));
        _ = sender.send(parcel);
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
