//! Threads that each prepare a job, and then take turns to commit it.
//!
//! The turn is handed from each job to the next, so they are committed in the order of the input.

use std::{
    mem,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, Receiver, SyncSender},
    },
};

use tdgen_threads::{USUAL_STACK_BYTES, Workers, cores};

use super::Error;

/// The thread that reads the input keeps no more than this many busy.
const MAX_WORKERS: usize = 4;

/// How many jobs may wait for one worker, which bounds the memory.
const WAITING_JOBS: usize = 2;

/// Why a run ends before its input does.
pub(crate) enum Halt {
    Failed(Error),
    /// Nothing more is wanted, as when the output's reader has left.
    Stopped,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Calls `prepare` on each job that `read` sends, and `commit` on the results, in the same order.
pub(crate) fn run<J: Send, P>(
    read: impl FnOnce(Queue<J>) -> Result<(), Halt>,
    prepare: &(dyn Fn(J) -> P + Sync),
    commit: &mut (dyn FnMut(P) -> Result<(), Halt> + Send),
) -> Result<(), Halt> {
    let count = match cores() {
        1 => 0,
        cores => cores.min(MAX_WORKERS),
    };
    let (handover, turn) = mpsc::sync_channel(1);
    _ = handover.send(());
    let committer = Mutex::new((commit, Ok(())));
    // Tells whether there is any point in another.
    let take = &|Ticket { job, turn, handover }: Ticket<J>| {
        let prepared = prepare(job);
        // Without a turn, an earlier job has stopped the run.
        turn.recv().is_ok() && {
            let (commit, outcome) = &mut *committer.lock().unwrap_or_else(PoisonError::into_inner);
            *outcome = commit(prepared);
            outcome.is_ok().then(|| _ = handover.send(())).is_some()
        }
    };
    let reading = match Workers::start(count, USUAL_STACK_BYTES) {
        Some(threads) => {
            let lanes = (0..count).map(|_| mpsc::sync_channel(WAITING_JOBS));
            let (senders, receivers): (Vec<_>, Vec<_>) = lanes.unzip();
            let jobs = receivers.into_iter().map(|lane| || _ = lane.into_iter().all(take));
            let mut rotation = (0..count).cycle();
            let mut deal = move |ticket| {
                rotation.next().is_some_and(|next| senders[next].send(ticket).is_ok())
            };
            // The workers end when this has dropped their senders.
            threads.run(jobs, move || read(Queue { deal: &mut deal, turn }))
        }
        None => read(Queue { deal: &mut |ticket| take(ticket), turn }),
    };
    committer.into_inner().unwrap_or_else(PoisonError::into_inner).1.and(reading)
}

/// Where jobs go.
pub(crate) struct Queue<'q, J> {
    /// Tells whether a worker has taken the ticket.
    deal: &'q mut dyn FnMut(Ticket<J>) -> bool,
    /// Where the turn arrives once every job so far is committed.
    turn: Receiver<()>,
}

impl<J> Queue<'_, J> {
    pub(crate) fn send(&mut self, job: J) -> Result<(), Halt> {
        let (handover, turn) = mpsc::sync_channel(1);
        let ticket = Ticket { job, turn: mem::replace(&mut self.turn, turn), handover };
        if (self.deal)(ticket) { Ok(()) } else { Err(Halt::Stopped) }
    }
}

/// A job, and its place in the order of committing.
struct Ticket<J> {
    job: J,
    turn: Receiver<()>,
    handover: SyncSender<()>,
}
