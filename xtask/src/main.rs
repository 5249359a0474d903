//! Development tasks, run as `cargo xtask`.

mod bench;
mod cargo;
mod conformance;
mod llvm;
mod mc;
mod mos6502;
mod packaging;
mod process;
mod regenerate;
mod riscv;
mod stopwatch;
mod workspace;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Rewrite generated/ from defs/amdgpu
    Regenerate(regenerate::Args),
    /// Compare tdgen's answers with LLVM's
    Conformance(conformance::Command),
    /// Time tdgen and LLVM side by side
    Bench(bench::Args),
    /// Install tdgen and follow the tutorial, from its packages and from git
    Packaging,
    /// Rewrite the answers of llvm-mc that the backend's tests keep
    RecordMc(llvm::Llvm),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Regenerate(args) => regenerate::run(&args),
        Task::Conformance(args) => conformance::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Packaging => packaging::run(),
        Task::RecordMc(llvm) => conformance::record_mc(&llvm),
    }
}
