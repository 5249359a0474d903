//! Timing programs.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use wait4::Wait4;

/// What a piece of work took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// In seconds.
    pub wall: f64,
    /// In seconds, of all threads, in the program and in the kernel.
    pub cpu: f64,
    /// The most that was resident, in bytes.
    pub memory: f64,
}

impl Cost {
    /// Each figure of `costs`, reduced on its own.
    pub(super) fn summary(costs: &[Cost], reduce: impl Fn(Vec<f64>) -> f64) -> Cost {
        let column = |figure: fn(&Cost) -> f64| reduce(costs.iter().map(figure).collect());
        Cost {
            wall: column(|cost| cost.wall),
            cpu: column(|cost| cost.cpu),
            memory: column(|cost| cost.memory),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.wall < 10.0 { 3 } else { 1 };
        write!(
            f,
            "{:.digits$} s, {:.digits$} s CPU, {:.0} MB",
            self.wall,
            self.cpu,
            self.memory / 1e6
        )
    }
}

/// The median costs of tdgen's commands and of LLVM's, run by turns with their output discarded.
/// Where a side has several commands, their times add up.
pub(crate) fn race(runs: u32, ours: &mut [Command], theirs: &mut [Command]) -> Result<[Cost; 2]> {
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..runs {
        samples[0].push(cost_of(ours)?);
        samples[1].push(cost_of(theirs)?);
    }
    Ok(samples.map(|costs| Cost::summary(&costs, median)))
}

pub(crate) fn cost_of(commands: &mut [Command]) -> Result<Cost> {
    let mut cost = Cost::default();
    for command in commands {
        let start = Instant::now();
        let ended = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?.wait4()?;
        cost.wall += start.elapsed().as_secs_f64();
        ensure!(ended.status.success(), "{command:?} failed");
        cost.cpu += (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
        cost.memory = cost.memory.max(ended.rusage.maxrss as f64);
    }
    Ok(cost)
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) / 2].midpoint(samples[samples.len() / 2])
}
