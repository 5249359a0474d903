//! `cargo xtask bench`: tdgen and LLVM side by side, and tdgen's other ways in.

mod builds;
mod chart;
mod growth;
mod library;
mod mc;
mod programs;
mod report;
mod row;
mod sampling;
mod setup;
mod tblgen;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser};

use self::report::{Findings, Results};
use self::sampling::Sampler;
use self::setup::Bench;
use crate::llvm::{Llvm, Missing};
use crate::stopwatch::Stopwatch;

struct Suite {
    name: &'static str,
    about: &'static str,
    run: fn(&Bench<'_>, &mut Findings) -> Result<()>,
}

#[rustfmt::skip]
const SUITES: &[Suite] = &[
    Suite { name: "evaluate", about: "--null-backend on LLVM's targets", run: tblgen::evaluate },
    Suite { name: "evaluate-others", about: "--null-backend on MLIR's and clang's files", run: tblgen::evaluate_others },
    Suite { name: "print-records", about: "--print-records on LLVM's targets", run: tblgen::print_records },
    Suite { name: "dump-json", about: "--dump-json on AArch64 and X86", run: tblgen::dump_json },
    Suite { name: "gen-rust", about: "--gen-rust against LLVM's eight generators", run: tblgen::gen_rust },
    Suite { name: "amdgpu-mc", about: "amdgpu-mc against llvm-mc, and the decoder alone", run: mc::both_directions },
    Suite { name: "riscv-mc", about: "riscv-mc against llvm-mc, GNU as and llvm-objdump", run: programs::riscv },
    Suite { name: "mos6502", about: "tdgen mc against customasm", run: programs::mos6502 },
    Suite { name: "library", about: "each stage of the library, in process", run: library::stages },
    Suite { name: "diagnostics", about: "--explain, and a run that ends in an error", run: tblgen::diagnostics },
    Suite { name: "lookups", about: "lookups in the generated tables", run: library::lookups },
    Suite { name: "growth", about: "--gen-rust on inputs that are large in one way each, within 2 GB", run: growth::shapes },
    Suite { name: "regenerate", about: "cargo xtask regenerate, cold and warm", run: builds::regenerate },
    Suite { name: "build-script", about: "an unoptimised build.rs", run: builds::build_script },
];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    llvm: Llvm,

    /// The suites to run [default: all that can be]
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| PossibleValue::new(suite.name).help(suite.about))))]
    suites: Vec<String>,

    /// Take only the inputs whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    filter: String,

    /// How many times each side runs [default: 9 under 0.1 s, 5 under 1 s, and else 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,

    /// Also print a row for each input
    #[arg(long)]
    each: bool,

    /// Draw the speed-ups, as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,

    /// Keep the figures here, and report those of the suites that are not run from here
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,

    /// Also time the assemblers on this file, which is for RV64GC
    #[arg(long, value_name = "FILE")]
    assembly: Option<PathBuf>,

    /// Time this program in place of a release build of tdgen-cli
    #[arg(long, value_name = "FILE")]
    tdgen: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut results = args.results.as_deref().map(Results::read).transpose()?.unwrap_or_default();
    let bench = Bench {
        llvm: &args.llvm,
        filter: &args.filter,
        tdgen: args.tdgen.as_deref(),
        assembly: args.assembly.as_deref(),
        stopwatch: Stopwatch::build()?,
        sampler: Sampler { runs: args.runs },
    };
    let is_named = |suite: &Suite| args.suites.iter().any(|name| name == suite.name);
    let mut failed = Vec::new();
    for suite in SUITES.iter().filter(|suite| args.suites.is_empty() || is_named(suite)) {
        eprintln!("{}: {}", suite.name, suite.about);
        let (start, mut findings) = (Instant::now(), Findings::default());
        if let Err(error) = (suite.run)(&bench, &mut findings) {
            failed.extend((is_named(suite) || !error.is::<Missing>()).then_some(suite.name));
            findings.lack(suite.about, &error);
        }
        eprintln!("  done in {:.0} s", start.elapsed().as_secs_f64());
        results.insert(suite.name, findings);
        args.results.iter().try_for_each(|path| results.write(path))?;
    }

    let findings = results.in_order(SUITES.iter().map(|suite| suite.name));
    print!("{}", report::markdown(&findings, args.each));
    if let Some(path) = &args.chart {
        fs::write(path, chart::draw(&findings.rows))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    ensure!(failed.is_empty(), "these suites failed: {}", failed.join(", "));
    Ok(())
}
