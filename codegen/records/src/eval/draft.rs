//! The class or def whose body is being evaluated.

use std::sync::Arc;

use tdgen_syntax::Span;
use tdgen_syntax::ast::{self, Declaration, Member};

use super::arguments::GivenList;
use super::scope::Owner;
use super::templates::TemplateId;
use super::{Evaluator, Result, Stop};
use crate::store::{
    ClassId, Event, FieldInfo, Happening, Layout, Parents, Record, Store, Symbol, TypeId, ValueId,
};

pub(super) enum Draft {
    /// It is in the store from the start, because its body may refer to it.
    Class(ClassId),
    Def(Record),
}

impl Draft {
    pub(super) fn class(&self) -> Option<ClassId> {
        if let Draft::Class(class) = *self { Some(class) } else { None }
    }
}

impl Evaluator {
    pub(super) fn new_record(&self, name: ValueId, span: Span) -> Record {
        Record {
            name,
            is_anonymous: false,
            parents: Parents::NONE,
            layout: Arc::clone(&self.empty_layout),
            values: Vec::new(),
            checks: Vec::new(),
            origin: span.into(),
            history: None,
        }
    }

    /// Adds to the history of `record`, if history is being kept.
    #[inline]
    pub(super) fn chronicle(
        &mut self,
        record: &mut Record,
        what: impl FnOnce(&Store) -> Happening,
    ) {
        if self.settings.keep_history {
            let event = Event { what: what(&self.store), earlier: record.history };
            record.history = Some(self.store.events.push(event));
        }
    }

    #[inline]
    pub(super) fn draft_record(&self) -> Option<&Record> {
        Some(match self.draft.as_ref()? {
            Draft::Class(class) => &self.store.classes[*class].record,
            Draft::Def(record) => record,
        })
    }

    #[inline]
    pub(super) fn draft_field(&self, name: Symbol) -> Option<FieldInfo> {
        self.draft_record()?.layout.field(name).copied()
    }

    /// Runs `job` with `draft` as the draft, and gives it back.
    pub(super) fn drafting(
        &mut self,
        draft: Draft,
        job: impl FnOnce(&mut Self) -> Result,
    ) -> Result<Draft> {
        self.draft = Some(draft);
        let origin = self.draft_record().map(|record| record.origin).unwrap_or_default();
        let outcome = self.working_on(origin, Parents::NONE, |this| this.scoped(Owner::Draft, job));
        let draft = self.draft.take();
        outcome?;
        draft.ok_or(Stop::Silenced)
    }

    /// Lends the draft's record to `change`.
    fn edit_draft(&mut self, change: impl FnOnce(&mut Self, &mut Record) -> Result) -> Result {
        let mut draft = self.draft.take();
        let outcome = match &mut draft {
            Some(Draft::Def(record)) => change(self, record),
            &mut Some(Draft::Class(class)) => {
                let Record { name, origin, .. } = self.store.classes[class].record;
                let stand_in = self.new_record(name, origin.span);
                let mut record = std::mem::replace(&mut self.store.classes[class].record, stand_in);
                let outcome = change(self, &mut record);
                self.store.classes[class].record = record;
                outcome
            }
            None => Ok(()),
        };
        self.draft = draft;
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
            sound &=
                self.recover(outcome, self.subject.map(|it| it.origin.span).unwrap_or_default())?;
        }
        if sound { Ok(()) } else { Err(Stop::Silenced) }
    }

    fn add_parent(&mut self, reference: &ast::Reference<'_>) -> Result {
        let given = &mut GivenList::new();
        let parent = self.parent(reference, given)?;
        let Some(class) = self.draft.as_ref().and_then(Draft::class) else {
            return self.edit_draft(|this, record| this.inherit(record, &parent, record.name));
        };
        if self.store.types.is_a(self.store.classes[parent.class].ty, self.store.classes[class].ty)
        {
            return Err(self.fail_at(reference.name.span, "a class cannot inherit from itself"));
        }
        let name = self.instance_name(TemplateId::Class(class))?;
        self.edit_draft(|this, record| this.inherit(record, &parent, name))?;
        self.settle_defaults(class)?;
        Ok(self.store.types.set_parents(class, self.store.classes[class].record.parents)?)
    }

    /// Inheriting simplifies all of a class, its defaults included.
    fn settle_defaults(&mut self, class: ClassId) -> Result {
        for index in 0..self.store.classes[class].template.parameters.len() {
            let parameter = self.store.classes[class].template.parameters[index];
            let settled = self.settle(parameter.default)?;
            if let Some(default) = self.store.coerce(settled, parameter.ty)? {
                self.store.classes[class].template.parameters[index].default = default;
            }
        }
        Ok(())
    }

    fn member(&mut self, member: &Member<'_>) -> Result {
        match member {
            Member::Field(declaration) => self.field(declaration),
            Member::Let(written) => {
                let assignment = self.inner_assignment(written)?;
                self.edit_draft(|this, record| this.assign(record, &assignment))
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
        let name = self.store.symbol(declaration.name.text)?;
        let ty = self.ty(&declaration.ty).inspect_err(|_| self.mark_broken_here(name))?;
        if declaration.name.text == "NAME" {
            return Err(self
                .fail_at(declaration.name.span, "`NAME` is reserved for the name of the record"));
        }
        Ok((name, ty))
    }

    /// What a field of type `ty` holds before it is given a value.
    pub(super) fn unset(&mut self, ty: TypeId) -> Result<ValueId> {
        Ok(self.store.coerce(ValueId::UNSET, ty)?.unwrap_or(ValueId::UNSET))
    }

    /// Declaring a field again resets it, and it keeps its first type.
    fn field(&mut self, declaration: &Declaration<'_>) -> Result {
        let (name, ty) = self.declared(declaration)?;
        self.require_no_defvar(declaration.name, name)?;
        let span = declaration.name.span;
        let field = FieldInfo { name, ty, span, may_be_unresolved: declaration.may_be_unresolved };
        let unset = self.unset(ty)?;
        self.edit_draft(|this, record| {
            this.chronicle(record, |_| Happening::Declared { field: name, span });
            match record.layout.slot(name) {
                Some(slot) => this.redeclare(record, slot, field, unset, span),
                None => this.append_field(record, field, unset),
            }
        })?;
        let Some(written) = &declaration.value else { return Ok(()) };
        let assignment =
            super::assign::Assignment::plain(name, written.span, self.value(written, Some(ty))?);
        self.edit_draft(|this, record| this.assign(record, &assignment))
    }

    fn append_field(&mut self, record: &mut Record, field: FieldInfo, value: ValueId) -> Result {
        let copied = if Arc::strong_count(&record.layout) > 1 { record.values.len() } else { 0 };
        self.store.meter.allocate((copied + 1) * Layout::FIELD_BYTES)?;
        Arc::make_mut(&mut record.layout).push(field);
        record.values.push(value);
        Ok(())
    }
}
