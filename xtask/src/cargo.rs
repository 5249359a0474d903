//! Building with Cargo.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::process;
use crate::workspace::workspace_root;

/// Has Cargo list its [`artifacts`] on standard output.
pub(crate) const LIST_ARTIFACTS: &str = "--message-format=json-render-diagnostics";

#[derive(Clone, Copy)]
pub(crate) enum Profile {
    /// Quick to build, and has its overflow checks. For comparing answers.
    Dev,
    /// For timing.
    Release,
}

/// What one crate was compiled to.
#[derive(Deserialize)]
pub(crate) struct Artifact {
    pub filenames: Vec<PathBuf>,
    /// Whether it was up to date already.
    pub fresh: bool,
}

/// Cargo, to be run in `dir`.
pub(crate) fn command(dir: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(dir);
    cargo
}

/// Builds a binary of the workspace, and returns its path.
pub(crate) fn binary(package: &str, name: &str, profile: Profile) -> Result<PathBuf> {
    let profile = match profile {
        Profile::Dev => "dev",
        Profile::Release => "release",
    };
    program(name, &["--package", package, "--bin", name, "--profile", profile])
}

/// Builds an example of the workspace for timing, and returns its path.
pub(crate) fn example(package: &str, name: &str) -> Result<PathBuf> {
    program(name, &["--package", package, "--example", name, "--release"])
}

fn program(name: &str, options: &[&str]) -> Result<PathBuf> {
    let built = build(command(&workspace_root()).arg("build").args(options))?;
    file_named(&built, name)
}

/// Runs `cargo`, a `cargo build`, and gives what it is made of, dependencies first.
pub(crate) fn build(cargo: &mut Command) -> Result<Vec<Artifact>> {
    let messages =
        process::succeed(cargo.args(["--quiet", LIST_ARTIFACTS]).stderr(Stdio::inherit()))?;
    Ok(artifacts(&messages))
}

/// The artifacts among Cargo's `messages`.
pub(crate) fn artifacts(messages: &str) -> Vec<Artifact> {
    messages.lines().filter_map(|message| serde_json::from_str(message).ok()).collect()
}

/// The last of `artifacts` whose file's name starts with `name`.
pub(crate) fn file_named(artifacts: &[Artifact], name: &str) -> Result<PathBuf> {
    let is_named = |path: &&PathBuf| {
        path.file_name().is_some_and(|file| file.to_string_lossy().starts_with(name))
    };
    let mut files = artifacts.iter().filter_map(|artifact| artifact.filenames.first());
    files.rfind(is_named).cloned().with_context(|| format!("Cargo did not say where {name} is"))
}
