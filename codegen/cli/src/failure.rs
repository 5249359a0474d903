//! Why a run ends early.

use std::io;
use std::path::Path;

use tdgen::records::{Diagnostic, Errors, Records};

pub(crate) enum Failure {
    Library(tdgen::Error),
    /// Whoever was reading the output has all that they want.
    PipeClosed,
    Other(String),
}

impl Failure {
    pub(crate) fn about(records: &Records, diagnostic: Diagnostic) -> Self {
        records.report([diagnostic]).into()
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::PipeClosed,
            _ => Failure::Other(format!("cannot write {}: {cause}", path.display())),
        }
    }
}

impl From<tdgen::Error> for Failure {
    fn from(error: tdgen::Error) -> Self {
        Failure::Library(error)
    }
}

impl From<Errors> for Failure {
    fn from(errors: Errors) -> Self {
        Failure::Library(errors.into())
    }
}
