//! A throwaway crate around one target's generated code.

use std::path::PathBuf;
use std::process::Command;
use std::{fmt, fs};

use anyhow::{Context, Result};
use tdgen::{Generated, Table};
use tempfile::TempDir;

use crate::cargo;
use crate::process::{succeed, succeed_on};
use crate::stopwatch::{Cost, Stopwatch};
use crate::workspace::workspace_root;

const LIBRARY: &str = "//! One target.
#![no_std]
#![deny(warnings, missing_docs)]
mod generated;
pub use generated::*;
";

/// Compiles against one build of the runtime and the probe. It calls `rustc` itself, since Cargo
/// would build those again for each crate, or else let only one crate build at a time.
pub(super) struct Compiler {
    runtime: PathBuf,
    probe: PathBuf,
    stopwatch: Stopwatch,
}

/// A target's code, compiled.
pub(super) struct Scratch<'c> {
    compiler: &'c Compiler,
    dir: TempDir,
    marker: String,
    tables: Vec<Table>,
    bytes: usize,
    /// That of a debug build.
    pub cost: Cost,
}

impl Compiler {
    pub(super) fn new() -> Result<Self> {
        let mut cargo = cargo::command(&workspace_root());
        let built = cargo::build(cargo.args(["build", "--package=tdgen-probe"]))?;
        Ok(Self {
            runtime: cargo::file_named(&built, "libtdgen_runtime")?,
            probe: cargo::file_named(&built, "libtdgen_probe")?,
            stopwatch: Stopwatch::build()?,
        })
    }

    pub(super) fn compile(&self, generated: &Generated) -> Result<Scratch<'_>> {
        let dir = TempDir::new()?;
        generated.write_to(dir.path().join("generated"))?;
        fs::write(dir.path().join("scratch.rs"), LIBRARY)?;
        let mut rustc = self.rustc(&dir)?;
        Ok(Scratch {
            compiler: self,
            cost: self.stopwatch.time(rustc.args(["-g", "--crate-type=lib", "scratch.rs"]))?,
            dir,
            marker: generated.marker().to_owned(),
            tables: generated.tables().collect(),
            bytes: generated.files().iter().map(|(_, text)| text.len()).sum(),
        })
    }

    fn rustc(&self, dir: &TempDir) -> Result<Command> {
        let mut rustc = Command::new("rustc");
        rustc.current_dir(dir).arg("--edition=2024");
        rustc.arg("-L").arg(self.runtime.parent().context("the runtime is in no directory")?);
        rustc.arg(format!("--extern=tdgen_runtime={}", self.runtime.display()));
        rustc.arg(format!("--extern=tdgen_probe={}", self.probe.display()));
        Ok(rustc)
    }
}

impl Scratch<'_> {
    /// The lines of `tdgen_probe::describe`.
    pub(super) fn describe(&self) -> Result<Vec<String>> {
        self.run_probe("describe", "")
    }

    /// The lines of `tdgen_probe::describe_matcher`, if the target has a matcher.
    pub(super) fn describe_matcher(&self) -> Result<Option<Vec<String>>> {
        let has_matcher = self.tables.contains(&Table::Matcher);
        has_matcher.then(|| self.run_probe("describe_matcher", "")).transpose()
    }

    /// The answers of `tdgen_probe::identify`.
    pub(super) fn identify(&self, questions: &str) -> Result<Vec<String>> {
        self.run_probe("identify", questions)
    }

    fn run_probe(&self, function: &str, input: &str) -> Result<Vec<String>> {
        let call = format!("tdgen_probe::{function}::<scratch::{}>()", self.marker);
        let main = format!("fn main() -> tdgen_probe::Outcome {{ {call} }}");
        fs::write(self.dir.path().join("probe.rs"), main)?;
        let mut rustc = self.compiler.rustc(&self.dir)?;
        succeed(rustc.args(["--extern=scratch=libscratch.rlib", "probe.rs"]))?;
        let answers = succeed_on(&mut Command::new(self.dir.path().join("probe")), input)?;
        Ok(answers.lines().map(str::to_owned).collect())
    }
}

impl fmt::Display for Scratch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacking = Table::ALL.iter().filter(|table| !self.tables.contains(table));
        let lacking = Vec::from_iter(lacking.map(|table| table.name())).join(", ");
        write!(f, "{:.1} MB of Rust", self.bytes as f64 / 1e6)?;
        if !lacking.is_empty() {
            write!(f, " without {lacking}")?;
        }
        write!(f, "; compiles in {}", self.cost)
    }
}
