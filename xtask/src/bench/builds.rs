//! tdgen as a part of a build. A build from nothing takes a minute or so, and is timed once.

use std::process::Command;
use std::{env, fs};

use anyhow::Result;

use super::report::Findings;
use super::setup::Bench;
use crate::cargo;
use crate::llvm::Input;
use crate::workspace::workspace_root;

/// When Cargo runs it, it has no `ROOT` and does nothing.
const BUILD_SCRIPT: &str = r#"
fn main() -> Result<(), tdgen::Error> {
    let Some(root) = std::env::var_os("ROOT") else { return Ok(()) };
    let dirs = std::env::var_os("INCLUDE_DIRS").unwrap_or_default();
    std::env::split_paths(&dirs).fold(tdgen::Config::new(root), tdgen::Config::include_dir).generate()
}
"#;

/// With `--check`, which does all but write, so that the checkout stays as it is.
pub(super) fn regenerate(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let target_dir = tempfile::tempdir()?;
    let mut command = cargo::command(&workspace_root());
    command.args(["xtask", "regenerate", "--check"]).env("CARGO_TARGET_DIR", target_dir.path());
    let run = || bench.stopwatch.time(&command);
    findings.add_timing("`cargo xtask regenerate`, with nothing built", run()?);
    findings.add_timing("`cargo xtask regenerate`, again", bench.sampler.median(&run)?);
    Ok(())
}

/// In a crate of its own, where this workspace's profiles optimise nothing.
pub(super) fn build_script(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let (dir, root) = (tempfile::tempdir()?, workspace_root());
    let manifest = format!(
        "package = {{ name = 'user', edition = '2024' }}
        lib.path = 'lib.rs'
        build-dependencies.tdgen.path = {:?}
        [workspace]",
        root.join("codegen/tdgen")
    );
    for (file, text) in [("Cargo.toml", &*manifest), ("build.rs", BUILD_SCRIPT), ("lib.rs", "")] {
        fs::write(dir.path().join(file), text)?;
    }
    fs::copy(root.join("Cargo.lock"), dir.path().join("Cargo.lock"))?;
    let mut build = cargo::command(dir.path());
    // Cargo builds only path dependencies incrementally, and a user's tdgen is not one.
    build.args(["build", "--offline", "--target-dir=target"]).env("CARGO_INCREMENTAL", "0");
    findings.add_timing("Compiling a `build.rs` and tdgen", bench.stopwatch.time(&build)?);
    let script = cargo::file_named(&cargo::build(&mut build)?, "build-script-build")?;

    let riscv = Some(Input::own("examples/riscv/isa/RISCV.td"));
    let riscv = riscv.filter(|input| bench.wants(&input.name));
    for input in riscv.into_iter().chain(bench.own_and("Sparc", findings)?) {
        let cost = bench.sampler.median(&|| {
            let (mut script, out_dir) = (Command::new(&script), tempfile::tempdir()?);
            script.env("INCLUDE_DIRS", env::join_paths(&input.include_dirs)?);
            bench.stopwatch.time(script.env("ROOT", &input.root).env("OUT_DIR", out_dir.path()))
        })?;
        findings.add_timing(format_args!("An unoptimised `build.rs`, {}", input.name), cost);
    }
    Ok(())
}
