//! Threads that each turn a job into text, and take turns to write it.
//!
//! Jobs are dealt out in rotation, and the output is handed round in the same rotation, so the text
//! keeps the order of the input.

use std::{
    io::{self, Write},
    num::NonZero,
    panic,
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread,
};

use anyhow::{Context, Result};

use crate::listing::Listing;

/// The thread that reads the input keeps no more than this many busy.
const MAX_WORKERS: usize = 4;

/// How many jobs may wait for one worker, which bounds the memory.
const WAITING_JOBS: usize = 2;

pub(crate) type Output = Box<dyn Write + Send>;

/// The workers take no more jobs. Unless one of them has failed, the output's reader has left.
#[derive(Debug, thiserror::Error)]
#[error("the output has stopped")]
struct Stopped;

/// Where jobs go.
pub(crate) struct Queue<J> {
    workers: Vec<SyncSender<J>>,
    next: usize,
}

impl<J> Queue<J> {
    pub(crate) fn send(&mut self, job: J) -> Result<()> {
        let worker = &self.workers[self.next];
        self.next = (self.next + 1) % self.workers.len();
        worker.send(job).map_err(|_| Stopped.into())
    }
}

/// Calls `work` on each job that `read` sends. It adds to a listing, and gives the job's errors.
/// Tells whether there were none.
pub(crate) fn run<J: Send>(
    listing: &Listing,
    output: Output,
    read: impl FnOnce(Queue<J>) -> Result<()>,
    work: impl Fn(J, &mut Listing) -> Result<String> + Sync,
) -> Result<bool> {
    let count = thread::available_parallelism().map_or(1, NonZero::get).min(MAX_WORKERS);
    let (mut handovers, turns): (Vec<_>, Vec<_>) = (0..count).map(|_| mpsc::channel()).unzip();
    _ = handovers[0].send(output);
    handovers.rotate_left(1);
    thread::scope(|scope| {
        let (mut workers, mut threads, work) = (Vec::new(), Vec::new(), &work);
        for (turn, handover) in turns.into_iter().zip(handovers) {
            let (sender, jobs) = mpsc::sync_channel(WAITING_JOBS);
            let worker = Worker { jobs, turn, handover };
            threads.push(scope.spawn(move || worker.run(listing.clone(), work)));
            workers.push(sender);
        }
        let (outcome, mut is_clean) = (read(Queue { workers, next: 0 }), true);
        for thread in threads {
            is_clean &= thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        }
        match outcome {
            Err(error) if !error.is::<Stopped>() => Err(error),
            _ => Ok(is_clean),
        }
    })
}

struct Worker<J> {
    jobs: Receiver<J>,
    turn: Receiver<Output>,
    handover: Sender<Output>,
}

impl<J> Worker<J> {
    fn run(
        self,
        mut listing: Listing,
        work: impl Fn(J, &mut Listing) -> Result<String>,
    ) -> Result<bool> {
        let mut is_clean = true;
        for job in self.jobs {
            listing.text.clear();
            let errors = work(job, &mut listing)?;
            is_clean &= errors.is_empty();
            // Without a turn, another worker has stopped.
            let Ok(mut output) = self.turn.recv() else { break };
            // The exit status still tells of errors that could not be shown.
            _ = io::stderr().write_all(errors.as_bytes());
            match output.write_all(listing.text.as_bytes()).and_then(|()| output.flush()) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
                written => written.context("cannot write the output")?,
            }
            _ = self.handover.send(output);
        }
        Ok(is_clean)
    }
}
