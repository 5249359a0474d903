//! One `--gen-rust` run against the eight runs in which LLVM makes the same tables.

use anyhow::Result;

use super::{Args, Row, race};
use crate::process::{self, Profile};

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

pub(super) fn largest_targets(args: &Args) -> Result<Vec<Row>> {
    let tdgen = process::build("tdgen-cli", "tdgen", Profile::Release)?;
    let tblgen = args.llvm.source_program("llvm-tblgen")?;
    let mut targets = args.llvm.targets()?;
    targets.retain(|target| ["AArch64", "AMDGPU", "RISCV"].contains(&&*target.name));

    let mut rows = Vec::new();
    for target in targets {
        let dir = tempfile::tempdir()?;
        let mut ours = target.command(&tdgen, "--gen-rust");
        ours.arg("--out-dir").arg(dir.path());
        let mut theirs = GENERATORS.map(|generator| target.command(&tblgen, generator));
        let costs = race(args.runs, &mut [ours], &mut theirs)?;
        rows.push(Row::measured(format!("`--gen-rust`, {}", target.name), costs));
    }
    Ok(rows)
}
