//! Stacks that are deep enough, whatever thread the caller is on.

use std::{io, panic, thread};

/// Enough for the deepest recursion that the limits allow. Only what is used is backed by memory.
const STACK_BYTES: usize = 256 << 20;

/// Runs `job` on a thread with a deep stack, and waits for it.
pub(crate) fn with_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
