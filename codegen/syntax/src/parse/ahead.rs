//! Parsing chunks before they are needed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use super::Result;
use super::clauses::{self, Clause};
use crate::Stream;

/// How far the helper may get ahead, which bounds the syntax trees that wait in memory.
const CHUNKS_AHEAD: usize = 64;

/// Enough for the deepest nesting in an unoptimised build. Only what is used is backed by memory.
const HELPER_STACK_BYTES: usize = 32 << 20;

pub(super) type Chunk<'s> = Vec<Result<Clause<'s>>>;

/// The chunks that no thread has started on.
struct Backlog<'s> {
    stream: &'s Stream,
    next: AtomicUsize,
}

impl<'s> Backlog<'s> {
    fn parse_one(&self) -> Option<(usize, Chunk<'s>)> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        Some((index, clauses::parse(self.stream, self.stream.chunk(index)?)))
    }
}

/// The parsed chunks, in order. Rather than wait for the helper, it parses a later one itself.
pub(super) struct Chunks<'s, 'b> {
    backlog: &'b Backlog<'s>,
    from_helper: Receiver<(usize, Chunk<'s>)>,
    early: BTreeMap<usize, Chunk<'s>>,
    wanted: usize,
}

impl<'s> Iterator for Chunks<'s, '_> {
    type Item = Chunk<'s>;

    fn next(&mut self) -> Option<Chunk<'s>> {
        loop {
            if let Some(chunk) = self.early.remove(&self.wanted) {
                self.wanted += 1;
                return Some(chunk);
            }
            let ready = self.from_helper.try_recv().ok();
            let (index, chunk) = ready
                .or_else(|| (self.early.len() < CHUNKS_AHEAD).then(|| self.backlog.parse_one())?)
                .or_else(|| self.from_helper.recv().ok())?;
            self.early.insert(index, chunk);
        }
    }
}

pub(super) fn with_chunks<'s, T>(
    stream: &'s Stream,
    consume: impl FnOnce(Chunks<'s, '_>) -> T,
) -> T {
    let backlog = &Backlog { stream, next: AtomicUsize::new(0) };
    let (sender, from_helper) = sync_channel(CHUNKS_AHEAD);
    thread::scope(|scope| {
        let help = move || {
            let mut parsed = std::iter::from_fn(|| backlog.parse_one());
            // A failed send means that the consumer has stopped.
            _ = parsed.try_for_each(|chunk| sender.send(chunk));
        };
        // Without a helper, the consumer parses every chunk itself.
        if stream.chunk(1).is_some() && !stream.has_huge_chunk() {
            _ = thread::Builder::new().stack_size(HELPER_STACK_BYTES).spawn_scoped(scope, help);
        } else {
            drop(help);
        }
        consume(Chunks { backlog, from_helper, early: BTreeMap::new(), wanted: 0 })
    })
}
