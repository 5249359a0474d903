//! `amdgpu-mc` against `llvm-mc`, and the library's decoder alone.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::{Args, Row, race};
use crate::mc::{Isa, Mc, file_of, hex};
use crate::process::Profile;
use crate::workspace_root;

const LINES: usize = 500_000;
const PROCESSORS: [&str; 2] = ["gfx900", "gfx1200"];

/// Both directions, on random instructions of every opcode in a random order.
pub(super) fn both_directions(args: &Args) -> Result<Vec<Row>> {
    let (isa, ours, theirs) = (Isa::load()?, Mc::ours(Profile::Release)?, Mc::llvm(&args.llvm)?);
    let mut rows = Vec::new();
    for processor in PROCESSORS {
        let (lines, encodings) = valid_lines(&isa, &ours, processor)?;
        let numbers = Vec::from_iter(encodings.iter().map(|bytes| hex(bytes, "0x", ",")));
        for (action, lines) in [("--show-encoding", lines), ("--disassemble", numbers)] {
            let input = file_of(&lines)?;
            let [ours, theirs] =
                [&ours, &theirs].map(|mc| mc.command(processor, action, input.path()));
            let costs = race(args.runs, &mut [ours], &mut [theirs])?;
            rows.push(Row::measured(format!("`amdgpu-mc {action}`, {processor}"), costs));
        }
        decode_rate(processor, &encodings.concat())?;
    }
    Ok(rows)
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
fn decode_rate(processor: &str, code: &[u8]) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, code)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(workspace_root());
    cargo.args([
        "run",
        "--quiet",
        "--release",
        "--package=amdgpu-backend",
        "--example=decode-rate",
    ]);
    ensure!(cargo.arg(processor).arg(file.path()).status()?.success(), "decode-rate failed");
    Ok(())
}
