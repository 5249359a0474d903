//! Whole programs: `riscv-mc` and `tdgen mc` against other assemblers and disassemblers.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::report::Findings;
use super::row::{Goal, Row};
use super::setup::Bench;
use crate::cargo::Profile;
use crate::llvm::Missing;
use crate::mos6502::{self, ORIGIN};
use crate::riscv::{self, Assembler, CSMITH_FLAGS, SYSROOT, Toolchain};

/// So many lines are compiled. The large input has ten copies of them, with other names.
const LINES: usize = 100_000;

pub(super) fn riscv(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let (tools, dir) = (Toolchain::find(bench.llvm, Profile::Release)?, tempfile::tempdir()?);
    let programs = compiled_programs(&tools, dir.path())?;
    let mut inputs =
        vec![("100,000 lines", joined(&programs, 1)), ("1,000,000 lines", joined(&programs, 10))];
    inputs.extend(
        bench.assembly.map(fs::read_to_string).transpose()?.map(|text| ("the given file", text)),
    );

    let (source, object) = (dir.path().join("input.s"), dir.path().join("output.o"));
    for (name, text) in inputs.into_iter().filter(|(name, _)| bench.wants(name)) {
        fs::write(&source, text)?;
        let time = |assembler| bench.stopwatch.time(&tools.assemble(assembler, &source, &object));
        for (rival, action) in [
            (Assembler::Llvm, "riscv-mc against llvm-mc"),
            (Assembler::Gnu, "riscv-mc against GNU as"),
        ] {
            let race = bench.sampler.race(name, &|| time(Assembler::Ours), &|| time(rival))?;
            findings.add_row(Row::single(action, Goal::times(5.0).in_memory(1.0), race));
        }
    }

    let (libc, objdump) =
        (Path::new(SYSROOT).join("lib/libc.so.6"), bench.llvm.program("llvm-objdump")?);
    let time = |program, option| bench.stopwatch.time(Command::new(program).arg(option).arg(&libc));
    let race = bench
        .sampler
        .race("libc", &|| time(&tools.riscv_mc, "--objdump"), &|| time(&objdump, "-d"))?;
    findings.add_row(Row::single("riscv-mc --objdump", Goal::times(5.0), race));
    Ok(())
}

/// Csmith's programs, at each level of optimisation by turns, until there are enough lines.
fn compiled_programs(tools: &Toolchain, dir: &Path) -> Result<Vec<String>> {
    let (mut programs, mut lines) = (Vec::new(), 0);
    for (seed, level) in (1..).zip(["-O0", "-O1", "-O2"].into_iter().cycle()) {
        let flags = [&CSMITH_FLAGS[..], &[level, "-fno-addrsig"]].concat();
        let program = tools.compile(&riscv::csmith(seed, dir)?, &flags)?;
        lines += program.lines().count();
        programs.push(program);
        if lines >= LINES {
            break;
        }
    }
    Ok(programs)
}

/// One file of so many copies of each program, where each has its own labels.
fn joined(programs: &[String], copies: usize) -> String {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || "._$".contains(c);
    let mut text = String::new();
    for (number, program) in programs.iter().cycle().take(copies * programs.len()).enumerate() {
        let labels: HashSet<_> = program.lines().filter_map(defined_symbol).collect();
        // GNU `as` does not know all that these name.
        let lines = program.split_inclusive('\n').filter(|line| !line.starts_with("\t.attribute"));
        for piece in lines.flat_map(|line| line.split_inclusive(|c| !is_in_name(c))) {
            match piece.split_at(piece.trim_end_matches(|c| !is_in_name(c)).len()) {
                (name, end) if labels.contains(name) => text += &format!("{name}_{number}{end}"),
                _ => text += piece,
            }
        }
    }
    text
}

fn defined_symbol(line: &str) -> Option<&str> {
    let is_common = line.starts_with("\t.comm\t");
    let (name, _) = line.trim_start_matches("\t.comm\t").split_once(if is_common {
        [','; 2]
    } else {
        [':', '=']
    })?;
    Some(name.trim_end())
}

/// Both read the description of the processor as a part of each run.
pub(super) fn mos6502(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let missing = Missing("cannot run customasm: `cargo install customasm`".to_owned());
    Command::new("customasm").arg("--version").output().context(missing)?;
    let (mut ours, mut theirs) = (mos6502::assembler(&bench.tdgen()?), Command::new("customasm"));
    let dir = tempfile::tempdir()?;
    ours.args(["--filetype=bin", "--base-address", &ORIGIN.to_string(), "ours.s", "-o", "ours"])
        .current_dir(&dir);
    theirs.args(["--quiet", "theirs.s", "-o", "theirs"]).current_dir(&dir);

    let header =
        format!("#include \"<std>/cpu/6502.asm\"\n#bankdef rom {{ #addr {ORIGIN}, #outp 0 }}\n");
    for (name, blocks) in [("700 lines", 100), ("21,000 lines", 3_000)] {
        let program = mos6502::random_program(blocks, &mut Rng::with_seed(1));
        fs::write(dir.path().join("ours.s"), &program)?;
        fs::write(dir.path().join("theirs.s"), header.clone() + &program)?;
        let race = bench
            .sampler
            .race(name, &|| bench.stopwatch.time(&ours), &|| bench.stopwatch.time(&theirs))?;
        ensure!(
            fs::read(dir.path().join("ours"))? == fs::read(dir.path().join("theirs"))?,
            "the images differ"
        );
        findings.add_row(Row::single("tdgen mc against customasm", Goal::times(2.0), race));
    }
    Ok(())
}
