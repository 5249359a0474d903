//! Where a run's results and its errors go.

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
    path::Path,
};

use same_file::Handle;
use tdgen_files::{Draft, can_be_replaced};

use super::{Error, Outcome, workers::Halt};

pub(crate) struct Streams<'a> {
    output: Output<'a>,
    errors: &'a mut (dyn Write + Send),
    outcome: Outcome,
}

enum Output<'a> {
    Caller(&'a mut (dyn Write + Send)),
    Device(File),
    /// It replaces the file at this path, if the run goes well.
    Draft(Draft, &'a Path),
}

impl<'a> Streams<'a> {
    /// `path` takes the place of `output`, and may not be the `source` or standard input.
    pub(crate) fn open(
        path: Option<&'a Path>,
        source: Option<&Path>,
        output: &'a mut (dyn Write + Send),
        errors: &'a mut (dyn Write + Send),
    ) -> Result<Self, Error> {
        let Some(path) = path else {
            return Ok(Self { output: Output::Caller(output), errors, outcome: Outcome::Clean });
        };
        let output = match can_be_replaced(path) {
            true => Draft::new(path).map(|draft| Output::Draft(draft, path)),
            false => File::options().append(true).open(path).map(Output::Device),
        };
        let output = output.map_err(|cause| Error::Create(path.to_owned(), cause))?;
        let streams = Self { output, errors, outcome: Outcome::Clean };
        match streams.replaces(|| source.map_or_else(Handle::stdin, Handle::from_path)) {
            true => Err(Error::OutputIsInput(path.to_owned())),
            false => Ok(streams),
        }
    }

    /// Whether the output would take the place of this file.
    pub(crate) fn replaces(&self, file: impl FnOnce() -> io::Result<Handle>) -> bool {
        let Output::Draft(_, path) = self.output else { return false };
        Handle::from_path(path).is_ok_and(|own| file().is_ok_and(|other| other == own))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Halt> {
        let output: &mut dyn Write = match &mut self.output {
            Output::Caller(output) => output,
            Output::Device(file) => file,
            Output::Draft(draft, _) => draft,
        };
        output.write_all(bytes).and_then(|()| output.flush()).map_err(|cause| match cause.kind() {
            ErrorKind::BrokenPipe => Halt::Stopped,
            _ => Error::Write(cause).into(),
        })
    }

    /// Shows some errors in the input, if there are any.
    pub(crate) fn report(&mut self, errors: &str) {
        if !errors.is_empty() {
            self.outcome = Outcome::BadInput;
            self.remark(errors);
        }
    }

    /// Shows something that does not fail the run.
    pub(crate) fn remark(&mut self, text: &str) {
        // The outcome still tells of errors that could not be shown.
        _ = self.errors.write_all(text.as_bytes());
    }

    pub(crate) fn is_clean(&self) -> bool {
        self.outcome == Outcome::Clean
    }

    /// A file is replaced only by the output of a run that went well.
    pub(crate) fn close(self, run: Result<(), Halt>) -> Result<Outcome, Error> {
        match (run, self.output) {
            (Err(Halt::Failed(error)), _) => return Err(error),
            (Ok(()), Output::Draft(draft, path)) if self.outcome == Outcome::Clean => {
                draft.commit().map_err(|cause| Error::Create(path.to_owned(), cause))?;
            }
            _ => {}
        }
        Ok(self.outcome)
    }
}
