//! Includes, conditional compilation and comments: files in, one [`Stream`] out.
//!
//! `include` is lexical, so it works anywhere between two tokens.

mod cursor;
mod directive;
mod files;
mod outline;
mod scan;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use self::files::Files;
use crate::{Diagnostic, Sources, Stream};

/// Where includes are found, and which macros are defined.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order, after the working directory.
    pub include_dirs: Vec<PathBuf>,
    /// Names and texts of files that are found when no directory has them.
    pub built_in: Vec<(&'static str, &'static str)>,
    /// Macros that are defined from the start.
    pub macros: Vec<String>,
}

/// The text that a run starts from.
#[derive(Clone, Copy, Debug)]
pub enum Root<'a> {
    /// A file on disk.
    File(&'a Path),
    /// Bytes in memory.
    Memory {
        /// What messages call it.
        name: &'a str,
        /// Its content, in any encoding that a file may have.
        bytes: &'a [u8],
    },
}

/// The result of [`preprocess`].
#[derive(Debug)]
pub struct Preprocessed {
    /// Everything that was read.
    pub sources: Sources,
    /// The text to parse.
    pub stream: Stream,
    /// What looked wrong but did not stop the run.
    pub warnings: Vec<Diagnostic>,
}

/// Reads `root` and all that it includes.
///
/// An error ends the stream, and [`parse`](crate::parse) reports it after the statements that
/// precede it. Errors thus come in the order of the source, whichever stage finds them.
pub fn preprocess(root: Root<'_>, options: &Options) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        files: Files::new(options),
        macros: options.macros.iter().cloned().collect(),
        stream: Stream::default(),
        warnings: Vec::new(),
        include_depth: 0,
        outline: outline::Outline::default(),
    };
    let outcome = directive::check_macro_names(&options.macros)
        .and_then(|()| preprocessor.files.open_root(root))
        .and_then(|visit| preprocessor.scan(&visit));
    let Preprocessor { files, mut stream, warnings, .. } = preprocessor;
    stream.failure = outcome.err();
    Preprocessed { sources: files.sources, stream, warnings }
}

/// What lasts from one file to the next.
struct Preprocessor<'o> {
    files: Files<'o>,
    macros: HashSet<String>,
    stream: Stream,
    warnings: Vec<Diagnostic>,
    include_depth: usize,
    outline: outline::Outline,
}

type Result<T = ()> = std::result::Result<T, Diagnostic>;

pub(crate) use cursor::{is_word_byte, unescape};
