//! One run, from the command line to the exit status.

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Arg, ArgAction, Args, Command, FromArgMatches, value_parser};
use tdgen_runtime::Opcode;
use tdgen_threads::{USUAL_STACK_BYTES, with_stack};

use super::{
    Error, Isa, Options, Program, assembler,
    describe::describe,
    disassemble,
    input::{Input, Source},
    listing::Listing,
    objdump,
    output::Streams,
    with_two_dashes,
    workers::Halt,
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
        let mut streams = Streams::open(options.output(), options.input(), output, errors)?;
        let run = self.translate(options, None, &mut streams);
        streams.close(run)
    }

    /// As [`run`](Self::run), with `input` in place of the file that `options` name.
    ///
    /// # Errors
    /// As for `run`.
    pub fn run_on(
        &self,
        options: &Options,
        input: Vec<u8>,
        output: &mut (dyn Write + Send),
        errors: &mut (dyn Write + Send),
    ) -> Result<Outcome, Error> {
        let mut streams = Streams::open(options.output(), options.input(), output, errors)?;
        let run = self.translate(options, Some(input), &mut streams);
        streams.close(run)
    }

    fn translate(
        &self,
        options: &Options,
        bytes: Option<Vec<u8>>,
        streams: &mut Streams,
    ) -> Result<(), Halt> {
        let selection = self.select(options, &[]).map_err(Error::from)?;
        if options.describe {
            return streams
                .write(describe(Opcode::all_in(self.target), &selection.subtarget).as_bytes());
        }
        let source = match bytes {
            Some(bytes) => Source::of(options.input(), io::Cursor::new(bytes)),
            None => Source::open(options.input())?,
        };
        if options.objdump {
            return objdump::run(self, options, source, streams);
        }
        let (input, listing) =
            (Input::new(source)?, Listing::new(&selection, options.show_encoding));
        match options.disassemble {
            true => disassemble::run(&selection, input, &listing, streams),
            // Macros and symbols nest, and the caller's stack may be small.
            false => with_stack(USUAL_STACK_BYTES, || {
                assembler::run(&selection, options, input, &listing, streams)
            }),
        }
    }

    /// The options that `arguments` give. The first is the command's name.
    ///
    /// # Errors
    /// If they are wrong, or ask for help.
    pub fn parse(
        &self,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Result<Options, clap::Error> {
        const INCLUDE: &str = "include-dir";
        let include = Arg::new(INCLUDE).short('I').value_name("DIR").action(ArgAction::Append);
        let include =
            include.value_parser(value_parser!(PathBuf)).help("Look for included files in DIR too");
        let command = Options::augment_args(Command::new(self.name)).about(self.about).arg(include);
        let command = self.version.into_iter().fold(command, Command::version);
        let arguments = with_two_dashes(&command, arguments);
        let matches = command.try_get_matches_from(arguments)?;
        let mut options = Options::from_arg_matches(&matches)?;
        options.include_dirs.extend(matches.get_many(INCLUDE).into_iter().flatten().cloned());
        Ok(options)
    }
}
