//! The statements that have a body, or copy one.

use std::rc::Rc;

use tdgen_syntax::Span;
use tdgen_syntax::ast::{self, Block, Statement};

use super::bodies::{Entry, Loop, Repetition};
use super::state::Evaluator;
use crate::eval::elaborate::{MulticlassId, Owner, TemplateId};
use crate::eval::reduce::GivenList;
use crate::eval::report::Result;
use crate::store::{Cause, Check, Record, Symbol, ValueId};

impl Evaluator {
    /// Takes the record of a `def` statement.
    pub(super) fn add_record(&mut self, record: Record) -> Result {
        self.emit(Entry::Record(record))
    }

    /// Takes an `assert` or a `dump` that stands outside any record.
    pub(super) fn add_check(&mut self, check: Check) -> Result {
        self.emit(Entry::Check(check, check.span.into()))
    }

    /// An `if` statement whose condition has been elaborated.
    pub(super) fn if_statement(
        &mut self,
        keyword: Span,
        condition: ValueId,
        then: &Block<'_>,
        otherwise: Option<&Block<'_>>,
    ) -> Result {
        self.repeat(keyword, Repetition::If(true), condition, Owner::Block, then)?;
        otherwise.map_or(Ok(()), |block| {
            self.repeat(keyword, Repetition::If(false), condition, Owner::Block, block)
        })
    }

    /// A `foreach` statement whose list has been elaborated. `variable` is the value of `name`.
    pub(super) fn foreach_statement(
        &mut self,
        keyword: Span,
        name: Symbol,
        variable: ValueId,
        list: ValueId,
        block: &Block<'_>,
    ) -> Result {
        self.repeat(keyword, Repetition::ForEach(name), list, Owner::Loop { name, variable }, block)
    }

    /// The parents and the statements of the current multiclass, whose parameters are in scope.
    pub(super) fn multiclass_body(
        &mut self,
        multiclass: MulticlassId,
        parents: &[ast::Reference<'_>],
        body: &[Statement<'_>],
    ) -> Result {
        let name = self.elaborator().instance_name(TemplateId::Multiclass(multiclass))?;
        for parent in parents {
            let mut entries = Vec::new();
            self.expand_multiclass(
                parent,
                name,
                |multiclass| Cause::Inheritance { multiclass },
                &mut entries,
            )?;
            Rc::make_mut(self.bodies.of(multiclass)).extend(entries);
        }
        self.statements(body)?;
        Rc::make_mut(self.bodies.of(multiclass)).shrink_to_fit();
        Ok(())
    }

    pub(super) fn defm(&mut self, instance: &ast::Instance<'_>) -> Result {
        let name = match self.record_name(instance.name.as_ref())? {
            Some(name) => name,
            None => self.reducer.next_anonymous_name().and_then(|name| self.prefixed(name))?,
        };
        let is_class =
            |parent: &ast::Reference<'_>| self.reducer.store.find_class(parent.name.text).is_some();
        let first_class = instance.parents.iter().skip(1).position(is_class).map(|index| index + 1);
        let (multiclasses, classes) =
            instance.parents.split_at(first_class.unwrap_or(instance.parents.len()));

        let mut entries = Vec::new();
        for reference in multiclasses {
            self.expand_multiclass(
                reference,
                name,
                |multiclass| Cause::Defm { multiclass },
                &mut entries,
            )?;
        }
        for reference in classes {
            let given = &mut GivenList::new();
            let parent = self.elaborator().parent(reference, given)?;
            for entry in &mut entries {
                entry.each_record(&mut |record| {
                    self.reducer.inherit(record, &parent, record.name)
                })?;
            }
        }
        for mut entry in entries {
            entry.each_record(&mut |record| self.apply_lets(record))?;
            self.emit(entry)?;
        }
        Ok(())
    }

    /// Evaluates `block` once, whatever `control` is, into entries that are then copied.
    fn repeat(
        &mut self,
        keyword: Span,
        repetition: Repetition,
        control: ValueId,
        owner: Owner,
        block: &Block<'_>,
    ) -> Result {
        self.bodies.open.push(Vec::new());
        let outcome = self.scoped(owner, |this| this.statements(block.statements));
        let body = self.bodies.open.pop().unwrap_or_default();
        outcome?;
        self.emit(Entry::Loop(Loop { origin: keyword.into(), repetition, control, body }))
    }
}
