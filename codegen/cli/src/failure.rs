//! Why a run ends early.

use std::io;
use std::path::Path;

use tdgen::records::Errors;

pub(crate) enum Failure {
    /// These have their own `error:` and source lines.
    Definitions(Errors),
    /// Whoever was reading the output has all that they want.
    PipeClosed,
    Other(String),
}

impl Failure {
    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::Other(format!("cannot write {}: {cause}", path.display())),
        }
    }
}

impl From<tdgen::Error> for Failure {
    fn from(error: tdgen::Error) -> Self {
        match error {
            tdgen::Error::Definitions(errors) => errors.into(),
            other => Failure::Other(other.to_string()),
        }
    }
}

impl From<Errors> for Failure {
    fn from(errors: Errors) -> Self {
        Failure::Definitions(errors)
    }
}
