//! The way in: options, and the stages from text to records.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tdgen_syntax::{Errors, Input, Options, Root, Severity};
use tdgen_threads::with_stack;

use crate::Records;
use crate::eval::{Settings, evaluate};
use crate::limits::EVALUATION_STACK_BYTES;

/// Reads and evaluates TableGen.
///
/// Evaluation runs on a stack of its own, so the caller's may be small.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    options: Options,
    settings: Settings,
}

impl Loader {
    /// A loader with no include directories and no macros.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory to search for includes, after the working directory and earlier ones.
    #[must_use]
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.options.include_dirs.push(dir.into());
        self
    }

    /// Defines a macro for `#ifdef` and `#ifndef`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.options.macros.push(name.into());
        self
    }

    /// Evaluates the file at `path` after the root, as if that ended by including it.
    #[must_use]
    pub fn epilogue(mut self, path: impl Into<PathBuf>) -> Self {
        self.options.epilogue = Some(path.into());
        self
    }

    /// Provides `text` to `include "name"`, where no directory has such a file.
    #[must_use]
    pub fn built_in(mut self, name: &'static str, text: &'static str) -> Self {
        self.options.built_in.push((name, text));
        self
    }

    /// Whether [`Records::messages`] warns of template arguments that nothing reads. Off at first.
    #[must_use]
    pub fn warn_of_unused_arguments(mut self, warn: bool) -> Self {
        self.settings.warn_of_unused_parameters = warn;
        self
    }

    /// Whether to keep what [`Record::explain`](crate::Record::explain) and
    /// [`Field::explain`](crate::Field::explain) tell, which takes time and memory. Off at first.
    #[must_use]
    pub fn keep_history(mut self, keep: bool) -> Self {
        self.settings.keep_history = keep;
        self
    }

    /// Evaluates a file.
    ///
    /// # Errors
    ///
    /// All the independent errors in the input, up to twenty.
    pub fn load_file(&self, path: impl AsRef<Path>) -> Result<Records, Errors> {
        self.load(Root::File(path.as_ref()))
    }

    /// Evaluates text in memory, which messages call `name`.
    ///
    /// # Errors
    ///
    /// As for [`load_file`](Self::load_file).
    pub fn load_source(&self, name: &str, source: impl Into<Vec<u8>>) -> Result<Records, Errors> {
        self.load(Root::Memory { name, bytes: &source.into() })
    }

    fn load(&self, root: Root<'_>) -> Result<Records, Errors> {
        let mut input = Input::new(root, &self.options);
        let (store, diagnostics) =
            with_stack(EVALUATION_STACK_BYTES, || evaluate(&mut input, self.settings));
        let (sources, mut messages) = input.finish();
        messages.extend(diagnostics);
        match messages.iter().any(|message| message.severity() == Severity::Error) {
            true => Err(Errors::new(Arc::new(sources), messages)),
            false => Ok(Records::new(store, sources, messages)),
        }
    }
}
