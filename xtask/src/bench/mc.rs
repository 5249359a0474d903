//! `amdgpu-mc` against `llvm-mc`, and the library's decoder alone.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::library;
use super::report::Findings;
use super::row::{Goal, Row};
use super::setup::Bench;
use crate::cargo::{self, Profile};
use crate::mc::{Isa, Mc, hex};
use crate::process;

const LINES: usize = 500_000;
const PROCESSORS: [&str; 2] = ["gfx900", "gfx1200"];

/// Each action, with the extension of its input and the speed-up that is its goal.
const DIRECTIONS: [(&str, &str, f64); 2] =
    [("--show-encoding", "s", 20.0), ("--disassemble", "txt", 5.0)];

/// On random instructions of every opcode, in a random order.
pub(super) fn both_directions(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let theirs = Mc::llvm(bench.llvm.either_program("llvm-mc")?);
    let (isa, ours) = (Isa::load()?, Mc::ours(Profile::Release)?);
    let decode_rate = cargo::example("amdgpu-backend", "decode-rate")?;
    let dir = tempfile::tempdir()?;
    let processors = Vec::from_iter(PROCESSORS.into_iter().filter(|name| bench.wants(name)));
    process::in_parallel(&processors, |name| write_inputs(&isa, &ours, name, dir.path()))?;

    for processor in processors {
        let input = |extension| dir.path().join(processor).with_extension(extension);
        for (action, extension, goal) in DIRECTIONS {
            let time =
                |mc: &Mc| bench.stopwatch.time(&mc.command(processor, action, &input(extension)));
            let race = bench.sampler.race(processor, &|| time(&ours), &|| time(&theirs))?;
            findings.add_row(Row::single(&format!("amdgpu-mc {action}"), Goal::times(goal), race));
        }
        let mut decode_rate = Command::new(&decode_rate);
        for (_, rate) in library::figures_of(decode_rate.arg(processor).arg(input("bin")))? {
            findings.add_timing(format_args!("`Decoder::decode_into`, {processor}"), rate);
        }
    }
    Ok(())
}

/// Writes instructions into `dir`: as assembly, as numbers and as bytes.
fn write_inputs(isa: &Isa, ours: &Mc, processor: &str, dir: &Path) -> Result<()> {
    let path = |extension| dir.join(processor).with_extension(extension);
    let (lines, encodings) = valid_lines(isa, ours, processor)?;
    let numbers = encodings.iter().map(|bytes| hex(bytes, "0x", ",") + "\n");
    fs::write(path("s"), lines.join("\n") + "\n")?;
    fs::write(path("txt"), String::from_iter(numbers))?;
    Ok(fs::write(path("bin"), encodings.concat())?)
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
