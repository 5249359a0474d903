//! What to read and what to generate, and the pipeline that does it.

use std::{
    collections::BTreeSet,
    env,
    path::{Path, PathBuf},
};

use regex::bytes::RegexBuilder;
use tdgen_records::{Diagnostic, Errors, Loader, Records, Severity};
use tdgen_target::{Model, Target};

use crate::pack::{Storage, Tables};
use crate::{Error, Generated, Loaded, Table, cargo, check, emit, offer};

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
    extra_tables: Vec<Table>,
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
            extra_tables: Vec::new(),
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

    /// Evaluates the file at `path` after the definitions. For a target on LLVM's `Target.td`, it
    /// states what LLVM leaves to C++; without it, such a target gets no engines.
    pub fn bindings(self, path: impl Into<PathBuf>) -> Self {
        Self { loader: self.loader.epilogue(path), ..self }
    }

    /// Changes any other setting of the [`Loader`].
    pub fn with_loader(self, change: impl FnOnce(Loader) -> Loader) -> Self {
        Self { loader: change(self.loader), ..self }
    }

    /// Generates just these tables and those that they need, and fails if the target cannot have
    /// one. By default, every table that it can have is generated, and a warning names the engines that
    /// it cannot.
    pub fn tables(self, tables: impl IntoIterator<Item = Table>) -> Self {
        Self { tables: Some(tables.into_iter().collect()), ..self }
    }

    /// Generates `table` besides the others, as is needed for [`Table::Builder`].
    pub fn with_table(mut self, table: Table) -> Self {
        self.extra_tables.push(table);
        self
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

    /// Parses and evaluates the definitions, and then any [`bindings`](Self::bindings).
    ///
    /// # Errors
    /// If a file cannot be read, or is not valid TableGen.
    pub fn load(&self) -> Result<Records, Errors> {
        match &self.source {
            Some(source) => self.loader.load_source(&self.root.to_string_lossy(), source.clone()),
            None => self.loader.load_file(&self.root),
        }
    }

    /// Reads the instructions, registers and subtargets, narrowed by [`only`](Self::only).
    ///
    /// # Errors
    /// If the records do not describe a target, or the pattern keeps nothing.
    pub fn target(&self, records: &Records) -> Result<Target, Error> {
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

    /// Reads the [`target`](Self::target) and all that its [`tables`](Self::tables) are made from,
    /// and makes every check. The model's `warnings` say what is left out.
    ///
    /// # Errors
    /// If the definitions have mistakes, or the target cannot have a table that was asked for.
    pub fn model(&self, records: &Records) -> Result<Model, Error> {
        let (wanted, storage) = (self.wanted(), Storage::default());
        let (mut model, tables) = self.pack(records, &wanted, &storage)?;
        model.target.warnings = check(records, &model, tables, &wanted)?;
        Ok(model)
    }

    /// Builds the [`model`](Self::model), and the Rust for it, in memory.
    ///
    /// # Errors
    /// As for `model`.
    pub fn render(&self, records: &Records) -> Result<Generated, Error> {
        let (wanted, storage) = (self.wanted(), Storage::default());
        let (model, tables) = self.pack(records, &wanted, &storage)?;
        let (warnings, generated) = tdgen_threads::join(
            || check(records, &model, tables, &wanted),
            || emit::render(&model, tables, &offer::possible(&model, &wanted)),
        );
        let warnings = warnings?;
        Ok(generated.map_err(|mistake| records.report([mistake]))?.with_warnings(warnings))
    }

    /// Makes every check, and gives tables that the runtime's engines can use at once, with the
    /// warnings. The tables are never freed, since ids of the target may be anywhere.
    ///
    /// # Errors
    /// As for [`model`](Self::model), or if the target cannot have a matcher, a printer and an encoder.
    pub fn load_target(&self, records: &Records) -> Result<(Loaded, Vec<Diagnostic>), Error> {
        let (all, storage) = (Table::with_needed(&Table::usual()), Storage::default());
        let (model, tables) = self.pack(records, &all, &storage)?;
        let warnings = check(records, &model, tables, &BTreeSet::new())?;
        offer::require(&model, &BTreeSet::from([Table::Matcher, Table::Printer, Table::Encoder]))?;
        let target = Loaded::new(&model, tables).map_err(|mistake| records.report([mistake]))?;
        std::mem::forget(storage);
        Ok((target, warnings))
    }

    fn wanted(&self) -> BTreeSet<Table> {
        Table::with_needed(
            &[self.tables.clone().unwrap_or_else(Table::usual), self.extra_tables.clone()].concat(),
        )
    }

    /// The tables last only as long as `storage`.
    fn pack(
        &self,
        records: &Records,
        wanted: &BTreeSet<Table>,
        storage: &Storage,
    ) -> Result<(Model, &'static Tables), Error> {
        let report = |mistakes| records.report(mistakes);
        let model = Model::read(records, self.target(records)?, offer::parts_for(wanted))
            .map_err(report)?;
        let asked = [self.tables.as_deref().unwrap_or_default(), &self.extra_tables].concat();
        offer::require(&model, &Table::with_needed(&asked))?;
        let tables = Tables::pack(&model, wanted, storage).map_err(report)?;
        Ok((model, tables))
    }
}

/// Makes the checks that take the engines, and gives all the warnings.
fn check(
    records: &Records,
    model: &Model,
    tables: &'static Tables,
    wanted: &BTreeSet<Table>,
) -> Result<Vec<Diagnostic>, Errors> {
    let mut warnings = model.warnings.clone();
    match Loaded::new(model, tables) {
        _ if model.parsing.is_err() && model.encodings.is_err() => {}
        Ok(target) => {
            let verdict = model.prelude.judge(check::round_trips(model, target));
            warnings.extend(verdict.map_err(|mistakes| records.report(mistakes))?);
        }
        Err(excess) => warnings.push(
            Diagnostic::new(Severity::Warning, excess.span(), excess.message())
                .help("so the round trips of this target are not checked"),
        ),
    }
    warnings.extend(offer::omissions(model, wanted));
    Ok(warnings)
}
