//! The `tdgen` command.

mod actions;
mod depfile;
mod destination;
mod failure;
mod llvm_spelling;
mod options;
mod progress;
mod terminal;

use std::io::Read;
use std::process::ExitCode;

use tdgen::Config;

use self::failure::Failure;
use self::options::Options;
use self::progress::Progress;

fn main() -> ExitCode {
    match run(&Options::from_command_line()) {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(failure) => {
            terminal::complain(&failure);
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Failure> {
    let config = configure(options)?;
    let progress = Progress::start("evaluating");
    let records = config.load()?;
    progress.hide(|| terminal::remark(&records));
    let included = records.files().skip(usize::from(options.root().is_some()));
    let depfile =
        options.depfile().map(|(path, target)| depfile::stage(path, &target, included, &records));
    let depfile = depfile.transpose()?;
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
    config = options.include_dirs.iter().fold(config, Config::include_dir);
    config = options.macros.iter().fold(config, Config::define);
    if !options.tables.is_empty() {
        config = config.tables(options.tables.iter().copied());
    }
    config = options.only.iter().fold(config, Config::only);
    Ok(config.with_loader(|loader| {
        let loader = loader.warn_of_unused_arguments(!options.no_warn_on_unused_template_args);
        loader.keep_history(options.action.explain.is_some())
    }))
}

fn read_standard_input() -> Result<Vec<u8>, Failure> {
    // Enough for the loader to see that it is too much.
    let most = tdgen::records::MOST_SOURCE_BYTES as u64 + 4;
    let mut bytes = Vec::new();
    let outcome = std::io::stdin().take(most).read_to_end(&mut bytes);
    outcome
        .map(|_| bytes)
        .map_err(|cause| Failure::Other(format!("cannot read standard input: {cause}")))
}
