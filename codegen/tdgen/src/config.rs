//! What to read and what to generate, and the pipeline that does it.

use std::{
    env,
    path::{Path, PathBuf},
};

use regex::bytes::RegexBuilder;
use tdgen_records::{Errors, Loader, Records};
use tdgen_target::Target;

use crate::{Error, Generated, Table, cargo, emit};

/// What to read and what to generate.
///
/// [`generate`](Self::generate) does everything for a build script. Other callers take the stages
/// one by one:
///
/// ```no_run
/// # fn main() -> Result<(), tdgen::Error> {
/// let config = tdgen::Config::new("isa/Toy.td").tables([tdgen::Table::Decoder]);
/// let records = config.load()?;
/// config.render(&records)?.write_to("src/generated")?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    /// The root file, or the name of `source`.
    root: PathBuf,
    source: Option<Vec<u8>>,
    loader: Loader,
    tables: Option<Vec<Table>>,
    only: Option<String>,
    out_dir: Option<PathBuf>,
    cargo_directives: bool,
}

impl Config {
    /// Reads the file at `root`. The prelude, `tdgen/Prelude.td`, is built in.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        let built_in = |loader: Loader, &(name, text)| loader.built_in(name, text);
        Self {
            root: root.into(),
            source: None,
            loader: tdgen_prelude::FILES.iter().fold(Loader::new(), built_in),
            tables: None,
            only: None,
            out_dir: None,
            cargo_directives: true,
        }
    }

    /// Reads `source`, which messages will call `name`.
    pub fn from_source(name: &str, source: impl Into<Vec<u8>>) -> Self {
        Self { source: Some(source.into()), ..Self::new(name) }
    }

    /// Adds a directory in which to look for included files.
    pub fn include_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { loader: self.loader.include_dir(dir), ..self }
    }

    /// Defines a preprocessor macro.
    pub fn define(self, name: impl Into<String>) -> Self {
        Self { loader: self.loader.define(name), ..self }
    }

    /// Changes any other setting of the [`Loader`].
    pub fn with_loader(self, change: impl FnOnce(Loader) -> Loader) -> Self {
        Self { loader: change(self.loader), ..self }
    }

    /// Generates just these tables and those that they need, and fails if the target cannot have
    /// one. By default, every table that it can have is generated.
    pub fn tables(self, tables: impl IntoIterator<Item = Table>) -> Self {
        Self { tables: Some(tables.into_iter().collect()), ..self }
    }

    /// Keeps just the instructions in whose name the regular expression `pattern` finds a match,
    /// and their pseudos. Its classes and its case-folding are those of ASCII.
    pub fn only(self, pattern: impl Into<String>) -> Self {
        Self { only: Some(pattern.into()), ..self }
    }

    /// Makes [`generate`](Self::generate) write to `dir` in place of `$OUT_DIR`.
    pub fn out_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { out_dir: Some(dir.into()), ..self }
    }

    /// Whether [`generate`](Self::generate) tells Cargo, on standard output, what warnings it
    /// met and when to run it again: if a file that it read changes or, on Unix, is shadowed by a
    /// new one. On by default.
    pub fn cargo_directives(self, cargo_directives: bool) -> Self {
        Self { cargo_directives, ..self }
    }

    /// Runs every stage, and writes one file for `include!`: `Toy.td` becomes `$OUT_DIR/Toy.rs`.
    ///
    /// # Errors
    /// If any stage fails. Earlier output is then left as it was.
    pub fn generate(&self) -> Result<(), Error> {
        let out_dir = self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from));
        let out_dir = out_dir.ok_or(Error::NoOutDir)?;
        let records = self.load()?;
        if self.cargo_directives {
            cargo::print_directives(&records);
        }
        let name = Path::new(self.root.file_name().unwrap_or_default()).with_extension("rs");
        let generated = self.render(&records)?;
        if self.cargo_directives {
            cargo::print_warnings(&records, generated.warnings());
        }
        generated.write_single_file(&out_dir, &name)
    }

    /// Parses and evaluates the definitions.
    ///
    /// # Errors
    /// If a file cannot be read, or is not valid TableGen.
    pub fn load(&self) -> Result<Records, Errors> {
        match &self.source {
            Some(source) => self.loader.load_source(&self.root.to_string_lossy(), source.clone()),
            None => self.loader.load_file(&self.root),
        }
    }

    /// Reads the target that `records` describe, narrowed by [`only`](Self::only).
    ///
    /// # Errors
    /// If the records do not describe a target, or the pattern keeps nothing.
    pub fn model(&self, records: &Records) -> Result<Target, Error> {
        // Unicode's tables would be relocated at every start of the command, used or not.
        let compile = |pattern| RegexBuilder::new(pattern).unicode(false).build();
        let only = self.only.as_deref().map(compile).transpose();
        let only = only.map_err(|error| Error::InvalidPattern(error.to_string()))?;
        let mut target = Target::read(records).map_err(|mistakes| records.report(mistakes))?;
        if let Some(only) = only {
            target.narrow(|instruction| only.is_match(instruction.name.as_bytes()));
            if target.instructions.is_empty() {
                return Err(Error::NothingMatches(only.to_string()));
            }
        }
        Ok(target)
    }

    /// Builds the [`model`](Self::model), and the Rust for it, in memory.
    ///
    /// # Errors
    /// If the definitions have mistakes, or the target cannot have a table that was asked for.
    pub fn render(&self, records: &Records) -> Result<Generated, Error> {
        emit::render(records, &self.model(records)?, self.tables.as_deref())
    }
}
