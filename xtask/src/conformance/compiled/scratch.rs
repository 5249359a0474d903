//! A throwaway crate around one target's generated code.

use std::process::Command;
use std::{fmt, fs};

use anyhow::{Result, ensure};
use tdgen::{Generated, Table};
use tempfile::TempDir;

use crate::bench::{Cost, cost_of};
use crate::process::converse;
use crate::workspace_root;

const LIBRARY: &str = "//! One target.
#![no_std]
#![deny(warnings, missing_docs)]
mod generated;
pub use generated::*;
";

pub(super) struct Scratch {
    dir: TempDir,
    tables: Vec<Table>,
    bytes: usize,
}

impl Scratch {
    pub(super) fn new(generated: &Generated) -> Result<Self> {
        let (dir, root) = (TempDir::new()?, workspace_root());
        generated.write_to(dir.path().join("src/generated"))?;
        fs::create_dir(dir.path().join("src/bin"))?;
        let write = |path: &str, text: &str| fs::write(dir.path().join(path), text);
        write("src/lib.rs", LIBRARY)?;
        for probe in ["describe", "identify"] {
            let call = format!("tdgen_probe::{probe}::<scratch::{}>()", generated.marker());
            write(
                &format!("src/bin/{probe}.rs"),
                &format!("fn main() -> tdgen_probe::Outcome {{ {call} }}"),
            )?;
        }
        let (runtime, probe) = (root.join("codegen/runtime"), root.join("xtask/probe"));
        let manifest = format!(
            "package = {{ name = 'scratch', edition = '2024' }}
            dependencies = {{ tdgen-runtime.path = {runtime:?}, tdgen-probe.path = {probe:?} }}
            [workspace]"
        );
        write("Cargo.toml", &manifest)?;
        fs::copy(root.join("Cargo.lock"), dir.path().join("Cargo.lock"))?;
        let bytes = generated.files().iter().map(|(_, text)| text.len()).sum();
        Ok(Self { dir, tables: generated.tables().collect(), bytes })
    }

    /// What a debug build of the generated code takes, its dependencies aside. The memory is an
    /// upper bound, since a child starts from this process's own peak.
    pub(super) fn compile(&self) -> Result<Cost> {
        self.succeed(self.cargo("build").args(["--package", "tdgen-probe"]), "")?;
        let cost = cost_of(std::slice::from_mut(self.cargo("build").arg("--lib")));
        // A timed run is silent, so a second one says what is wrong.
        self.succeed(self.cargo("build").arg("--lib"), "")?;
        cost
    }

    /// The lines of `tdgen_probe::describe`.
    pub(super) fn describe(&self) -> Result<Vec<String>> {
        self.succeed(self.cargo("run").args(["--bin", "describe"]), "")
    }

    /// The answers of `tdgen_probe::identify`.
    pub(super) fn identify(&self, questions: &str) -> Result<Vec<String>> {
        self.succeed(self.cargo("run").args(["--bin", "identify"]), questions)
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command.args([subcommand, "--quiet", "--offline", "--target-dir", "target"]);
        command.current_dir(&self.dir);
        command
    }

    fn succeed(&self, command: &mut Command, input: &str) -> Result<Vec<String>> {
        let output = converse(command, input)?;
        ensure!(output.status.success(), "{:.4000}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.lines().map(str::to_owned).collect())
    }
}

impl fmt::Display for Scratch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lacking = Table::ALL.iter().filter(|table| !self.tables.contains(table));
        let lacking = Vec::from_iter(lacking.map(|table| table.name())).join(", ");
        write!(f, "{:.1} MB of Rust", self.bytes as f64 / 1e6)?;
        if lacking.is_empty() { Ok(()) } else { write!(f, " without {lacking}") }
    }
}
