//! Giving a record the fields of a class.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tdgen_syntax::{Diagnostic, Span, ast};

use super::arguments::{Given, GivenList, Passing};
use super::environment::Bindings;
use super::substitute::Pass;
use super::templates::TemplateId;
use super::{Evaluator, Result};
use crate::store::{Argument, ClassId, FieldInfo, Happening, Layout, Mentions, Record, ValueId};

/// A class with its arguments.
pub(super) struct Parent<'g> {
    pub class: ClassId,
    pub span: Span,
    pub given: &'g [Given],
}

/// The union of two layouts.
struct Merge {
    layout: Arc<Layout>,
    /// Where each field of the second one has gone.
    slots: Vec<usize>,
    /// Keeps the addresses in the key from being used again.
    _parts: [Arc<Layout>; 2],
}

/// Merges by the addresses of their parts, so that records with the same parents share a layout.
#[derive(Default)]
pub(super) struct Merges(FxHashMap<[*const Layout; 2], Rc<Merge>>);

impl Merge {
    fn new(first: &Arc<Layout>, second: &Arc<Layout>) -> Merge {
        let mut layout = Arc::clone(first);
        let place = |&field: &FieldInfo| {
            layout.slot(field.name).unwrap_or_else(|| {
                Arc::make_mut(&mut layout).push(field);
                layout.fields().len() - 1
            })
        };
        let slots = second.fields().iter().map(place).collect();
        Merge { layout, slots, _parts: [Arc::clone(first), Arc::clone(second)] }
    }
}

impl Evaluator {
    pub(super) fn parent<'g>(
        &mut self,
        reference: &ast::Reference<'_>,
        given: &'g mut GivenList,
    ) -> Result<Parent<'g>> {
        let class = self.class_named(reference.name)?;
        self.arguments(TemplateId::Class(class), reference, Passing::Converted, given)?;
        Ok(Parent { class, span: reference.name.span, given })
    }

    /// Makes `record` derive from `parent`, in whose body `NAME` means `name`.
    pub(super) fn inherit(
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
        let merge = self.merge(&record.layout, &source)?;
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

    fn merge(&mut self, first: &Arc<Layout>, second: &Arc<Layout>) -> Result<Rc<Merge>> {
        let key = [Arc::as_ptr(first), Arc::as_ptr(second)];
        if let Some(known) = self.merges.0.get(&key) {
            return Ok(Rc::clone(known));
        }
        let merge = Rc::new(Merge::new(first, second));
        self.store.meter.allocate(merge.layout.fields().len() * Layout::FIELD_BYTES)?;
        self.merges.0.insert(key, Rc::clone(&merge));
        Ok(merge)
    }

    /// Gives the field in `slot` the value of a second declaration. It keeps its type.
    pub(super) fn redeclare(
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
