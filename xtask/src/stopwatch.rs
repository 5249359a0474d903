//! Measuring one run of a program.

use std::fmt;
use std::path::PathBuf;
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::cargo::{self, Profile};
use crate::process;

/// What a piece of work took.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) struct Cost {
    /// In seconds.
    pub wall: f64,
    /// In seconds, of all threads, in the program and in the kernel.
    pub cpu: f64,
    /// The most that was resident, in bytes.
    pub memory: f64,
}

impl Cost {
    /// This work, and then `next`.
    pub(crate) fn then(self, next: Cost) -> Cost {
        Cost {
            wall: self.wall + next.wall,
            cpu: self.cpu + next.cpu,
            memory: self.memory.max(next.memory),
        }
    }

    /// Each figure of `costs`, reduced on its own.
    pub(crate) fn summary(costs: &[Cost], reduce: fn(Vec<f64>) -> f64) -> Cost {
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
        let (scale, unit, digits) = match self.wall {
            ..0.1 => (1e3, "ms", 1),
            ..1.0 => (1e3, "ms", 0),
            ..10.0 => (1.0, "s", 2),
            _ => (1.0, "s", 1),
        };
        let (wall, cpu, megabytes) = (self.wall * scale, self.cpu * scale, self.memory / 1e6);
        write!(f, "{wall:.digits$} {unit}, {cpu:.digits$} {unit} CPU, {megabytes:.0} MB")
    }
}

/// Runs commands under `bin/stopwatch.rs`.
pub(crate) struct Stopwatch(PathBuf);

impl Stopwatch {
    pub(crate) fn build() -> Result<Self> {
        cargo::binary("xtask", "stopwatch", Profile::Dev).map(Self)
    }

    /// What `command` costs. It must succeed.
    pub(crate) fn time(&self, command: &Command) -> Result<Cost> {
        self.time_to_status(command, 0)
    }

    /// What `command` costs. It must exit with `status`.
    pub(crate) fn time_to_status(&self, command: &Command, status: i32) -> Result<Cost> {
        let (cost, output) = self.attempt(command)?;
        ensure!(output.status.code() == Some(status), ending(command, &output));
        Ok(cost)
    }

    /// What `command` costs however it ends, with its status and its errors.
    pub(crate) fn attempt(&self, command: &Command) -> Result<(Cost, Output)> {
        let output = process::launched_by(Command::new(&self.0), command).output()?;
        let cost =
            serde_json::from_slice(&output.stdout).with_context(|| ending(command, &output))?;
        Ok((cost, output))
    }
}

fn ending(command: &Command, output: &Output) -> String {
    let errors = String::from_utf8_lossy(&output.stderr);
    format!("{command:?} ended with {}\n{errors:.4000}", output.status)
}
