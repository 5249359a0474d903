//! `tdgen mc`: an assembler and disassembler, straight from the definitions.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use tdgen::records::Style;
use tdgen::{Config, Loaded, Table};
use tdgen_mc::{Program, with_two_dashes};

use crate::destination::Destination;
use crate::failure::Failure;
use crate::options::Inputs;
use crate::progress::Progress;
use crate::terminal;

/// Assembles and disassembles programs, straight from the definitions of their instructions.
#[derive(Parser)]
#[command(name = "tdgen mc", bin_name = "tdgen mc")]
struct Options {
    /// The root .td file
    #[arg(long, value_name = "FILE")]
    isa: PathBuf,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    program: tdgen_mc::Options,
}

pub(crate) fn main() -> ExitCode {
    let mut options =
        Options::parse_from(with_two_dashes(&Options::command(), std::env::args_os().skip(1)));
    options.program.include_dirs.clone_from(&options.inputs.include_dirs);
    let style = terminal::style(None, io::stderr().is_terminal());
    let (failure, status) = match load(&options, style) {
        Ok(target) => match Program::new(target, ()).run(
            &options.program,
            &mut io::stdout(),
            &mut io::stderr(),
        ) {
            Ok(outcome) => return outcome.into(),
            Err(error) => (Failure::Other(error.to_string()), error.exit_status().into()),
        },
        Err(failure) => (failure, ExitCode::FAILURE),
    };
    terminal::complain(&failure, style);
    status
}

fn load(options: &Options, style: Style) -> Result<Loaded, Failure> {
    let config = options.inputs.configure(Config::new(&options.isa), true);
    let config = config.tables(options.program.disassembles().then_some(Table::Decoder));
    let progress = Progress::start("evaluating");
    let records = config.load()?;
    progress.hide(|| terminal::remark(&records, records.messages(), style));
    // The output must not replace a definition.
    Destination::new(options.program.output(), false, &records)?;
    progress.enter("checking the target");
    let (target, warnings) = config.load_target(&records)?;
    progress.hide(|| terminal::remark(&records, &warnings, style));
    Ok(target)
}
