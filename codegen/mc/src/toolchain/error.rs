//! What ends a run. A mistake in the input does not: it is reported, and the rest is still read.

use std::{io, path::PathBuf};

use super::input::MAX_LINE_BYTES;

/// Why a run could not start, or could not go on. It prints with its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options do not fit the target.
    #[error(transparent)]
    Usage(#[from] UsageError),
    /// The input of this name cannot be read.
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    /// In the input of this name, the line with this number is too long.
    #[error("{0}:{1}: a line must be shorter than {most} MiB", most = MAX_LINE_BYTES >> 20)]
    LongLine(String, u64),
    /// The input of this name cannot be listed, for this reason.
    #[error("cannot list {0}: {1}")]
    Unlistable(String, String),
    /// The object cannot be made, for this reason.
    #[error("cannot make an object: {0}")]
    Object(String),
    /// The sections do not make one flat image, for this reason.
    #[error("cannot make a flat image: {0}")]
    Image(String),
    /// The output would replace the input.
    #[error("{} is the input; writing to it would destroy it", .0.display())]
    OutputIsInput(PathBuf),
    /// The output's file cannot be made.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Create(PathBuf, io::Error),
    /// The output cannot be written.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// One of the target's hooks failed to print an instruction with this opcode.
    #[error("a hook failed to print `{0}`")]
    Print(String),
    /// An instruction with this opcode is printed by this hook, and the target has no hooks.
    #[error("printing `{0}` takes the hook `{1}`, which only compiled tables can have")]
    MissingHook(String, &'static str),
}

/// An option that does not fit the target. Each list holds what would.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UsageError {
    /// The target has several processors, and none was chosen.
    #[error("choose a processor with --mcpu; {}", choices(.0))]
    NoProcessor(Vec<String>),
    /// The target has no such processor.
    #[error("there is no processor `{}`; {}", .0, choices(.1))]
    Processor(String, Vec<String>),
    /// The target has no such feature.
    #[error("there is no feature `{}`; {}", .0, choices(.1))]
    Feature(String, Vec<String>),
    /// A feature has no sign.
    #[error("write `+{0}` to turn the feature on, or `-{0}` to turn it off")]
    UnsignedFeature(String),
    /// The triple is of another architecture.
    #[error("the triple `{}` is of another architecture; {}", .0, choices(.1))]
    Triple(String, Vec<String>),
    /// The definitions do not say how to write an object.
    #[error("the target declares no `ElfFormat`, so it has no objects; try --filetype=bin")]
    NoObjects,
    /// The target has no such variant of the syntax, to read or to print.
    #[error("there is no variant `{}` of the syntax; {}", .0, choices(.1))]
    Variant(String, Vec<String>),
}

impl Error {
    /// The status to exit with: 2 for a bad command line, and otherwise 1.
    pub fn exit_status(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

fn choices(names: &[String]) -> String {
    match names {
        [] => "this target has none".to_owned(),
        [only] => format!("the only choice is {only}"),
        _ => format!("the choices are {}", names.join(", ")),
    }
}
