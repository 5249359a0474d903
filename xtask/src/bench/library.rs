//! The libraries, called in process. Examples do the timing, since xtask is built without
//! optimisation and must not depend on `generated/`.

use std::process::Command;

use anyhow::{Context, Result};

use super::report::Findings;
use super::setup::Bench;
use crate::{cargo, process};

pub(super) fn stages(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let example = cargo::example("tdgen", "stage-times")?;
    for input in bench.own_and("AMDGPU", findings)? {
        let mut command = Command::new(&example);
        for (stage, time) in figures_of(command.arg(&input.root).args(&input.include_dirs))? {
            findings.add_timing(format_args!("{stage}, {}", input.name), time);
        }
    }
    Ok(())
}

pub(super) fn lookups(_: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let example = cargo::example("tdgen-amdgpu", "lookup-times")?;
    for (lookup, time) in figures_of(&mut Command::new(example))? {
        findings.add_timing(lookup, time);
    }
    Ok(())
}

/// Runs an example that prints lines of the form `work: figure`.
pub(super) fn figures_of(example: &mut Command) -> Result<Vec<(String, String)>> {
    let figure = |line: &str| {
        let (work, figure) = line.trim().rsplit_once(": ").context("a line has no figure")?;
        Ok((work.to_owned(), figure.to_owned()))
    };
    process::succeed(example)?.lines().map(figure).collect()
}
