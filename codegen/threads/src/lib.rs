//! Worker threads and deep stacks.
//!
//! Each use has a rayon pool of its own. The process-wide pool would panic where the system refuses
//! a thread, and would outlive the call. Here the caller's thread then does all of the work.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// What a program's main thread usually has. Only what is used is backed by memory.
pub const USUAL_STACK_BYTES: usize = 8 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// Runs `job` on the caller's thread, with at least `bytes` of stack.
pub fn with_stack<T>(bytes: usize, job: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(bytes, bytes, job)
}

/// Threads that have been started, and wait for one job each.
#[derive(Debug)]
pub struct Workers(ThreadPool);

impl Workers {
    /// Starts `count` threads. `None` if that is zero, or if the system refuses any of them.
    pub fn start(count: usize, stack_bytes: usize) -> Option<Workers> {
        let builder = ThreadPoolBuilder::new().num_threads(NonZero::new(count)?.get());
        builder.stack_size(stack_bytes).build().ok().map(Workers)
    }

    /// Gives each worker one of `jobs`, runs `here` on the caller's thread, and waits for them all.
    ///
    /// All run at the same time, so they may wait for each other. Jobs beyond the number of workers
    /// are not run.
    pub fn run<T>(
        self,
        jobs: impl Iterator<Item = impl FnOnce()> + Send,
        here: impl FnOnce() -> T,
    ) -> T {
        let jobs = Mutex::new(jobs);
        self.0.in_place_scope(|scope| {
            // A broadcast cannot be stolen by a worker that is in the middle of another job.
            scope.spawn_broadcast(|_, _| take(&jobs).into_iter().for_each(|job| job()));
            here()
        })
    }
}

/// The results of two jobs, which run at the same time if a thread can be had.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, aside: impl FnOnce() -> B + Send) -> (A, B) {
    let Some(Workers(pool)) = Workers::start(1, USUAL_STACK_BYTES) else {
        return (here(), aside());
    };
    let mut second = None;
    let first = pool.in_place_scope(|scope| {
        scope.spawn(|_| second = Some(aside()));
        here()
    });
    (first, second.expect("a scope waits for its jobs"))
}

/// What `work` makes of each item, in their order. It runs on up to `threads` threads, the caller's
/// included.
pub fn map<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    let Some(workers) =
        Workers::start(threads.min(items.len()).saturating_sub(1), USUAL_STACK_BYTES)
    else {
        return items.into_iter().map(work).collect();
    };
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let drain = || {
        while let Some((item, result)) = take(&queue) {
            *result = Some(work(item));
        }
    };
    workers.run(std::iter::repeat(drain), drain);
    results.into_iter().flatten().collect()
}

fn take<I: Iterator>(queue: &Mutex<I>) -> Option<I::Item> {
    queue.lock().unwrap_or_else(PoisonError::into_inner).next()
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        for threads in 0..5 {
            assert_eq!(map(threads, 0..100, |n| 2 * n), Vec::from_iter((0..200).step_by(2)));
        }
        assert_eq!(join(|| 1, || "two"), (1, "two"));
    }

    #[test]
    fn jobs_may_wait_for_each_other() {
        let (barrier, leaders) = (Barrier::new(4), Mutex::new(0));
        let meet = || {
            let leads = barrier.wait().is_leader();
            *leaders.lock().unwrap() += usize::from(leads);
        };
        Workers::start(3, USUAL_STACK_BYTES).unwrap().run(std::iter::repeat(meet), meet);
        assert_eq!(leaders.into_inner().unwrap(), 1);
    }
}
