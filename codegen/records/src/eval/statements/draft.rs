//! The body of a class or a def.

use std::sync::Arc;

use tdgen_syntax::ast::{self, Declaration, Member};

use super::state::Evaluator;
use crate::eval::elaborate::{Draft, Owner, TemplateId};
use crate::eval::reduce::{Assignment, GivenList};
use crate::eval::report::{Result, Stop};
use crate::store::{
    ClassId, FieldInfo, Happening, Layout, Origin, Record, Symbol, TypeId, ValueId,
};

impl Evaluator {
    /// Runs `job` with `draft` as the draft, and gives it back.
    pub(super) fn drafting(
        &mut self,
        draft: Draft,
        job: impl FnOnce(&mut Self) -> Result,
    ) -> Result<Draft> {
        self.scopes.draft = Some(draft);
        let outer = self.reducer.turn_to(self.draft_origin());
        let outcome = self.scoped(Owner::Draft, job);
        self.reducer.turn_back(outer);
        let draft = self.scopes.draft.take();
        outcome?;
        draft.ok_or(Stop::Silenced)
    }

    fn draft_origin(&self) -> Origin {
        self.scopes
            .draft_record(&self.reducer.store)
            .map(|record| record.origin)
            .unwrap_or_default()
    }

    /// Lends the draft's record to `change`.
    fn edit_draft(&mut self, change: impl FnOnce(&mut Self, &mut Record) -> Result) -> Result {
        let mut draft = self.scopes.draft.take();
        let outcome = match &mut draft {
            Some(Draft::Def(record)) => change(self, record),
            &mut Some(Draft::Class(class)) => {
                let Record { name, origin, .. } = self.reducer.store.classes[class].record;
                let stand_in = self.reducer.new_record(name, origin.span);
                let mut record =
                    std::mem::replace(&mut self.reducer.store.classes[class].record, stand_in);
                let outcome = change(self, &mut record);
                self.reducer.store.classes[class].record = record;
                outcome
            }
            None => Ok(()),
        };
        self.scopes.draft = draft;
        outcome
    }

    /// Gives the draft its parents, the enclosing `let`s and its members.
    pub(super) fn body(
        &mut self,
        parents: &[ast::Reference<'_>],
        members: &[Member<'_>],
    ) -> Result {
        for reference in parents {
            self.add_parent(reference)?;
        }
        self.edit_draft(|this, record| this.apply_lets(record))?;
        let mut sound = true;
        for member in members {
            let outcome = self.member(member);
            sound &= self.reducer.recover(outcome, self.draft_origin().span)?;
        }
        if sound { Ok(()) } else { Err(Stop::Silenced) }
    }

    fn add_parent(&mut self, reference: &ast::Reference<'_>) -> Result {
        let given = &mut GivenList::new();
        let parent = self.elaborator().parent(reference, given)?;
        let Some(class) = self.scopes.draft.as_ref().and_then(Draft::class) else {
            return self
                .edit_draft(|this, record| this.reducer.inherit(record, &parent, record.name));
        };
        if self
            .reducer
            .store
            .types
            .is_a(self.reducer.store.classes[parent.class].ty, self.reducer.store.classes[class].ty)
        {
            return Err(self
                .reducer
                .fail_at(reference.name.span, "a class cannot inherit from itself"));
        }
        let name = self.elaborator().instance_name(TemplateId::Class(class))?;
        self.edit_draft(|this, record| this.reducer.inherit(record, &parent, name))?;
        self.settle_defaults(class)?;
        Ok(self
            .reducer
            .store
            .types
            .set_parents(class, self.reducer.store.classes[class].record.parents)?)
    }

    /// Inheriting simplifies all of a class, its defaults included.
    fn settle_defaults(&mut self, class: ClassId) -> Result {
        for index in 0..self.reducer.store.classes[class].template.parameters.len() {
            let parameter = self.reducer.store.classes[class].template.parameters[index];
            let settled = self.reducer.settle(parameter.default)?;
            if let Some(default) = self.reducer.store.coerce(settled, parameter.ty)? {
                self.reducer.store.classes[class].template.parameters[index].default = default;
            }
        }
        Ok(())
    }

    fn member(&mut self, member: &Member<'_>) -> Result {
        match member {
            Member::Field(declaration) => self.field(declaration),
            Member::Let(written) => {
                let assignment = self.elaborator().inner_assignment(written)?;
                self.edit_draft(|this, record| this.reducer.assign(record, &assignment))
            }
            Member::Common(common) => {
                let check = self.common(common)?;
                self.edit_draft(|_, record| {
                    record.checks.extend(check);
                    Ok(())
                })
            }
        }
    }

    /// The name and type of a field or a parameter.
    pub(super) fn declared(&mut self, declaration: &Declaration<'_>) -> Result<(Symbol, TypeId)> {
        let name = self.reducer.store.symbol(declaration.name.text)?;
        let ty = self
            .elaborator()
            .ty(&declaration.ty)
            .inspect_err(|_| self.elaborator().mark_broken_here(name))?;
        if declaration.name.text == "NAME" {
            return Err(self
                .reducer
                .fail_at(declaration.name.span, "`NAME` is reserved for the name of the record"));
        }
        Ok((name, ty))
    }

    /// What a field of type `ty` holds before it is given a value.
    pub(super) fn unset(&mut self, ty: TypeId) -> Result<ValueId> {
        Ok(self.reducer.store.coerce(ValueId::UNSET, ty)?.unwrap_or(ValueId::UNSET))
    }

    /// Declaring a field again resets it, and it keeps its first type.
    fn field(&mut self, declaration: &Declaration<'_>) -> Result {
        let (name, ty) = self.declared(declaration)?;
        self.elaborator().require_no_defvar(declaration.name, name)?;
        let span = declaration.name.span;
        let field = FieldInfo { name, ty, span, may_be_unresolved: declaration.may_be_unresolved };
        let unset = self.unset(ty)?;
        self.edit_draft(|this, record| {
            this.reducer.chronicle(record, |_| Happening::Declared { field: name, span });
            match record.layout.slot(name) {
                Some(slot) => this.reducer.redeclare(record, slot, field, unset, span),
                None => this.append_field(record, field, unset),
            }
        })?;
        let Some(written) = &declaration.value else { return Ok(()) };
        let assignment =
            Assignment::plain(name, written.span, self.elaborator().value(written, Some(ty))?);
        self.edit_draft(|this, record| this.reducer.assign(record, &assignment))
    }

    fn append_field(&mut self, record: &mut Record, field: FieldInfo, value: ValueId) -> Result {
        let copied = if Arc::strong_count(&record.layout) > 1 { record.values.len() } else { 0 };
        self.reducer.store.meter.allocate((copied + 1) * Layout::FIELD_BYTES)?;
        Arc::make_mut(&mut record.layout).push(field);
        record.values.push(value);
        Ok(())
    }
}
