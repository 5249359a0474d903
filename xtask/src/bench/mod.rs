//! `cargo xtask bench`: tdgen and LLVM, side by side.

mod gen_rust;
mod mc;
mod measure;
mod records;
mod report;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

pub(crate) use self::mc::write_inputs as write_mc_inputs;
pub(crate) use self::measure::{Cost, cost_of, race};
pub(crate) use self::report::Row;
use crate::llvm::Llvm;

struct Suite {
    name: &'static str,
    needs_sources: bool,
    run: fn(&Args) -> Result<Vec<Row>>,
}

const SUITES: &[Suite] = &[
    Suite { name: "evaluate", needs_sources: true, run: records::evaluate_targets },
    Suite { name: "evaluate-others", needs_sources: true, run: records::evaluate_others },
    Suite { name: "print-records", needs_sources: true, run: records::print_records },
    Suite { name: "dump-json", needs_sources: true, run: records::dump_json },
    Suite { name: "gen-rust", needs_sources: true, run: gen_rust::largest_targets },
    Suite { name: "amdgpu-mc", needs_sources: false, run: mc::both_directions },
];

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub llvm: Llvm,

    /// The suites to run [default: all that can be]
    #[arg(value_parser = PossibleValuesParser::new(SUITES.iter().map(|suite| suite.name)))]
    suites: Vec<String>,

    /// How many times each side runs; figures are medians
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    pub runs: u32,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let mut rows = Vec::new();
    for suite in SUITES {
        let is_named = args.suites.iter().any(|name| name == suite.name);
        if args.suites.is_empty() && suite.needs_sources && args.llvm.source.is_none() {
            println!("{}: not run, since it needs --llvm-src DIR", suite.name);
        } else if is_named || args.suites.is_empty() {
            println!("{}", suite.name);
            rows.extend((suite.run)(args).with_context(|| format!("in the suite {}", suite.name))?);
        }
    }
    println!("\n{}", report::table(&rows));
    Ok(())
}
