//! Rendering on several threads while writing in order, in bounded memory.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

/// Items that a worker takes at a time.
const BATCH: usize = 64;

/// A buffer is sent on once it holds this much.
const BUFFER_BYTES: usize = 128 << 10;

/// More would only wait for the writer.
const MOST_WORKERS: usize = 4;

/// Enough to print the deepest value in an unoptimised build.
const STACK_BYTES: usize = 64 << 20;

struct Piece {
    text: Vec<u8>,
    ends_batch: bool,
}

/// The writer has failed, so there is no point in going on.
pub(super) struct Closed;

/// Where a worker puts its text.
pub(super) struct Sink {
    pub buffer: Vec<u8>,
    full: SyncSender<Piece>,
    emptied: Receiver<Vec<u8>>,
}

impl Sink {
    /// Call this often, so that one huge item does not fill memory.
    #[inline]
    pub(super) fn relieve(&mut self) -> Result<(), Closed> {
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.send(false) }
    }

    fn send(&mut self, ends_batch: bool) -> Result<(), Closed> {
        let text = std::mem::replace(&mut self.buffer, self.emptied.try_recv().unwrap_or_default());
        self.full.send(Piece { text, ends_batch }).map_err(|_| Closed)
    }
}

/// Writes what `render` makes of each item, in the order of `items`. Each worker has a clone.
pub(super) fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    render: impl FnMut(&T, &mut Sink) -> Result<(), Closed> + Clone + Send,
) -> io::Result<()> {
    const QUEUE: usize = 4;
    let batches = items.len().div_ceil(BATCH);
    let workers =
        thread::available_parallelism().map_or(1, usize::from).min(MOST_WORKERS).min(batches);
    thread::scope(|scope| {
        let mut lanes = Vec::new();
        for worker in 0..workers {
            let ((full, pieces), (empties, emptied)) = (sync_channel(QUEUE), sync_channel(QUEUE));
            let mut sink = Sink { buffer: Vec::new(), full, emptied };
            let mut render = render.clone();
            let work = move || {
                items.chunks(BATCH).skip(worker).step_by(workers).try_for_each(|batch| {
                    batch.iter().try_for_each(|item| render(item, &mut sink))?;
                    sink.send(true)
                })
            };
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            lanes.push((pieces, empties));
        }
        for (pieces, empties) in lanes.iter().cycle().take(batches) {
            for Piece { mut text, ends_batch } in pieces {
                out.write_all(&text)?;
                text.clear();
                _ = empties.try_send(text);
                if ends_batch {
                    break;
                }
            }
        }
        Ok(())
    })
}
