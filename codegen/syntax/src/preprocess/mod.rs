//! Includes, conditional compilation and comments: files in, batches of tokens out.
//!
//! `include` is lexical, so it works anywhere between two tokens.

mod cursor;
mod directive;
mod files;
mod lexer;
mod outline;
mod scan;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(crate) use self::files::{Files, Shelf};
pub(crate) use self::lexer::unescape;
use crate::Diagnostic;
use crate::batch::{Batch, Sequel};
use crate::token::Token;

/// Where includes are found, and which macros are defined.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Searched in order, after the working directory.
    pub include_dirs: Vec<PathBuf>,
    /// Names and texts of files that are found when no directory has them.
    pub built_in: Vec<(&'static str, &'static str)>,
    /// Macros that are defined from the start.
    pub macros: Vec<String>,
    /// A file that is read after the root.
    pub epilogue: Option<PathBuf>,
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

/// Hands `sink` the tokens of the root file and all that it includes, up to the first error.
pub(crate) fn preprocess<'s>(
    files: &mut Files<'_>,
    shelf: &'s Shelf,
    sink: &mut dyn FnMut(Batch<'_, 's>),
) -> Result {
    directive::check_macro_names(&files.options.macros)?;
    let root = files.open_root(shelf)?;
    let mut preprocessor = Preprocessor {
        macros: files.options.macros.iter().cloned().collect(),
        files,
        shelf,
        include_depth: 0,
        has_raw_bytes: false,
        outline: outline::Outline::default(),
        tokens: Vec::new(),
        sink,
    };
    let outcome = preprocessor.scan(root).and_then(|()| {
        let epilogue = preprocessor.files.open_epilogue(shelf)?;
        epilogue.map_or(Ok(()), |visit| preprocessor.scan(visit))
    });
    preprocessor.flush(if outcome.is_ok() { Sequel::End } else { Sequel::Failure }, false);
    outcome
}

/// What lasts from one file to the next.
struct Preprocessor<'p, 'o, 's> {
    files: &'p mut Files<'o>,
    shelf: &'s Shelf,
    macros: HashSet<String>,
    include_depth: usize,
    /// Whether a literal has had bytes that are not UTF-8.
    has_raw_bytes: bool,
    outline: outline::Outline,
    /// The batch so far.
    tokens: Vec<Token<'s>>,
    sink: &'p mut dyn FnMut(Batch<'_, 's>),
}

type Result<T = ()> = std::result::Result<T, Diagnostic>;
