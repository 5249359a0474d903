//! `amdgpu-mc` against `llvm-mc`, and the library's decoder alone.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::{Args, Row, race};
use crate::mc::{Isa, Mc, hex};
use crate::process::Profile;
use crate::workspace_root;

const LINES: usize = 500_000;
const PROCESSORS: [&str; 2] = ["gfx900", "gfx1200"];

/// Both directions, on random instructions of every opcode in a random order.
pub(super) fn both_directions(args: &Args) -> Result<Vec<Row>> {
    let (ours, theirs) = (Mc::ours(Profile::Release)?, Mc::llvm(&args.llvm)?);
    let dir = tempfile::tempdir()?;
    // A child's peak memory counts its parent's, so another process makes the inputs.
    let made = Command::new(env::current_exe()?).arg("mc-inputs").arg(dir.path()).status()?;
    ensure!(made.success(), "the inputs could not be made");

    let mut rows = Vec::new();
    for processor in PROCESSORS {
        let input = |extension| dir.path().join(processor).with_extension(extension);
        for (action, input) in [("--show-encoding", input("s")), ("--disassemble", input("txt"))] {
            let [ours, theirs] = [&ours, &theirs].map(|mc| mc.command(processor, action, &input));
            let costs = race(args.runs, &mut [ours], &mut [theirs])?;
            rows.push(Row::measured(format!("`amdgpu-mc {action}`, {processor}"), costs));
        }
        decode_rate(processor, &input("bin"))?;
    }
    Ok(rows)
}

/// Writes each processor's instructions into `dir`: as assembly, as numbers and as bytes.
pub(crate) fn write_inputs(dir: &Path) -> Result<()> {
    let (isa, ours) = (Isa::load()?, Mc::ours(Profile::Release)?);
    for processor in PROCESSORS {
        let path = |extension| dir.join(processor).with_extension(extension);
        let (lines, encodings) = valid_lines(&isa, &ours, processor)?;
        let numbers = encodings.iter().map(|bytes| hex(bytes, "0x", ",") + "\n");
        fs::write(path("s"), lines.join("\n") + "\n")?;
        fs::write(path("txt"), String::from_iter(numbers))?;
        fs::write(path("bin"), encodings.concat())?;
    }
    Ok(())
}

fn valid_lines(isa: &Isa, ours: &Mc, processor: &str) -> Result<(Vec<String>, Vec<Vec<u8>>)> {
    let rng = &mut Rng::with_seed(1);
    let mut valid = Vec::new();
    while valid.len() < LINES {
        let lines = Vec::from_iter((0..20).flat_map(|_| isa.every_opcode(processor, rng)));
        let answers = ours.assemble(processor, &lines)?;
        ensure!(answers.iter().any(Option::is_some), "nothing assembles on {processor}");
        valid.extend(
            lines.into_iter().zip(answers).filter_map(|(line, made)| Some((line, made?.bytes))),
        );
    }
    rng.shuffle(&mut valid);
    Ok(valid.into_iter().take(LINES).unzip())
}

/// The example prints its own line.
fn decode_rate(processor: &str, code: &Path) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace_root());
    cargo.args([
        "run",
        "--quiet",
        "--release",
        "--package=amdgpu-backend",
        "--example=decode-rate",
    ]);
    ensure!(cargo.arg(processor).arg(code).status()?.success(), "decode-rate failed");
    Ok(())
}
