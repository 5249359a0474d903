//! Evaluating and dumping LLVM's own files.

use anyhow::Result;

use super::{Args, Row, race};
use crate::llvm::{self, Input};
use crate::process::{self, Profile};

pub(super) fn evaluate_targets(args: &Args) -> Result<Vec<Row>> {
    on_all_targets(args, "--null-backend")
}

pub(super) fn print_records(args: &Args) -> Result<Vec<Row>> {
    on_all_targets(args, "--print-records")
}

pub(super) fn dump_json(args: &Args) -> Result<Vec<Row>> {
    let mut targets = args.llvm.targets()?;
    targets.retain(|target| ["AArch64", "X86"].contains(&&*target.name));
    rows(args, "--dump-json", &targets)
}

/// Every file of MLIR and clang that stands on its own, tests aside.
pub(super) fn evaluate_others(args: &Args) -> Result<Vec<Row>> {
    let (tree, tblgen) = (args.llvm.source()?, args.llvm.program("llvm-tblgen")?);
    let mut inputs = Vec::new();
    for dir in ["mlir/include", "clang/include"] {
        for file in llvm::td_files(&tree.join(dir))? {
            let input = llvm::tree_input(tree, &file);
            let stands_alone = input.command(&tblgen, "--null-backend").output()?.status.success();
            inputs.extend(stands_alone.then_some(input));
        }
    }
    let rows = rows(args, "--null-backend", &inputs)?;
    Ok(vec![Row::mean(format!("`--null-backend`, {} files of MLIR and clang", rows.len()), &rows)])
}

fn on_all_targets(args: &Args, action: &str) -> Result<Vec<Row>> {
    let mut rows = rows(args, action, &args.llvm.targets()?)?;
    let mean = Row::mean(format!("`{action}`, {} targets", rows.len()), &rows);
    rows.retain(|row| row.work.ends_with("AMDGPU"));
    rows.push(mean);
    Ok(rows)
}

fn rows(args: &Args, action: &str, inputs: &[Input]) -> Result<Vec<Row>> {
    let (tdgen, tblgen) = (
        process::build("tdgen-cli", "tdgen", Profile::Release)?,
        args.llvm.program("llvm-tblgen")?,
    );
    let row = |input: &Input| {
        let costs = race(
            args.runs,
            &mut [input.command(&tdgen, action)],
            &mut [input.command(&tblgen, action)],
        )?;
        Ok(Row::measured(format!("`{action}`, {}", input.name), costs))
    };
    inputs.iter().map(row).collect()
}
