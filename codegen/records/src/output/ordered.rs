//! Rendering on several threads while writing in order, in bounded memory.

use std::io::{self, Write};
use std::sync::mpsc::sync_channel;

use tdgen_threads::{Workers, cores, with_stack};

use crate::limits::PRINTING_STACK_BYTES;

/// Items that a worker takes at a time.
const BATCH: usize = 64;

/// A buffer is sent on once it holds this much.
const BUFFER_BYTES: usize = 128 << 10;

/// Full buffers that a worker may have waiting for the writer.
const QUEUE: usize = 4;

/// More would only wait for the writer.
const MOST_WORKERS: usize = 4;

struct Piece {
    text: Vec<u8>,
    ends_batch: bool,
}

/// Where rendered text goes.
pub(super) struct Sink<'s> {
    pub buffer: Vec<u8>,
    /// Takes a piece of text, and gives back an empty buffer.
    deliver: &'s mut dyn FnMut(Piece) -> io::Result<Vec<u8>>,
}

impl Sink<'_> {
    /// Call this often, so that one huge item does not fill memory.
    #[inline]
    pub(super) fn relieve(&mut self) -> io::Result<()> {
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.send(false) }
    }

    fn send(&mut self, ends_batch: bool) -> io::Result<()> {
        self.buffer = (self.deliver)(Piece { text: std::mem::take(&mut self.buffer), ends_batch })?;
        Ok(())
    }
}

/// Writes what `render` makes of each item, in the order of `items`. Each worker has a clone.
pub(super) fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    render: impl FnMut(&T, &mut Sink<'_>) -> io::Result<()> + Clone + Send,
) -> io::Result<()> {
    let mut write = |Piece { mut text, .. }| {
        out.write_all(&text)?;
        text.clear();
        Ok(text)
    };
    let batches = items.len().div_ceil(BATCH);
    let count = if batches > 1 { cores().min(MOST_WORKERS).min(batches) } else { 0 };
    let Some(workers) = Workers::start(count, PRINTING_STACK_BYTES) else {
        return with_stack(PRINTING_STACK_BYTES, || {
            render_batches(items.chunks(BATCH), render, &mut write)
        });
    };
    let lane = |worker| {
        let ((full, pieces), (empties, emptied)) = (sync_channel(QUEUE), sync_channel(QUEUE));
        let (batches, render) = (items.chunks(BATCH).skip(worker).step_by(count), render.clone());
        // A worker fails only if the writer has, and the writer has the error to return.
        let job = move || {
            _ = render_batches(batches, render, &mut |piece| {
                full.send(piece).map_err(|_| io::ErrorKind::BrokenPipe)?;
                Ok(emptied.try_recv().unwrap_or_default())
            });
        };
        (job, (pieces, empties))
    };
    let (jobs, lanes): (Vec<_>, Vec<_>) = (0..count).map(lane).unzip();
    workers.run(jobs.into_iter(), move || {
        for (pieces, empties) in lanes.iter().cycle().take(batches) {
            for piece @ Piece { ends_batch, .. } in pieces {
                _ = empties.try_send(write(piece)?);
                if ends_batch {
                    break;
                }
            }
        }
        Ok(())
    })
}

fn render_batches<'i, T: 'i>(
    mut batches: impl Iterator<Item = &'i [T]>,
    mut render: impl FnMut(&T, &mut Sink<'_>) -> io::Result<()>,
    deliver: &mut dyn FnMut(Piece) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    let mut sink = Sink { buffer: Vec::new(), deliver };
    batches.try_for_each(|batch| {
        batch.iter().try_for_each(|item| render(item, &mut sink))?;
        sink.send(true)
    })
}
