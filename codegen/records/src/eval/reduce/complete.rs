//! The steps that turn a record into a def.

use tdgen_syntax::Diagnostic;

use super::environment::Fields;
use super::pass::Pass;
use super::state::{Reducer, Subject};
use crate::eval::report::{Result, Stop};
use crate::limits::Limit;
use crate::store::{Check, DefId, Mentions, Record, Store, Symbol, ValueId};

impl Reducer {
    /// Replaces the record's fields by their values throughout it. An anonymous record whose name
    /// is taken is given a `new_name`, which also replaces its mentions of the old one.
    pub(in crate::eval) fn complete(
        &mut self,
        mut record: Record,
        new_name: Option<ValueId>,
    ) -> Result<DefId> {
        Limit::Records.check(self.store.defs.len() + 1)?;
        record.values.shrink_to_fit();
        let Record { origin, parents, name, .. } = record;
        let fields = Fields::new(self.store.defs.next_idx(), &record, new_name);
        let def = self.store.defs.push(record);
        let mut pass = Pass::last(self, fields);
        self.with_subject(Some(Subject { origin, parents, def: Some(def) }), |this| {
            this.store.defs[def].name = this.substitute(&mut pass, name)?;
            this.complete_fields(&mut pass, def)?;
            for index in 0..this.store.defs[def].checks.len() {
                let check = this.store.defs[def].checks[index];
                this.store.defs[def].checks[index] = this.substitute_check(&mut pass, check)?;
            }
            Ok(def)
        })
    }

    fn complete_fields(&mut self, pass: &mut Pass<Fields>, def: DefId) -> Result {
        let mut slot = 0;
        while let Some(open) = self.store.defs[def].next_mentioning(Mentions::all(), slot) {
            slot = open;
            let record = &self.store.defs[def];
            let (field, value) = (record.layout.fields()[slot], record.values[slot]);
            let outcome = match pass.environment.known(slot) {
                Some(known) => Ok(known),
                None => self.substitute(pass, value),
            };
            let result = self.field_result(&field, value, outcome)?;
            self.store.require_printable(result)?;
            self.store.defs[def].values[slot] = result;
            slot += 1;
        }
        Ok(())
    }

    /// Reports every check that fails, and then stops if any did.
    pub(in crate::eval) fn run_checks(&mut self, def: DefId) -> Result {
        let Record { origin, parents, name, .. } = self.store.defs[def];
        let mut outcome = Ok(());
        for check in std::mem::take(&mut self.store.defs[def].checks) {
            let checked = self.run_check(check, |error, store| {
                let error = store.trace_classes(error, parents, check.span);
                let message = format!("in the record `{}`", store.unquoted(name));
                store.trace_origin(error.note(origin.span, message), origin)
            });
            self.recover(checked, check.span)?;
            outcome = checked.and(outcome);
        }
        outcome
    }

    /// Carries out an `assert` or a `dump`. `trace` says where a failed one came from.
    pub(in crate::eval) fn run_check(
        &mut self,
        check: Check,
        trace: impl FnOnce(Diagnostic, &Store) -> Diagnostic,
    ) -> Result {
        let Check { span, condition, message } = check;
        let problem = match condition.map(|condition| (condition, self.store.to_int(condition))) {
            Some((_, Some(0))) => format!("assertion failed: {}", self.store.unquoted(message)),
            Some((_, Some(_))) => return Ok(()),
            Some((other, None)) => {
                format!("this condition does not come to a number: {}", self.store.brief(other))
            }
            None if self.store.as_string(message).is_none() => {
                format!("expected a string to dump, found {}", self.store.describe_value(message))
            }
            None => {
                let text = self.store.unquoted(message);
                self.store.meter.allocate(text.len() + 256)?;
                self.report.remark(span, text);
                return Ok(());
            }
        };
        Err(self.fail(trace(Diagnostic::error(span, problem), &self.store)))
    }

    /// Gives `def` its name. Returns the def that has it already, if that one is different.
    pub(in crate::eval) fn publish(&mut self, def: DefId, name: Symbol) -> Option<DefId> {
        let first = self.store.def_names.claim(name, def);
        let (old, new) = (&self.store.defs[first], &self.store.defs[def]);
        (first != def && (old.parents != new.parents || old.values != new.values)).then_some(first)
    }

    pub(in crate::eval) fn defined_twice(&mut self, record: &Record, earlier: DefId) -> Stop {
        let message = format!("there is already a def `{}`", self.store.unquoted(record.name));
        let error =
            self.store.trace_origin(Diagnostic::error(record.origin.span, message), record.origin);
        let origin = self.store.defs[earlier].origin;
        self.fail_in(origin, error.note(origin.span, "the first one is from here"))
    }
}
