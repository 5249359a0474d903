//! The statements that make records, and those that enclose others.

use tdgen_syntax::ast::{self, Block, Common, Name, Sequence, Statement, StatementKind};
use tdgen_syntax::{Diagnostic, Operator, Span};

use super::arguments::GivenList;
use super::draft::Draft;
use super::elaborate::{Globals, leftmost};
use super::expand::{Entry, Loop, Repetition};
use super::scope::Owner;
use super::templates::TemplateId;
use super::{Evaluator, Result, Stop};
use crate::store::{Cause, Check, Form, Head, Mentions, Record, TypeId, ValueId};

/// A `defset` whose body is being evaluated.
pub(super) struct Defset {
    pub element: TypeId,
    pub span: Span,
    pub defs: Vec<ValueId>,
}

impl Evaluator {
    /// Evaluates a statement. Its errors are reported; the result tells whether the run goes on.
    pub(super) fn statement(&mut self, statement: &Statement<'_>) -> Result {
        let outcome = self.dispatch(statement);
        if !self.recover(outcome, statement.keyword)? {
            self.write_off(&statement.kind);
        }
        Ok(())
    }

    pub(super) fn statements(&mut self, statements: &[Statement<'_>]) -> Result {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn dispatch(&mut self, &Statement { keyword, span, ref kind }: &Statement<'_>) -> Result {
        match kind {
            StatementKind::Def(instance, members) => self.def(keyword, instance, members),
            StatementKind::Defm(instance) => self.defm(instance),
            StatementKind::Class(header, members) => {
                self.require_top_level(keyword, "a class")?;
                self.class(span, header, members)
            }
            StatementKind::Multiclass(header, body) => {
                self.require_top_level(keyword, "a multiclass")?;
                self.multiclass(header, body)
            }
            StatementKind::Let(assignments, block) => self.let_in(assignments, block),
            StatementKind::Foreach(name, sequence, block) => {
                self.foreach(keyword, *name, sequence, block)
            }
            StatementKind::If(condition, then, otherwise) => {
                let condition = self.value(condition, None)?;
                self.branch(keyword, condition, true, then)?;
                otherwise.iter().try_for_each(|block| self.branch(keyword, condition, false, block))
            }
            StatementKind::Defset(ty, name, body) => self.defset(keyword, ty, *name, body),
            StatementKind::Deftype(name, ty) => self.deftype(*name, ty),
            StatementKind::Common(common) => match self.common(common)? {
                Some(check) => self.emit(Entry::Check(check, check.span.into())),
                None => Ok(()),
            },
        }
    }

    /// Notes the names that a failed statement leaves undefined, so that their uses stay quiet.
    fn write_off(&mut self, statement: &StatementKind<'_>) {
        use StatementKind::{Class, Def, Defm, Defset, Deftype, Foreach, If, Let, Multiclass};
        if let Some(multiclass) = self.multiclass {
            return self.report.mark_broken(self.multiclasses[multiclass].template.name);
        }
        match statement {
            Def(ast::Instance { name: Some(name), .. }, _) => match name.kind {
                ast::ValueKind::Name(text) if self.loop_bodies.is_empty() => self.give_up_on(text),
                _ => self.report.mark_lost(leading_text(name)),
            },
            Defm(ast::Instance { name: Some(name), .. }) => {
                self.report.mark_lost(leading_text(name))
            }
            Defm(_) => self.report.mark_lost("anonymous_"),
            Foreach(_, _, block) | Let(_, block) | If(_, block, None) => {
                self.write_off_block(block)
            }
            If(_, then, Some(otherwise)) => {
                [then, otherwise].into_iter().for_each(|block| self.write_off_block(block))
            }
            Class(header, _) | Multiclass(header, _) => self.give_up_on(header.name.text),
            Defset(_, name, _) | Deftype(name, _) => self.give_up_on(name.text),
            Def(..) | StatementKind::Common(_) => {}
        }
    }

    fn write_off_block(&mut self, block: &Block<'_>) {
        block.statements.iter().for_each(|statement| self.write_off(&statement.kind));
    }

    fn give_up_on(&mut self, name: &str) {
        if let Ok(name) = self.store.symbol(name) {
            self.report.mark_broken(name);
        }
    }

    fn require_top_level(&mut self, keyword: Span, what: &str) -> Result {
        let place = match (self.multiclass, self.loop_bodies.is_empty()) {
            (Some(_), _) => "a multiclass",
            (None, false) => "a `foreach` or an `if`",
            (None, true) => return Ok(()),
        };
        Err(self.fail_at(keyword, format!("{what} cannot be defined inside {place}")))
    }

    /// Defines a `defvar`, or returns the check that an `assert` or a `dump` stands for.
    pub(super) fn common(&mut self, common: &Common<'_>) -> Result<Option<Check>> {
        Ok(match common {
            Common::Defvar(name, value) => self.defvar(*name, value).map(|()| None)?,
            Common::Assert(condition, message) => Some(Check {
                span: condition.span,
                condition: Some(self.value(condition, None)?),
                message: self.value(message, None)?,
            }),
            Common::Dump(span, message) => {
                let mut message = self.value(message, None)?;
                if message.as_def().is_some() {
                    message = self.build(
                        Head::new(Form::Apply(Operator::Repr), TypeId::STRING),
                        &[message],
                    )?;
                }
                if self.draft.is_none() {
                    message = self.finalize(message)?;
                }
                Some(Check { span: *span, condition: None, message })
            }
        })
    }

    /// The name of a `def` or a `defm`. In a multiclass it starts with `NAME`, unless it uses that.
    fn record_name(&mut self, name: Option<&ast::Value<'_>>) -> Result<Option<ValueId>> {
        let name = match name {
            Some(name) => self.value_with(name, Some(TypeId::STRING), Globals::Spelt)?,
            None => ValueId::UNSET,
        };
        (name != ValueId::UNSET).then(|| self.prefixed(name)).transpose()
    }

    fn prefixed(&mut self, name: ValueId) -> Result<ValueId> {
        let Some(multiclass) = self.multiclass else { return Ok(name) };
        let own = self.multiclasses[multiclass].template.instance_name;
        if self.store.has_variable(name, Mentions::MULTICLASS_PARAMETER, own) {
            return Ok(name);
        }
        let prefix = self.instance_name(TemplateId::Multiclass(multiclass))?;
        self.join(TypeId::STRING, prefix, name)
    }

    fn def(
        &mut self,
        keyword: Span,
        instance: &ast::Instance<'_>,
        members: &[ast::Member<'_>],
    ) -> Result {
        let written = instance.name.as_ref();
        let record = match (self.record_name(written)?, written) {
            (Some(name), Some(written)) if self.store.type_of(name) != TypeId::STRING => {
                return Err(self.mismatch(written.span, "a string as the name of a def", name));
            }
            (Some(name), Some(written)) => {
                let is_word = matches!(leftmost(written).kind, ast::ValueKind::Name(_));
                self.new_record(name, if is_word { written.span } else { keyword })
            }
            _ => {
                let name = self.next_anonymous_name()?;
                Record { is_anonymous: true, ..self.new_record(name, keyword) }
            }
        };
        match self.drafting(Draft::Def(record), |this| this.body(instance.parents, members))? {
            Draft::Def(record) => self.emit(Entry::Record(record)),
            Draft::Class(_) => Ok(()),
        }
    }

    fn defm(&mut self, instance: &ast::Instance<'_>) -> Result {
        let name = match self.record_name(instance.name.as_ref())? {
            Some(name) => name,
            None => self.next_anonymous_name().and_then(|name| self.prefixed(name))?,
        };
        let is_class =
            |parent: &ast::Reference<'_>| self.store.find_class(parent.name.text).is_some();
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
            let parent = self.parent(reference, given)?;
            for entry in &mut entries {
                entry.each_record(&mut |record| self.inherit(record, &parent, record.name))?;
            }
        }
        for mut entry in entries {
            entry.each_record(&mut |record| self.apply_lets(record))?;
            self.emit(entry)?;
        }
        Ok(())
    }

    fn let_in(&mut self, assignments: &[ast::Let<'_>], block: &Block<'_>) -> Result {
        let assignments: Vec<_> =
            assignments.iter().map(|each| self.outer_assignment(each)).collect::<Result<_>>()?;
        let outer = self.lets.len();
        self.lets.extend(assignments);
        let outcome = match block.braced {
            true => self.scoped(Owner::Block, |this| this.statements(block.statements)),
            false => self.statements(block.statements),
        };
        self.lets.truncate(outer);
        outcome
    }

    fn foreach(
        &mut self,
        keyword: Span,
        name: Name<'_>,
        sequence: &Sequence<'_>,
        block: &Block<'_>,
    ) -> Result {
        let list = self.sequence(sequence)?;
        let name = self.store.symbol(name.text)?;
        let variable =
            self.store.variable(name, self.store.element_type(list), Mentions::ITERATOR)?;
        self.repeat(keyword, Repetition::ForEach(name), list, Owner::Loop { name, variable }, block)
    }

    fn sequence(&mut self, sequence: &Sequence<'_>) -> Result<ValueId> {
        let numbers = match sequence {
            Sequence::Braced(ranges) => self.numbers(ranges)?,
            Sequence::Plain(ast::Range { first, last: None, .. }) => {
                let value = self.value(first, None)?;
                if self.store.types.element_of(self.store.type_of(value)).is_some() {
                    return Ok(value);
                }
                match self.store.as_int(value).filter(|&number| number >= 0) {
                    Some(number) => vec![number],
                    None => return Err(self.mismatch(first.span, "a list or a range", value)),
                }
            }
            Sequence::Plain(range) => self.numbers(std::slice::from_ref(range))?,
        };
        Ok(self.store.int_list(numbers)?)
    }

    fn branch(
        &mut self,
        keyword: Span,
        condition: ValueId,
        when: bool,
        block: &Block<'_>,
    ) -> Result {
        self.repeat(keyword, Repetition::If(when), condition, Owner::Block, block)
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
        self.loop_bodies.push(Vec::new());
        let outcome = self.scoped(owner, |this| this.statements(block.statements));
        let body = self.loop_bodies.pop().unwrap_or_default();
        outcome?;
        self.emit(Entry::Loop(Loop { origin: keyword.into(), repetition, control, body }))
    }

    fn defset(
        &mut self,
        keyword: Span,
        ty: &ast::Type<'_>,
        name: Name<'_>,
        body: &[Statement<'_>],
    ) -> Result {
        if self.multiclass.is_some() {
            self.require_top_level(keyword, "a defset")?;
        }
        let list = self.ty(ty)?;
        let Some(element) = self.store.types.element_of(list) else {
            return Err(self.fail_at(ty.span, "the type of a defset must be a list"));
        };
        let symbol = self.store.symbol(name.text)?;
        self.require_no_global(name, symbol)?;
        self.defsets.push(Defset { element, span: ty.span, defs: Vec::new() });
        let earlier_failures = self.report.failures;
        let outcome = self.statements(body);
        let defs = self.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        outcome?;
        if self.report.failures > earlier_failures {
            return Err(Stop::Silenced);
        }
        let list = self.store.list(element, &defs)?;
        self.define_global(symbol, list);
        Ok(())
    }

    fn deftype(&mut self, name: Name<'_>, ty: &ast::Type<'_>) -> Result {
        let symbol = self.store.symbol(name.text)?;
        if self.scopes.type_aliases.contains_key(&symbol)
            || self.store.class_names.contains_key(&symbol)
        {
            return Err(self.fail_at(name.span, format!("there is already a type `{}`", name.text)));
        }
        let meaning = self.ty(ty)?;
        if self.store.types.is_record(meaning) {
            let error = Diagnostic::error(ty.span, "`deftype` cannot give a class another name");
            return Err(self.fail(error));
        }
        self.scopes.type_aliases.insert(symbol, meaning);
        Ok(())
    }
}

/// How a record's name begins, as far as can be seen without evaluating it.
fn leading_text<'v>(name: &'v ast::Value<'_>) -> &'v str {
    match &leftmost(name).kind {
        ast::ValueKind::Name(text) => text,
        ast::ValueKind::String(text) => text,
        _ => "",
    }
}
