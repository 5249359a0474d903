//! Giving a record the fields of a class.

use std::sync::Arc;

use tdgen_syntax::{Diagnostic, Span};

use super::arguments::Parent;
use super::environment::Bindings;
use super::pass::Pass;
use super::state::Reducer;
use crate::eval::report::Result;
use crate::store::{Argument, FieldInfo, Happening, Mentions, Record, ValueId};

impl Reducer {
    /// Makes `record` derive from `parent`, in whose body `NAME` means `name`.
    pub(in crate::eval) fn inherit(
        &mut self,
        record: &mut Record,
        parent: &Parent<'_>,
        name: ValueId,
    ) -> Result {
        let &Parent { class, span, .. } = parent;
        if self.store.types.derives(record.parents, class) {
            let class = self.store.text(self.store.classes[class].template.name);
            let error =
                Diagnostic::error(span, format!("this record already derives from `{class}`"));
            return Err(self.fail_in(record.origin, error));
        }
        self.absorb(record, parent, Some(name)).map_err(|stop| {
            self.trail(stop, span, |store| {
                format!(
                    "while inheriting from `{}`",
                    store.text(store.classes[class].template.name)
                )
            })
        })
    }

    /// Copies the fields and checks of `parent` into `record`, with its arguments and `NAME` put in.
    pub(super) fn absorb(
        &mut self,
        record: &mut Record,
        parent: &Parent<'_>,
        name: Option<ValueId>,
    ) -> Result {
        let &Parent { class, span, given } = parent;
        let source = &self.store.classes[class].record;
        let history = source.history;
        self.store.meter.allocate(source.bytes())?;
        record.checks.extend(&source.checks);
        if record.values.is_empty() {
            record.layout = Arc::clone(&source.layout);
            record.values = source.values.clone();
        } else {
            self.merge_fields(record, parent)?;
        }
        self.chronicle(record, |_| Happening::Inherited { class, span, history });
        self.chronicle(record, |store| {
            Happening::Substituted(store.classes[class].template.with_defaults(given).collect())
        });
        let mut pass = Pass::new(self, Bindings::of_kinds(Mentions::CLASS_PARAMETER));
        let template = &self.store.classes[class].template;
        for Argument { variable, value, .. } in template.with_defaults(given) {
            pass.environment.add(variable, value);
        }
        if let Some(name) = name {
            pass.environment.add(template.instance_name, name);
        }
        record.parents = self.store.types.add_parent(record.parents, class)?;
        self.working_on(record.origin, record.parents, |this| {
            this.substitute_record(&mut pass, record)
        })
    }

    fn merge_fields(&mut self, record: &mut Record, parent: &Parent<'_>) -> Result {
        let source = Arc::clone(&self.store.classes[parent.class].record.layout);
        let merge = self.caches.merges.merge(&mut self.store.meter, &record.layout, &source)?;
        record.values.reserve_exact(merge.layout.fields().len() - record.values.len());
        for (index, (&slot, &field)) in merge.slots.iter().zip(source.fields()).enumerate() {
            let value = self.store.classes[parent.class].record.values[index];
            if slot == record.values.len() {
                record.values.push(value);
            } else {
                self.redeclare(record, slot, field, value, parent.span)?;
            }
        }
        record.layout = Arc::clone(&merge.layout);
        Ok(())
    }

    /// Gives the field in `slot` the value of a second declaration. It keeps its type.
    pub(in crate::eval) fn redeclare(
        &mut self,
        record: &mut Record,
        slot: usize,
        second: FieldInfo,
        value: ValueId,
        at: Span,
    ) -> Result {
        let first = record.layout.fields()[slot];
        record.values[slot] = match first.ty == second.ty {
            true => value,
            false => self.store.coerce(value, first.ty)?.ok_or_else(|| {
                let [old, new] = [first.ty, second.ty].map(|ty| self.store.type_name(ty));
                let message = format!(
                    "the field `{}` is `{old}`, and cannot become `{new}`",
                    self.store.text(first.name)
                );
                let error =
                    Diagnostic::error(at, message).note(first.span, "it is first declared here");
                self.fail_in(record.origin, error)
            })?,
        };
        Ok(())
    }
}
