//! Running other programs.

use std::io::{Seek, Write};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};

const MEMORY_KIB: u64 = 8_000_000;
const CPU_SECONDS: u64 = 600;

/// `command`, made so that it cannot take the machine's memory, or run for ever.
pub(crate) fn limited(command: &Command) -> Command {
    limited_to(command, MEMORY_KIB, CPU_SECONDS)
}

/// `command`, made to fail if it needs more address space or more processor time than this.
pub(crate) fn limited_to(command: &Command, memory_kib: u64, cpu_seconds: u64) -> Command {
    let mut shell = Command::new("sh");
    let script =
        format!(r#"ulimit -c 0; ulimit -v {memory_kib}; ulimit -t {cpu_seconds}; exec "$0" "$@""#);
    shell.arg("-c").arg(script).env("LLVM_DISABLE_SYMBOLIZATION", "1");
    launched_by(shell, command)
}

/// `launcher`, with the words of `command` after its own, and with its directory and environment.
pub(crate) fn launched_by(mut launcher: Command, command: &Command) -> Command {
    launcher.arg(command.get_program()).args(command.get_args()).stdin(Stdio::null());
    launcher.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    if let Some(dir) = command.get_current_dir() {
        launcher.current_dir(dir);
    }
    launcher
}

/// Runs `command` on `input`.
pub(crate) fn converse(command: &mut Command, input: &str) -> Result<Output> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(command.stdin(file).output()?)
}

/// What `command` prints. It must succeed.
pub(crate) fn succeed(command: &mut Command) -> Result<String> {
    succeed_on(command, "")
}

/// What `command` prints for `input`. It must succeed.
pub(crate) fn succeed_on(command: &mut Command, input: &str) -> Result<String> {
    let output = converse(command, input).with_context(|| format!("cannot run {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed\n{errors:.4000}");
    Ok(String::from_utf8(output.stdout)?)
}

/// What `job` gives for each item, in order, using every core.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    job: impl Fn(&T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    /// Each may run a program that takes [`MEMORY_KIB`].
    const MOST_WORKERS: usize = 4;

    tdgen_threads::map(tdgen_threads::cores().min(MOST_WORKERS), items, job).into_iter().collect()
}
