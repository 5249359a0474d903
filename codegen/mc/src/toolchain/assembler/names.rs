//! The names of symbols, and what directives have said of them.

use std::{hash::BuildHasher, ops::Range};

use hashbrown::HashTable;
use object::elf;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tdgen_runtime::tables::ProgramTable;

use super::origins::Location;
use crate::code::{Expr, Symbol};

/// A label that starts so is left out of an object, unless a relocation needs it.
pub(super) const TEMPORARY_PREFIX: &str = ".L";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name(u32);

struct Entry {
    text: Range<u32>,
    /// The latest, if it has been set again.
    symbol: Symbol,
    /// Where it is defined, or else first used.
    location: Location,
    /// The position of its properties.
    properties: Option<u32>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Properties {
    pub(super) binding: Option<elf::SymbolBind>,
    pub(super) kind: elf::SymbolType,
    pub(super) visibility: elf::SymbolVisibility,
    pub(super) size: Option<(Expr, Location)>,
    /// Its alignment, if a linker is to give it room.
    pub(super) common: Option<u64>,
}

#[derive(Default)]
pub(super) struct Names {
    text: String,
    entries: Vec<Entry>,
    index: HashTable<Name>,
    /// The name of each symbol, as far as symbols have one.
    of_symbol: Vec<Option<Name>>,
    /// Those of the names that have any.
    properties: Vec<Properties>,
    /// For each number that is used as a label: its last definition, and its next if that has been used.
    pub(super) numbered: FxHashMap<u64, (Option<Symbol>, Option<Symbol>)>,
    /// The last ordinary label, to which scoped ones belong.
    pub(super) scope: Option<Name>,
    /// Whether any symbol has been set, and so could be a number.
    pub(super) has_constants: bool,
    pub(super) scratch: Vec<(Range<usize>, Expr)>,
}

impl Names {
    /// The name under which a symbol that is written so is stored.
    #[inline]
    pub(super) fn resolve<'w>(
        &self,
        written: &'w str,
        table: &ProgramTable,
    ) -> std::borrow::Cow<'w, str> {
        let prefix = table.scoped_label_prefix;
        match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => quoted.into(),
            None if !prefix.is_empty() && written.starts_with(prefix) => {
                [self.scope.map_or("", |scope| self.text(scope)), written].concat().into()
            }
            None => written.into(),
        }
    }

    #[inline]
    pub(super) fn find(&self, written: &str, table: &ProgramTable) -> Option<Symbol> {
        Some(self.symbol(self.get(&self.resolve(written, table))?))
    }

    #[inline]
    pub(super) fn get(&self, text: &str) -> Option<Name> {
        self.index.find(FxBuildHasher.hash_one(text), |&name| self.text(name) == text).copied()
    }

    /// `text` must be new.
    pub(super) fn add(&mut self, text: &str, symbol: Symbol, location: Location) -> Name {
        let name = self.add_unlisted(text, symbol, location);
        let (all, entries) = (&self.text, &self.entries);
        let hash_of = |name: &Name| FxBuildHasher.hash_one(entries[name.0 as usize].text_in(all));
        self.index.insert_unique(FxBuildHasher.hash_one(text), name, hash_of);
        name
    }

    /// A name that is only for messages.
    pub(super) fn add_unlisted(&mut self, text: &str, symbol: Symbol, location: Location) -> Name {
        let (name, start) = (Name(self.entries.len() as u32), self.text.len() as u32);
        self.text.push_str(text);
        self.entries.push(Entry {
            text: start..self.text.len() as u32,
            symbol,
            location,
            properties: None,
        });
        self.rebind(name, symbol, location);
        name
    }

    pub(super) fn rebind(&mut self, name: Name, symbol: Symbol, location: Location) {
        let entry = &mut self.entries[name.0 as usize];
        (entry.symbol, entry.location) = (symbol, location);
        self.of_symbol.resize(self.of_symbol.len().max(symbol.index() + 1), None);
        self.of_symbol[symbol.index()] = Some(name);
    }

    #[inline]
    pub(super) fn text(&self, name: Name) -> &str {
        self.entries[name.0 as usize].text_in(&self.text)
    }

    #[inline]
    pub(super) fn symbol(&self, name: Name) -> Symbol {
        self.entries[name.0 as usize].symbol
    }

    pub(super) fn location(&self, name: Name) -> Location {
        self.entries[name.0 as usize].location
    }

    pub(super) fn name_of(&self, symbol: Symbol) -> Option<Name> {
        *self.of_symbol.get(symbol.index())?
    }

    /// In the order of their first use.
    pub(super) fn all(&self) -> impl Iterator<Item = Name> + use<> {
        (0..self.entries.len() as u32).map(Name)
    }

    /// Whether no other file can know it.
    pub(super) fn is_temporary(&self, name: Name) -> bool {
        let text = self.text(name);
        let is_numbered =
            || text.starts_with(|c: char| c.is_ascii_digit()) && self.get(text) != Some(name);
        (text.starts_with(TEMPORARY_PREFIX) || is_numbered()) && !self.properties(name).is_global()
    }

    pub(super) fn properties(&self, name: Name) -> Properties {
        self.entries[name.0 as usize]
            .properties
            .map_or_else(Properties::default, |at| self.properties[at as usize])
    }

    pub(super) fn properties_mut(&mut self, name: Name) -> &mut Properties {
        let at = self.entries[name.0 as usize].properties.get_or_insert_with(|| {
            self.properties.push(Properties::default());
            self.properties.len() as u32 - 1
        });
        &mut self.properties[*at as usize]
    }
}

impl Entry {
    #[inline]
    fn text_in<'a>(&self, all: &'a str) -> &'a str {
        &all[self.text.start as usize..self.text.end as usize]
    }
}

impl Properties {
    pub(super) fn is_global(&self) -> bool {
        self.binding.is_some_and(|binding| binding != elf::STB_LOCAL)
    }
}
