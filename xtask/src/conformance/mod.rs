//! `cargo xtask conformance`: tdgen's answers against LLVM's.

mod args;
mod compiled;
mod language_tests;
mod lowering;
mod mc;
mod model;
mod programs;
mod random_programs;
mod records;
mod riscv;
mod tally;

use std::time::Instant;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};

use self::args::Args;
pub(crate) use self::mc::record as record_mc;
use self::tally::Tally;

struct Check {
    name: &'static str,
    about: &'static str,
    needs: Needs,
    run: fn(&Args) -> Result<Tally>,
}

#[derive(PartialEq)]
enum Needs {
    Programs,
    /// `--llvm-src` as well.
    Sources,
}

#[rustfmt::skip]
const CHECKS: &[Check] = &[
    Check { name: "defs-records", about: "the records of this project's definitions", needs: Needs::Programs, run: records::own },
    Check { name: "installed-records", about: "the records of the files that LLVM and MLIR install", needs: Needs::Programs, run: records::installed },
    Check { name: "random-records", about: "the records of random programs", needs: Needs::Programs, run: random_programs::check },
    Check { name: "defs-tables", about: "the target model of this project's definitions", needs: Needs::Programs, run: model::own },
    Check { name: "riscv", about: "the RISC-V example's assembler and disassembler, on random instructions", needs: Needs::Programs, run: riscv::check },
    Check { name: "riscv-programs", about: "programs that riscv-mc assembles, linked and run", needs: Needs::Programs, run: programs::linked::check },
    Check { name: "riscv-objdump", about: "the listings of Debian's libraries", needs: Needs::Programs, run: programs::listing::check },
    Check { name: "mos6502", about: "the 6502 example against ca65", needs: Needs::Programs, run: programs::mos6502::check },
    Check { name: "target-tables", about: "the target model of LLVM's targets", needs: Needs::Sources, run: model::targets },
    Check { name: "target-records", about: "the records of LLVM's targets", needs: Needs::Sources, run: records::targets },
    Check { name: "tree-records", about: "the records of every other file in LLVM's tree", needs: Needs::Sources, run: records::tree },
    Check { name: "language-tests", about: "verdicts, records and error lines on llvm/test/TableGen", needs: Needs::Sources, run: language_tests::check },
    Check { name: "synthetic-rust", about: "the compiled code of a target of 45,000 instructions, against its model", needs: Needs::Programs, run: compiled::synthetic },
    Check { name: "target-rust", about: "the compiled code of LLVM's targets, against their models", needs: Needs::Sources, run: compiled::targets },
    Check { name: "target-decoders", about: "the hook-free decoder on the inputs of LLVM's disassembler tests", needs: Needs::Sources, run: compiled::decoders },
    Check { name: "mc-random", about: "amdgpu-mc on random instructions and near misses, in both directions", needs: Needs::Programs, run: mc::random },
    Check { name: "lowering", about: "amdgpu-lower against llc and llvm-mc", needs: Needs::Programs, run: lowering::check },
    Check { name: "mc-tests", about: "amdgpu-mc on the lines of llvm/test/MC/AMDGPU", needs: Needs::Sources, run: mc::llvm_tests },
];

#[derive(clap::Args)]
pub(crate) struct Command {
    /// The checks to run [default: all that can be]
    #[arg(value_parser = PossibleValuesParser::new(CHECKS.iter().map(|check| PossibleValue::new(check.name).help(check.about))))]
    checks: Vec<String>,

    #[command(flatten)]
    args: Args,
}

pub(crate) fn run(Command { checks, args }: &Command) -> Result<()> {
    let is_named = |check: &Check| checks.iter().any(|name| name == check.name);
    let mut failed = Vec::new();
    for check in CHECKS.iter().filter(|check| checks.is_empty() || is_named(check)) {
        println!("{}: {}", check.name, check.about);
        if !is_named(check) && check.needs == Needs::Sources && args.llvm.source.is_none() {
            println!("  not run: it needs --llvm-src DIR");
            continue;
        }
        let start = Instant::now();
        let outcome = (check.run)(args);
        match &outcome {
            Ok(tally) => println!("{tally}"),
            Err(error) => println!("  could not finish: {error:#}"),
        }
        let passes = outcome.is_ok_and(|tally| tally.passes());
        let verdict = if passes { "passed" } else { "FAILED" };
        println!("  {} {verdict} in {:.0} s", check.name, start.elapsed().as_secs_f64());
        failed.extend((!passes).then_some(check.name));
    }
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}
