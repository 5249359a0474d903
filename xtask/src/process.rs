//! Building and running other programs.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::workspace_root;

const MEMORY_KIB: u64 = 8_000_000;
const CPU_SECONDS: u64 = 600;

/// A command for `program` that cannot take the machine's memory, or run for ever.
pub(crate) fn limited(program: &Path) -> Command {
    let mut command = Command::new("sh");
    let script =
        format!(r#"ulimit -c 0; ulimit -v {MEMORY_KIB}; ulimit -t {CPU_SECONDS}; exec "$0" "$@""#);
    command.arg("-c").arg(script).arg(program).stdin(Stdio::null());
    command.env("LLVM_DISABLE_SYMBOLIZATION", "1");
    command
}

/// Runs `command` on `input`.
pub(crate) fn converse(command: &mut Command, input: &str) -> Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(command.stdin(file).output()?)
}

#[derive(Clone, Copy)]
pub(crate) enum Profile {
    /// Quick to build, and has its overflow checks. For comparing answers.
    Dev,
    /// For timing.
    Release,
}

/// Builds a binary of the workspace, and returns its path.
pub(crate) fn build(package: &str, binary: &str, profile: Profile) -> Result<PathBuf> {
    let profile = match profile {
        Profile::Dev => "dev",
        Profile::Release => "release",
    };
    let output = Command::new(env!("CARGO"))
        .current_dir(workspace_root())
        .args(["build", "--quiet", "--message-format=json-render-diagnostics"])
        .args(["--profile", profile, "--package", package, "--bin", binary])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{binary} does not build");
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let mut executables =
        messages.filter_map(|message| Some(message.ok()?["executable"].as_str()?.into()));
    executables.next().with_context(|| format!("Cargo did not say where {binary} is"))
}

/// What `job` gives for each item, in order, using every core.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    /// Each may run a program that takes [`MEMORY_KIB`].
    const MOST_WORKERS: usize = 4;

    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, job(items.get(index)?)))).collect::<Vec<_>>()
    };
    let workers = thread::available_parallelism()?.get().min(MOST_WORKERS);
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a job panicked")).collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
