//! What every suite works with.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::report::Findings;
use super::sampling::Sampler;
use crate::cargo::{self, Profile};
use crate::llvm::{Input, Llvm};
use crate::regenerate;
use crate::stopwatch::Stopwatch;

pub(super) struct Bench<'a> {
    pub llvm: &'a Llvm,
    pub filter: &'a str,
    pub tdgen: Option<&'a Path>,
    pub assembly: Option<&'a Path>,
    pub stopwatch: Stopwatch,
    pub sampler: Sampler,
}

impl Bench<'_> {
    pub(super) fn tdgen(&self) -> Result<PathBuf> {
        match self.tdgen {
            Some(given) => Ok(given.to_owned()),
            None => cargo::binary("tdgen-cli", "tdgen", Profile::Release),
        }
    }

    /// Whether `--filter` lets the input called `name` through.
    pub(super) fn wants(&self, name: &str) -> bool {
        name.contains(self.filter)
    }

    /// The wanted ones among this project's AMDGPU and, if LLVM's sources are there, its `target`.
    pub(super) fn own_and(&self, target: &str, findings: &mut Findings) -> Result<Vec<Input>> {
        let mut inputs = vec![Input::own(regenerate::AMDGPU)];
        let name = format!("LLVM's {target}");
        let theirs = findings.unless_missing(&name, self.llvm.target(target))?;
        inputs.extend(theirs.map(|input| Input { name, ..input }));
        inputs.retain(|input| self.wants(&input.name));
        Ok(inputs)
    }
}
