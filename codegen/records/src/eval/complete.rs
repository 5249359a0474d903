//! Turning a record into a def.

use tdgen_syntax::Diagnostic;

use super::arguments::{Given, GivenList};
use super::environment::Fields;
use super::inherit::Parent;
use super::substitute::Pass;
use super::{Evaluator, Result, Stop, Subject};
use crate::limits::Limit;
use crate::output::anonymous_name;
use crate::store::{Check, DefId, Form, Mentions, Node, Record, Store, Symbol, ValueId};

impl Evaluator {
    /// Completes a record that a `def` or a `defm` has made.
    pub(super) fn define(&mut self, record: Record) -> Result {
        let earlier =
            self.provisional_name(record.name).and_then(|name| self.store.def_names.get(name));
        let new_name = match earlier {
            // Every copy of an anonymous def but the first takes a fresh number.
            Some(_) if record.is_anonymous => Some(self.next_anonymous_name()?),
            Some(earlier) => return Err(self.defined_twice(&record, earlier)),
            None => None,
        };
        let def = self.complete(record, new_name)?;
        self.require_resolved(def)?;
        let Record { name, origin, .. } = self.store.defs[def];
        let Some(name) = self.store.as_symbol(name) else {
            let error = Diagnostic::error(
                origin.span,
                format!("this name does not come to a string: {}", self.store.brief(name)),
            );
            return Err(self.fail_in(origin, self.store.explain_unresolved(error, name)));
        };
        let checked = self.run_checks(def);
        self.recover(checked, origin.span)?;
        self.join_defsets(def)?;
        match self.publish(def, name) {
            Some(first) if self.defsets.is_empty() => self.warn_of_dropped(def, first),
            Some(first) => return Err(self.defined_twice(&self.store.defs[def].clone(), first)),
            None => {}
        }
        Ok(())
    }

    /// What a record would be called if it were completed now.
    fn provisional_name(&self, name: ValueId) -> Option<Symbol> {
        match self.store.node(name) {
            Node::AnonymousName(number) => self.store.find_symbol(&anonymous_name(number)),
            _ => self.store.as_symbol(name),
        }
    }

    fn defined_twice(&mut self, record: &Record, earlier: DefId) -> Stop {
        let message = format!("there is already a def `{}`", self.store.unquoted(record.name));
        let error =
            self.store.trace_origin(Diagnostic::error(record.origin.span, message), record.origin);
        let origin = self.store.defs[earlier].origin;
        self.fail_in(origin, error.note(origin.span, "the first one is from here"))
    }

    /// Gives `def` its name. Returns the def that has it already, if that one is different.
    fn publish(&mut self, def: DefId, name: Symbol) -> Option<DefId> {
        let first = self.store.def_names.claim(name, def);
        let (old, new) = (&self.store.defs[first], &self.store.defs[def]);
        (first != def && (old.parents != new.parents || old.values != new.values)).then_some(first)
    }

    /// An anonymous `defm` in a loop repeats its names, and LLVM keeps the first def of each.
    #[cold]
    fn warn_of_dropped(&mut self, def: DefId, first: DefId) {
        let origin = self.store.defs[def].origin;
        let name = self.store.unquoted(self.store.defs[first].name);
        let message = format!("there is already a def `{name}`, so this different one is dropped");
        let warning =
            Diagnostic::warning(origin.span, message).help("give each def a name of its own");
        self.report.warn(self.store.trace_origin(warning, origin));
    }

    /// The def for `Class<arguments>`, which is made the first time that it is asked for.
    #[inline]
    pub(super) fn instantiate(&mut self, instance: ValueId) -> Result<ValueId> {
        match self.instances.get(&instance) {
            Some(&def) => Ok(ValueId::def(def)),
            None => self.instantiate_anew(instance),
        }
    }

    #[inline(never)]
    fn instantiate_anew(&mut self, instance: ValueId) -> Result<ValueId> {
        let Node::Compound(Form::Instance(signature), arguments) = self.store.node(instance) else {
            return Ok(instance);
        };
        let span =
            self.store.site_of(instance).map(|site| self.store.sites[site]).unwrap_or_default();
        let signature = &self.store.signatures[signature];
        let mut given = GivenList::new();
        let arguments = signature.keys.iter().zip(self.store.operands(arguments));
        given.extend(arguments.map(|(&key, &value)| Given { key, value, span }));
        let parent = Parent { class: signature.class, span, given: &given };
        let def = self.deeper(|this| this.make_instance(&parent));
        let def = def.map_err(|stop| self.blame_instance(stop, &parent))?;
        self.instances.insert(instance, def);
        Ok(ValueId::def(def))
    }

    /// Leads the trail of an error in an anonymous record back to the record that asked for it.
    #[cold]
    fn blame_instance(&mut self, stop: Stop, parent: &Parent<'_>) -> Stop {
        let stop = self.trail(stop, parent.span, |store| {
            let template = &store.classes[parent.class].template;
            let arguments: Vec<_> =
                template.with_defaults(parent.given).map(|each| store.brief(each.value)).collect();
            format!("while making `{}<{}>`", store.text(template.name), arguments.join(", "))
        });
        let Some(Subject { origin, .. }) = self.subject else { return stop };
        let stop = self.trail(stop, origin.span, |_| "for this record".to_owned());
        self.amend(stop, |error, store| store.trace_origin(error, origin))
    }

    fn make_instance(&mut self, parent: &Parent<'_>) -> Result<DefId> {
        let name = self.next_anonymous_name()?;
        let mut record = Record { is_anonymous: true, ..self.new_record(name, parent.span) };
        self.absorb(&mut record, parent, None)?;
        let def = self.complete(record, None)?;
        if let Some(name) = self.store.as_symbol(self.store.defs[def].name)
            && let Some(first) = self.publish(def, name)
        {
            return Err(self.defined_twice(&self.store.defs[def].clone(), first));
        }
        self.run_checks(def).map(|()| def)
    }

    /// Replaces the record's fields by their values throughout it.
    fn complete(&mut self, mut record: Record, new_name: Option<ValueId>) -> Result<DefId> {
        Limit::Records.check(self.store.defs.len() + 1)?;
        record.values.shrink_to_fit();
        let Record { origin, parents, name, .. } = record;
        let fields = Fields::new(self.store.defs.next_id(), &record, new_name);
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
    fn run_checks(&mut self, def: DefId) -> Result {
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
    pub(super) fn run_check(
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

    fn join_defsets(&mut self, def: DefId) -> Result {
        let value = ValueId::def(def);
        let ty = self.store.type_of(value);
        if let Some(defset) =
            self.defsets.iter().find(|defset| !self.store.types.is_a(ty, defset.element))
        {
            let Record { name, origin, .. } = self.store.defs[def];
            let (name, element) = (self.store.unquoted(name), self.store.type_name(defset.element));
            let error = Diagnostic::error(
                origin.span,
                format!("`{name}` is in a defset of `{element}`, but is not one"),
            );
            let error = error.note(defset.span, "the defset is here");
            return Err(self.fail_in(origin, error));
        }
        self.defsets.iter_mut().for_each(|defset| defset.defs.push(value));
        Ok(())
    }
}
