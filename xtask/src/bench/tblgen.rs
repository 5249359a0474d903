//! The `tdgen` command, against `llvm-tblgen` where that can do the same.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::report::Findings;
use super::row::{Goal, Race, Row};
use super::setup::Bench;
use crate::llvm::{self, Input};
use crate::process;
use crate::stopwatch::Cost;

const NULL_BACKEND: &str = "--null-backend";

/// The runs in which LLVM makes the tables of one `--gen-rust`.
const GENERATORS: [&str; 8] = [
    "--gen-instr-info",
    "--gen-register-info",
    "--gen-subtarget",
    "--gen-asm-matcher",
    "--gen-asm-writer",
    "--gen-emitter",
    "--gen-disassembler",
    "--gen-searchable-tables",
];

pub(super) fn evaluate(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let races = race_each(bench, NULL_BACKEND, &bench.llvm.targets()?)?;
    if let Some(amdgpu) = races.iter().find(|race| race.input == "AMDGPU") {
        let goal = Goal::times(10.0).in_memory(1.0 / 3.0);
        findings.add_row(Row::single(NULL_BACKEND, goal, amdgpu.clone()));
    }
    let goal = Goal::times(5.0).none_under(3.0).in_memory(0.5);
    findings.add_row(Row::several(NULL_BACKEND, "targets", goal, races));
    Ok(())
}

/// Every file in the `include` of MLIR and of clang that stands on its own.
pub(super) fn evaluate_others(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    let (tree, tblgen) = (bench.llvm.source()?, tblgen(bench)?);
    let mut files = llvm::td_files(&tree.join("mlir/include"))?;
    files.extend(llvm::td_files(&tree.join("clang/include"))?);
    let inputs = process::in_parallel(&files, |file| {
        let input = llvm::tree_input(tree, file);
        let mut trial = process::limited(&input.command(&tblgen, NULL_BACKEND));
        Ok((bench.wants(&input.name) && trial.output()?.status.success()).then_some(input))
    })?;
    let races = race_each(bench, NULL_BACKEND, &Vec::from_iter(inputs.into_iter().flatten()))?;
    let goal = Goal::times(3.0).none_under(1.0);
    findings.add_row(Row::several(NULL_BACKEND, "files of MLIR and clang", goal, races));
    Ok(())
}

pub(super) fn print_records(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    const ACTION: &str = "--print-records";
    let races = race_each(bench, ACTION, &bench.llvm.targets()?)?;
    findings.add_row(Row::several(ACTION, "targets", Goal::times(5.0), races));
    Ok(())
}

pub(super) fn dump_json(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    const ACTION: &str = "--dump-json";
    let targets = [bench.llvm.target("AArch64")?, bench.llvm.target("X86")?];
    for race in race_each(bench, ACTION, &targets)? {
        findings.add_row(Row::single(ACTION, Goal::times(20.0).in_memory(0.1), race));
    }
    Ok(())
}

/// Only the generators of the sources' own version can read them. Without those, tdgen runs alone.
pub(super) fn gen_rust(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    const ACTION: &str = "--gen-rust";
    let targets = ["AMDGPU", "RISCV", "AArch64"].into_iter().filter(|name| bench.wants(name));
    let targets: Vec<_> = targets.map(|name| bench.llvm.target(name)).collect::<Result<_>>()?;
    let (tdgen, tblgen) = (bench.tdgen()?, bench.llvm.source_program("llvm-tblgen"));
    let tblgen = findings.unless_missing("LLVM's side of --gen-rust", tblgen)?;
    for target in &targets {
        let ours = || {
            // A new directory each time, since files that are up to date are not written.
            let dir = tempfile::tempdir()?;
            let mut command = target.command(&tdgen, ACTION);
            command.arg("--bindings").arg(crate::llvm::bindings());
            bench.stopwatch.time(command.arg("--out-dir").arg(dir.path()))
        };
        if let Some(tblgen) = &tblgen {
            let theirs = || run_generators(bench, tblgen, target);
            let race = bench.sampler.race(&target.name, &ours, &theirs)?;
            findings.add_row(Row::single(ACTION, Goal::times(20.0), race));
        } else {
            let cost = bench.sampler.median(&ours)?;
            findings.add_timing(format_args!("`{ACTION}`, {}", target.name), cost);
        }
    }
    Ok(())
}

fn run_generators(bench: &Bench<'_>, tblgen: &Path, target: &Input) -> Result<Cost> {
    GENERATORS.iter().try_fold(Cost::default(), |cost, generator| {
        Ok(cost.then(bench.stopwatch.time(&target.command(tblgen, generator))?))
    })
}

/// The error is in the last line. It is a misspelt name, for which every def is a candidate.
pub(super) fn diagnostics(bench: &Bench<'_>, findings: &mut Findings) -> Result<()> {
    const BAD_INPUT: i32 = 1;
    let (tdgen, dir) = (bench.tdgen()?, tempfile::tempdir()?);
    for input in bench.own_and("AMDGPU", findings)? {
        let explain = input.command(&tdgen, "--explain=DS_ADD_U32.mayStore");
        let cost = bench.sampler.median(&|| bench.stopwatch.time(&explain))?;
        findings.add_timing(format_args!("`--explain`, {}", input.name), cost);

        let root = dir.path().join("Misspelt.td");
        fs::write(&root, "include \"AMDGPU.td\"\ndefvar add = DS_ADD_U23;\n")?;
        let fail = Input { root, ..input.clone() }.command(&tdgen, NULL_BACKEND);
        let cost = bench.sampler.median(&|| bench.stopwatch.time_to_status(&fail, BAD_INPUT))?;
        findings.add_timing(format_args!("An error in the last line, {}", input.name), cost);
    }
    Ok(())
}

fn tblgen(bench: &Bench<'_>) -> Result<PathBuf> {
    bench.llvm.either_program("llvm-tblgen")
}

fn race_each(bench: &Bench<'_>, action: &str, inputs: &[Input]) -> Result<Vec<Race>> {
    let (tblgen, tdgen) = (tblgen(bench)?, bench.tdgen()?);
    eprintln!("  against {}", tblgen.display());
    let race = |input: &Input| {
        let time = |program| bench.stopwatch.time(&input.command(program, action));
        bench.sampler.race(&input.name, &|| time(&tdgen), &|| time(&tblgen))
    };
    inputs.iter().filter(|input| bench.wants(&input.name)).map(race).collect()
}
