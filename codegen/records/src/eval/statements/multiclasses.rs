//! Using multiclasses: in a `defm`, and as the parents of another.

use tdgen_syntax::ast::{self, Reference, Statement};

use super::bodies::Item;
use super::expand::{Expander, Output};
use super::state::Evaluator;
use super::variables::Variables;
use crate::eval::elaborate::{MulticlassId, Passing, TemplateId};
use crate::eval::reduce::GivenList;
use crate::eval::report::Result;
use crate::store::{Cause, Frame, ValueId};

/// Where a multiclass is named.
#[derive(Clone, Copy)]
enum Usage {
    Defm,
    Parent,
}

impl Evaluator {
    /// The parents and the statements of the current multiclass, whose parameters are in scope.
    pub(super) fn multiclass_body(
        &mut self,
        multiclass: MulticlassId,
        parents: &[Reference<'_>],
        statements: &[Statement<'_>],
    ) -> Result {
        for parent in parents {
            let name = self.elaborator().instance_name(TemplateId::Multiclass(multiclass))?;
            let mut items = Vec::new();
            self.instantiate(parent, Usage::Parent, name, Output::Body(&mut items))?;
            self.bodies.multiclasses[multiclass].append(&mut items);
        }
        self.statements(statements)?;
        self.bodies.multiclasses[multiclass].shrink_to_fit();
        Ok(())
    }

    /// Its records all get their classes before the first of them is defined.
    pub(super) fn defm(&mut self, instance: &ast::Instance<'_>) -> Result {
        let name = self.defm_name(instance.name.as_ref())?;
        let (multiclasses, classes) = self.split_at_first_class(instance.parents);
        let is_nested = self.scopes.multiclass.is_some() || self.bodies.in_block();
        let mut items = Vec::new();
        for multiclass in multiclasses {
            let output = match is_nested {
                true => Output::Body(&mut items),
                false => Output::Deferred(&mut items),
            };
            self.instantiate(multiclass, Usage::Defm, name, output)?;
        }
        for class in classes {
            self.derive_all(&mut items, class)?;
        }
        for mut item in items {
            item.edit_records(&mut |record| self.apply_lets(record))?;
            self.add(item)?;
        }
        Ok(())
    }

    fn defm_name(&mut self, written: Option<&ast::Value<'_>>) -> Result<ValueId> {
        if let Some(name) = self.record_name(written)? {
            return Ok(name);
        }
        let anonymous = self.reducer.next_anonymous_name()?;
        self.prefixed(anonymous)
    }

    /// The multiclasses of a `defm`, and its classes. The first name is always a multiclass.
    fn split_at_first_class<'r, 'a>(
        &self,
        references: &'r [Reference<'a>],
    ) -> (&'r [Reference<'a>], &'r [Reference<'a>]) {
        let is_class =
            |&index: &usize| self.reducer.store.find_class(references[index].name.text).is_some();
        references.split_at((1..references.len()).find(is_class).unwrap_or(references.len()))
    }

    /// Expands the multiclass that `reference` names, with `name` as its `NAME`.
    fn instantiate(
        &mut self,
        reference: &Reference<'_>,
        usage: Usage,
        name: ValueId,
        output: Output<'_>,
    ) -> Result {
        let id = self.elaborator().multiclass_named(reference.name)?;
        let (multiclass, span) = (self.scopes.multiclasses[id].name, reference.name.span);
        let (cause, passing) = match usage {
            Usage::Defm => (Cause::Defm { multiclass }, Passing::Converted),
            Usage::Parent => (Cause::Inheritance { multiclass }, Passing::AsWritten),
        };
        let given = &mut GivenList::new();
        self.elaborator().arguments(TemplateId::Multiclass(id), reference, passing, given)?;
        let variables = Variables::of_multiclass(&self.scopes.multiclasses[id], name, span, given);
        let frame = Frame { cause, span, outer: None };
        let body = &self.bodies.multiclasses[id];
        Expander { reducer: &mut self.reducer, output }.expand(body, frame, &variables)
    }

    /// Makes every record among `items` derive from `class`.
    fn derive_all(&mut self, items: &mut [Item], class: &Reference<'_>) -> Result {
        let given = &mut GivenList::new();
        let parent = self.elaborator().parent(class, given)?;
        items.iter_mut().try_for_each(|item| {
            item.edit_records(&mut |record| self.reducer.inherit(record, &parent, record.name))
        })
    }
}
