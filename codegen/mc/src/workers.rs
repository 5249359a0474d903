//! Threads that each turn a job into text, and take turns to write it.
//!
//! The streams are handed from each job to the next, so the text keeps the order of the input.

use std::{
    io::{ErrorKind, Write},
    iter::zip,
    mem,
    ops::ControlFlow,
    sync::mpsc::{self, Receiver, SyncSender},
};

use tdgen_threads::{USUAL_STACK_BYTES, Workers, cores};

use crate::{Error, Outcome};

/// The thread that reads the input keeps no more than this many busy.
const MAX_WORKERS: usize = 4;

/// How many jobs may wait for one worker, which bounds the memory.
const WAITING_JOBS: usize = 2;

/// Adds a job's listing to a string, and gives the job's diagnostics.
type Work<'a, J> = &'a (dyn Fn(J, &mut String) -> Result<String, Error> + Sync);

pub(crate) struct Streams<'a> {
    pub(crate) output: &'a mut (dyn Write + Send),
    pub(crate) errors: &'a mut (dyn Write + Send),
}

impl Streams<'_> {
    /// Breaks if the output's reader has left.
    pub(crate) fn print(&mut self, text: &str) -> Result<ControlFlow<()>, Error> {
        match self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush()) {
            Ok(()) => Ok(ControlFlow::Continue(())),
            Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
            Err(cause) => Err(Error::Write(cause)),
        }
    }
}

/// Why reading ends early.
pub(crate) enum Halt {
    Failed(Error),
    /// The workers take no more jobs. Unless one of them has failed, the output's reader has left.
    Stopped,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Calls `work` on each job that `read` sends, and writes the results in the same order.
pub(crate) fn run<'a, 's: 'a, J: Send>(
    Streams { output, errors }: Streams<'s>,
    read: impl FnOnce(Queue<'_, 'a, J>) -> Result<(), Halt>,
    work: Work<'a, J>,
) -> Result<Outcome, Error> {
    let count = match cores() {
        1 => 0,
        cores => cores.min(MAX_WORKERS),
    };
    let (handover, turn) = mpsc::sync_channel(1);
    _ = handover.send(Streams { output, errors });
    let mut workers = Vec::from_iter((0..count.max(1)).map(|_| Worker::new(work)));
    let reading = match Workers::start(count, USUAL_STACK_BYTES) {
        Some(threads) => {
            let lanes = (0..count).map(|_| mpsc::sync_channel(WAITING_JOBS));
            let (senders, receivers): (Vec<_>, Vec<_>) = lanes.unzip();
            let jobs = zip(&mut workers, receivers).map(|(worker, lane)| || worker.serve(lane));
            let mut rotation = (0..count).cycle();
            let mut deal = move |ticket| {
                rotation.next().is_some_and(|next| senders[next].send(ticket).is_ok())
            };
            // The workers end when this has dropped their senders.
            threads.run(jobs, move || read(Queue { deal: &mut deal, turn }))
        }
        None => read(Queue { deal: &mut |ticket| workers[0].take(ticket).is_continue(), turn }),
    };
    let mut outcome = Outcome::Clean;
    for worker in workers {
        if worker.outcome? == Outcome::BadInput {
            outcome = Outcome::BadInput;
        }
    }
    match reading {
        Err(Halt::Failed(error)) => Err(error),
        Ok(()) | Err(Halt::Stopped) => Ok(outcome),
    }
}

/// Where jobs go.
pub(crate) struct Queue<'q, 'a, J> {
    /// Tells whether a worker has taken the ticket.
    deal: &'q mut dyn FnMut(Ticket<'a, J>) -> bool,
    /// Where the streams arrive once every job so far is written.
    turn: Receiver<Streams<'a>>,
}

impl<J> Queue<'_, '_, J> {
    pub(crate) fn send(&mut self, job: J) -> Result<(), Halt> {
        let (handover, turn) = mpsc::sync_channel(1);
        let ticket = Ticket { job, turn: mem::replace(&mut self.turn, turn), handover };
        if (self.deal)(ticket) { Ok(()) } else { Err(Halt::Stopped) }
    }
}

/// A job, and its place in the order of writing.
struct Ticket<'a, J> {
    job: J,
    turn: Receiver<Streams<'a>>,
    handover: SyncSender<Streams<'a>>,
}

struct Worker<'a, J> {
    work: Work<'a, J>,
    listing: String,
    outcome: Result<Outcome, Error>,
}

impl<'a, J> Worker<'a, J> {
    fn new(work: Work<'a, J>) -> Self {
        Self { work, listing: String::new(), outcome: Ok(Outcome::Clean) }
    }

    fn serve(&mut self, tickets: Receiver<Ticket<J>>) {
        _ = tickets.into_iter().try_for_each(|ticket| self.take(ticket));
    }

    /// Breaks if nothing more can be written.
    fn take(&mut self, ticket: Ticket<J>) -> ControlFlow<()> {
        self.try_take(ticket).unwrap_or_else(|error| {
            self.outcome = Err(error);
            ControlFlow::Break(())
        })
    }

    fn try_take(&mut self, ticket: Ticket<J>) -> Result<ControlFlow<()>, Error> {
        self.listing.clear();
        let diagnostics = (self.work)(ticket.job, &mut self.listing)?;
        if let (Ok(outcome), false) = (&mut self.outcome, diagnostics.is_empty()) {
            *outcome = Outcome::BadInput;
        }
        // Without a turn, an earlier job has stopped the run.
        let Ok(mut streams) = ticket.turn.recv() else { return Ok(ControlFlow::Break(())) };
        // The outcome still tells of errors that could not be shown.
        _ = streams.errors.write_all(diagnostics.as_bytes());
        let flow = streams.print(&self.listing)?;
        if flow.is_continue() {
            _ = ticket.handover.send(streams);
        }
        Ok(flow)
    }
}
