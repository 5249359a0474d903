//! Making a def of a record that has reached the top level.

use tdgen_syntax::Diagnostic;

use super::state::Defset;
use crate::eval::reduce::Reducer;
use crate::eval::report::Result;
use crate::output::anonymous_name;
use crate::store::{DefId, Node, Record, Symbol, ValueId};

/// Defines records. It has no state of its own, and is made where it is needed.
pub(super) struct Definer<'d> {
    pub reducer: &'d mut Reducer,
    /// The defsets that are open.
    pub defsets: &'d mut [Defset],
}

impl Definer<'_> {
    /// Completes `record`, checks it and gives it its name. An unresolved field or a failed assert
    /// is reported, and the def is made all the same.
    pub(super) fn define(&mut self, record: Record) -> Result {
        let span = record.origin.span;
        let new_name = match self.holder_of(record.name) {
            None => None,
            Some(_) if record.is_anonymous => Some(self.reducer.next_anonymous_name()?),
            Some(earlier) => return Err(self.reducer.defined_twice(&record, earlier)),
        };
        let def = self.reducer.complete(record, new_name)?;
        self.reducer.require_resolved(def)?;
        let name = self.final_name(def)?;
        let checked = self.reducer.run_checks(def);
        self.reducer.recover(checked, span)?;
        self.join_defsets(def)?;
        match self.reducer.publish(def, name) {
            Some(first) => self.drop_duplicate(def, first),
            None => Ok(()),
        }
    }

    /// The def that has `name`, as far as can be told before its record is completed.
    fn holder_of(&self, name: ValueId) -> Option<DefId> {
        let store = &self.reducer.store;
        let symbol = match store.node(name) {
            Node::AnonymousName(number) => store.find_symbol(&anonymous_name(number)),
            _ => store.as_symbol(name),
        };
        store.def_names.get(symbol?)
    }

    fn final_name(&mut self, def: DefId) -> Result<Symbol> {
        let Record { name, origin, .. } = self.reducer.store.defs[def];
        self.reducer.store.as_symbol(name).ok_or_else(|| {
            self.reducer.fail_unresolved(origin, "this name does not come to a string", name)
        })
    }

    fn join_defsets(&mut self, def: DefId) -> Result {
        let value = ValueId::def(def);
        let ty = self.reducer.store.type_of(value);
        if let Some(defset) =
            self.defsets.iter().find(|defset| !self.reducer.store.types.is_a(ty, defset.element))
        {
            let Record { name, origin, .. } = self.reducer.store.defs[def];
            let (name, element) =
                (self.reducer.store.unquoted(name), self.reducer.store.type_name(defset.element));
            let error = Diagnostic::error(
                origin.span,
                format!("`{name}` is in a defset of `{element}`, but is not one"),
            );
            let error = error.note(defset.span, "the defset is here");
            return Err(self.reducer.fail_in(origin, error));
        }
        self.defsets.iter_mut().for_each(|defset| defset.defs.push(value));
        Ok(())
    }

    /// An anonymous `defm` in a loop repeats its names, and LLVM keeps the first def of each. A
    /// defset would be left with a def that has no name, so there it is an error.
    #[cold]
    fn drop_duplicate(&mut self, def: DefId, first: DefId) -> Result {
        let store = &self.reducer.store;
        if !self.defsets.is_empty() {
            return Err(self.reducer.defined_twice(&store.defs[def].clone(), first));
        }
        let Record { name, origin, .. } = store.defs[def];
        let name = store.unquoted(name);
        let message = format!("there is already a def `{name}`, so this different one is dropped");
        let warning =
            Diagnostic::warning(origin.span, message).help("give each def a name of its own");
        self.reducer.report.warn(store.trace_origin(warning, origin));
        Ok(())
    }
}
