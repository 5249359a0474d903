//! The result of an evaluation.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use tdgen_syntax::{Diagnostic, Errors, Sources};

use super::descendants::Descendants;
use super::{Record, RecordId};
use crate::output;
use crate::store::{DefId, Store};

/// Every class and def of an evaluated input. It never changes, and is `Send` and `Sync`.
pub struct Records {
    store: Store,
    sources: Arc<Sources>,
    messages: Vec<Diagnostic>,
    sorted_defs: OnceLock<Vec<DefId>>,
    descendants: OnceLock<Descendants>,
}

impl Records {
    pub(crate) fn new(store: Store, sources: Sources, messages: Vec<Diagnostic>) -> Self {
        Records {
            store,
            sources: Arc::new(sources),
            messages,
            sorted_defs: OnceLock::new(),
            descendants: OnceLock::new(),
        }
    }

    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let def = self.store.def_names.get(self.store.find_symbol(name)?)?;
        Some(Record::def(&self.store, def))
    }

    /// The class called `name`. Its fields are in terms of its template arguments.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        Some(Record::class(&self.store, self.store.find_class(name)?))
    }

    /// The record with this id.
    ///
    /// # Panics
    ///
    /// It may, if `id` is from other records.
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record::new(&self.store, id)
    }

    /// All defs, in the order of the bytes of their names.
    pub fn defs(&self) -> impl DoubleEndedIterator<Item = Record<'_>> + ExactSizeIterator {
        self.sorted_defs().iter().map(|&def| Record::def(&self.store, def))
    }

    /// All classes, in the order of their first declaration.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.classes.indices().map(|class| Record::class(&self.store, class))
    }

    /// The defs that derive from `class`, in the order of [`compare_names`](crate::compare_names).
    /// None if there is no such class.
    pub fn defs_of(&self, class: &str) -> Vec<Record<'_>> {
        let descendants = self.descendants.get_or_init(|| Descendants::new(&self.store));
        let defs = self.store.find_class(class).map(|id| descendants.defs_of(id, &self.store));
        defs.unwrap_or_default().into_iter().map(|def| Record::def(&self.store, def)).collect()
    }

    /// The files that were read from disk, in the order in which they were first read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.files()
    }

    /// The sources, for locating spans.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Warnings, and the notes of `dump`.
    pub fn messages(&self) -> &[Diagnostic] {
        &self.messages
    }

    /// Joins `diagnostics` to the sources, so that they can be printed.
    pub fn report(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Errors {
        Errors::new(Arc::clone(&self.sources), diagnostics)
    }

    /// Writes every class and def, as `llvm-tblgen --print-records` does. `out` needs no buffer.
    ///
    /// # Errors
    ///
    /// Those of `out`, or that a class holds an expression that is too large to print.
    pub fn write_records(&self, mut out: impl Write) -> io::Result<()> {
        output::write_records(&self.store, self.sorted_defs(), &mut out)
    }

    /// Writes the defs that pass `keep`, as `llvm-tblgen --dump-json` does. `out` needs no buffer.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_json(
        &self,
        mut out: impl Write,
        keep: impl Fn(Record<'_>) -> bool,
    ) -> io::Result<()> {
        let is_kept = |&def: &DefId| keep(Record::def(&self.store, def));
        let defs: Vec<_> = self.sorted_defs().iter().copied().filter(is_kept).collect();
        output::write_json(&self.store, &self.sources, &defs, &mut out)
    }

    fn sorted_defs(&self) -> &[DefId] {
        self.sorted_defs.get_or_init(|| output::by_name(&self.store, self.store.def_names.iter()))
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (classes, defs) = (self.store.class_names.len(), self.store.def_names.iter().count());
        f.debug_struct("Records").field("classes", &classes).field("defs", &defs).finish()
    }
}
