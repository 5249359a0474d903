//! The `tdgen` command.

mod actions;
mod depfile;
mod destination;
mod failure;
mod llvm_spelling;
mod mc;
mod options;
mod progress;
mod terminal;

use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use tdgen::Config;
use tdgen::records::Style;

use self::failure::Failure;
use self::options::{Action, Options};
use self::progress::Progress;

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|word| word == "mc") {
        return mc::main();
    }
    let options = Options::from_command_line();
    let style = terminal::style(options.color, io::stderr().is_terminal());
    match run(&options, style) {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::complain(&failure, style);
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options, style: Style) -> Result<(), Failure> {
    let config = configure(options)?;
    let progress = Progress::start("evaluating");
    let records = config.load()?;
    progress.hide(|| terminal::remark(&records, records.messages(), style));
    let depfile = depfile::stage(options, &records)?;
    actions::perform(options, &config, &records, progress)?;
    depfile.map_or(Ok(()), destination::Staged::commit)?;
    // The process is about to end, and freeing a large input takes time.
    std::mem::forget(records);
    Ok(())
}

fn configure(options: &Options) -> Result<Config, Failure> {
    let mut config = match options.root() {
        Some(path) => Config::new(path),
        None => Config::from_source("<stdin>", read_standard_input()?),
    };
    config = options.inputs.configure(config, options.action().needs_model());
    if !options.tables.is_empty() {
        config = config.tables(options.tables.iter().copied());
    }
    config = options.only.iter().fold(config, Config::only);
    Ok(config.with_loader(|loader| {
        let loader = loader.warn_of_unused_arguments(!options.no_warn_on_unused_template_args);
        loader.keep_history(matches!(options.action(), Action::Explain { .. }))
    }))
}

fn read_standard_input() -> Result<Vec<u8>, Failure> {
    // Enough for the loader to see that it is too much.
    let most = tdgen::records::MOST_SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::new();
    let outcome = io::stdin().take(most).read_to_end(&mut bytes);
    outcome
        .map(|_| bytes)
        .map_err(|cause| Failure::Other(format!("cannot read standard input: {cause}")))
}
