//! Making a def of a record that no longer waits for anything.

use tdgen_syntax::Diagnostic;

use super::state::Evaluator;
use crate::eval::report::Result;
use crate::output::anonymous_name;
use crate::store::{Node, Record, Symbol, ValueId};

impl Evaluator {
    /// Completes a record that a `def` or a `defm` has made.
    pub(super) fn define(&mut self, record: Record) -> Result {
        let earlier = self
            .provisional_name(record.name)
            .and_then(|name| self.reducer.store.def_names.get(name));
        let new_name = match earlier {
            // Every copy of an anonymous def but the first takes a fresh number.
            Some(_) if record.is_anonymous => Some(self.reducer.next_anonymous_name()?),
            Some(earlier) => return Err(self.reducer.defined_twice(&record, earlier)),
            None => None,
        };
        let def = self.reducer.complete(record, new_name)?;
        self.reducer.require_resolved(def)?;
        let Record { name, origin, .. } = self.reducer.store.defs[def];
        let Some(name) = self.reducer.store.as_symbol(name) else {
            let error = Diagnostic::error(
                origin.span,
                format!("this name does not come to a string: {}", self.reducer.store.brief(name)),
            );
            return Err(self
                .reducer
                .fail_in(origin, self.reducer.store.explain_unresolved(error, name)));
        };
        let checked = self.reducer.run_checks(def);
        self.reducer.recover(checked, origin.span)?;
        self.join_defsets(def)?;
        match self.reducer.publish(def, name) {
            Some(first) if self.defsets.is_empty() => self.warn_of_dropped(def, first),
            Some(first) => {
                return Err(self
                    .reducer
                    .defined_twice(&self.reducer.store.defs[def].clone(), first));
            }
            None => {}
        }
        Ok(())
    }

    /// What a record would be called if it were completed now.
    fn provisional_name(&self, name: ValueId) -> Option<Symbol> {
        match self.reducer.store.node(name) {
            Node::AnonymousName(number) => self.reducer.store.find_symbol(&anonymous_name(number)),
            _ => self.reducer.store.as_symbol(name),
        }
    }
}
