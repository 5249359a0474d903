//! Everything that evaluation makes, interned in tables and named by small ids.
//!
//! The store has no notion of scopes, statements or errors. Once evaluation ends it is only read.

mod bits;
mod convert;
mod ids;
mod interner;
mod layout;
mod nodes;
mod origin;
mod reclaim;
mod record;
mod slice;
mod symbols;
mod types;
mod value;
mod variables;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_syntax::Span;

pub(crate) use self::bits::{BitsBuilder, Run, number_in};
pub(crate) use self::ids::id;
pub(crate) use self::layout::{FieldInfo, Layout};
pub(crate) use self::nodes::{DagParts, are_equal};
pub(crate) use self::origin::{
    Argument, Cause, Event, EventId, Expansion, ExpansionId, Frame, FrameId, Happening, Origin,
};
pub(crate) use self::reclaim::Checkpoint;
pub(crate) use self::record::{
    Check, Class, DefId, DefNames, Key, Parameter, Record, Signature, Template,
};
pub(crate) use self::slice::Slice;
pub(crate) use self::symbols::Symbol;
pub(crate) use self::types::{ClassId, Parents, Type, TypeId, Types};
pub(crate) use self::value::{Form, Head, Mentions, Node, Quoting, SignatureId, SiteId, ValueId};
use crate::limits::Meter;

#[derive(Debug, Default)]
pub(crate) struct Store {
    symbols: symbols::Symbols,
    nodes: nodes::Nodes,
    pub types: Types,
    pub signatures: IndexVec<SignatureId, Signature>,
    signature_ids: FxHashMap<Signature, SignatureId>,
    pub classes: IndexVec<ClassId, Class>,
    pub class_names: FxHashMap<Symbol, ClassId>,
    pub defs: IndexVec<DefId, Record>,
    /// The defs that are complete.
    pub def_names: DefNames,
    pub sites: IndexVec<SiteId, Span>,
    pub frames: IndexVec<FrameId, Frame>,
    pub expansions: IndexVec<ExpansionId, Expansion>,
    pub events: IndexVec<EventId, Event>,
    pub meter: Meter,
}

impl Store {
    /// The name of a class, or of a def that is complete.
    #[inline]
    pub(crate) fn name_of(&self, record: &Record) -> &[u8] {
        self.as_string(record.name).map_or(&[], |(name, _)| name)
    }

    /// Runs a job that reads the store, and is charged for its work as it goes.
    pub(crate) fn metered<T>(&mut self, job: impl FnOnce(&Store, &mut Meter) -> T) -> T {
        let mut meter = std::mem::take(&mut self.meter);
        let result = job(self, &mut meter);
        self.meter = meter;
        result
    }

    pub(crate) fn signature(&mut self, signature: Signature) -> SignatureId {
        *self
            .signature_ids
            .entry(signature)
            .or_insert_with_key(|new| self.signatures.push(new.clone()))
    }

    pub(crate) fn find_class(&self, name: &str) -> Option<ClassId> {
        self.class_names.get(&self.find_symbol(name)?).copied()
    }

    /// The complete defs that derive from `class` and whose names pass `keep`, in the order of
    /// [`compare_names`](crate::compare_names).
    pub(crate) fn defs_of(
        &self,
        class: ClassId,
        mut keep: impl FnMut(&[u8]) -> bool,
    ) -> Vec<DefId> {
        let derives = |parents| self.types.derives(parents, class);
        let wanted: IndexVec<Parents, bool> = self.types.all_parents().map(derives).collect();
        let mut defs: Vec<(&[u8], DefId)> = (self.defs.indices())
            .filter(|&def| wanted[self.defs[def].parents] && self.is_complete(def))
            .map(|def| (self.name_of(&self.defs[def]), def))
            .filter(|&(name, _)| keep(name))
            .collect();
        defs.sort_unstable_by(|a, b| crate::order::compare_bytes(a.0, b.0));
        defs.into_iter().map(|(_, def)| def).collect()
    }

    fn is_complete(&self, def: DefId) -> bool {
        self.as_symbol(self.defs[def].name)
            .is_some_and(|name| self.def_names.get(name) == Some(def))
    }
}
