//! One run, from the command line to the exit status.

use std::{ffi::OsString, fs::File, io::Write, path::Path, process::ExitCode};

use clap::{Args, Command, FromArgMatches};
use same_file::Handle;
use tdgen_runtime::Opcode;

use crate::{
    Error, Isa, Options, Program, assemble, describe::describe, disassemble, input::Input,
    listing::Listing, with_two_dashes, workers::Streams,
};

/// How a run went, if nothing cut it short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// All of the input was good.
    Clean,
    /// Some of it was bad, and was reported.
    BadInput,
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Clean => Self::SUCCESS,
            Outcome::BadInput => Self::FAILURE,
        }
    }
}

impl<T: Isa<H>, H: Clone + Send + Sync> Program<T, H> {
    /// Parses `arguments`, of which the first is the command's name, and [runs](Self::run). Help
    /// goes to `output`, and any failure to `errors`.
    pub fn main(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
        output: &mut (dyn Write + Send),
        errors: &mut (dyn Write + Send),
    ) -> ExitCode {
        // The status still tells of a failure that cannot be shown.
        match self.parse(arguments).map(|options| self.run(&options, output, errors)) {
            Ok(Ok(outcome)) => outcome.into(),
            Ok(Err(error)) => {
                _ = writeln!(errors, "{}: error: {error}", self.name);
                error.exit_status().into()
            }
            Err(refusal) if refusal.use_stderr() => {
                _ = write!(errors, "{refusal}");
                ExitCode::from(2)
            }
            Err(help) => write!(output, "{help}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS),
        }
    }

    /// Does what `options` ask. Unless they name files, it reads standard input and writes to
    /// `output`. Mistakes in the input are reported to `errors`.
    ///
    /// # Errors
    /// If the options do not fit the target, or the input or the output fails. An output whose
    /// reader has left only ends the run.
    pub fn run(
        &self,
        options: &Options,
        output: &mut (dyn Write + Send),
        errors: &mut (dyn Write + Send),
    ) -> Result<Outcome, Error> {
        // Whatever can be refused is refused before the output's file is emptied.
        let selection = self.select(options)?;
        let input = Input::open(options.input())?;
        let mut file = options.output().map(|path| create(path, options.input())).transpose()?;
        let output = file.as_mut().map_or(output, |file| file);
        let mut streams = Streams { output, errors };

        if options.describe {
            _ = streams.print(&describe(Opcode::all_in(self.target), &selection.subtarget))?;
            return Ok(Outcome::Clean);
        }
        let listing = Listing::new(&selection, options.show_encoding);
        let translate = if options.disassemble { disassemble::run } else { assemble::run };
        translate(&selection, input, &listing, streams)
    }

    fn parse(&self, arguments: impl IntoIterator<Item = OsString>) -> Result<Options, clap::Error> {
        let command = Options::augment_args(Command::new(self.name)).about(self.about);
        let command = self.version.into_iter().fold(command, Command::version);
        let arguments = with_two_dashes(&command, arguments);
        Options::from_arg_matches(&command.try_get_matches_from(arguments)?)
    }
}

fn create(path: &Path, source: Option<&Path>) -> Result<File, Error> {
    let input = || source.map_or_else(Handle::stdin, Handle::from_path).ok();
    if path.is_file() && Handle::from_path(path).is_ok_and(|file| input() == Some(file)) {
        return Err(Error::OutputIsInput(path.to_owned()));
    }
    File::create(path).map_err(|cause| Error::Create(path.to_owned(), cause))
}
