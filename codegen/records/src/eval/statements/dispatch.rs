//! The kinds of statement, and the simple ones among them.

use tdgen_syntax::ast::{self, Block, Common, Name, Sequence, Statement, StatementKind};
use tdgen_syntax::{Diagnostic, Operator, Span};

use super::bodies::Item;
use super::state::Evaluator;
use crate::eval::elaborate::Owner;
use crate::eval::report::Result;
use crate::store::{Check, Form, Head, Mentions, Record, TypeId, ValueId};

impl Evaluator {
    /// Evaluates a statement. Its errors are reported; the result tells whether the run goes on.
    pub(in crate::eval) fn statement(&mut self, statement: &Statement<'_>) -> Result {
        let outcome = self.dispatch(statement);
        if !self.reducer.recover(outcome, statement.keyword)? {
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
                let condition = self.elaborator().value(condition, None)?;
                self.if_statement(keyword, condition, then, otherwise.as_ref())
            }
            StatementKind::Defset(ty, name, body) => self.defset(keyword, ty, *name, body),
            StatementKind::Deftype(name, ty) => self.deftype(*name, ty),
            StatementKind::Common(common) => match self.common(common)? {
                Some(check) => self.add(Item::Check(check, check.span.into())),
                None => Ok(()),
            },
        }
    }

    pub(super) fn require_top_level(&mut self, keyword: Span, what: &str) -> Result {
        let place = match (self.scopes.multiclass, self.bodies.in_block()) {
            (Some(_), _) => "a multiclass",
            (None, true) => "a `foreach` or an `if`",
            (None, false) => return Ok(()),
        };
        Err(self.reducer.fail_at(keyword, format!("{what} cannot be defined inside {place}")))
    }

    /// Defines a `defvar`, or returns the check that an `assert` or a `dump` stands for.
    pub(super) fn common(&mut self, common: &Common<'_>) -> Result<Option<Check>> {
        Ok(match common {
            Common::Defvar(name, value) => self.elaborator().defvar(*name, value).map(|()| None)?,
            Common::Assert(condition, message) => Some(Check {
                span: condition.span,
                condition: Some(self.elaborator().value(condition, None)?),
                message: self.elaborator().value(message, None)?,
            }),
            Common::Dump(span, message) => {
                let mut message = self.elaborator().value(message, None)?;
                if message.as_def().is_some() {
                    message = self.reducer.build(
                        Head::new(Form::Apply(Operator::Repr), TypeId::STRING),
                        &[message],
                    )?;
                }
                if self.scopes.draft.is_none() {
                    message = self.reducer.finalize(message)?;
                }
                Some(Check { span: *span, condition: None, message })
            }
        })
    }

    /// Applies the enclosing `let` statements, outermost first.
    pub(super) fn apply_lets(&mut self, record: &mut Record) -> Result {
        let outcome =
            self.lets.iter().try_for_each(|assignment| self.reducer.assign(record, assignment));
        outcome.map_err(|stop| {
            let origin = record.origin;
            let stop = self
                .reducer
                .trail(stop, origin.span, |_| "the `let` applies to this record".to_owned());
            self.reducer.amend(stop, |error, store| store.trace_origin(error, origin))
        })
    }

    fn let_in(&mut self, assignments: &[ast::Let<'_>], block: &Block<'_>) -> Result {
        let assignments: Vec<_> = assignments
            .iter()
            .map(|each| self.elaborator().outer_assignment(each))
            .collect::<Result<_>>()?;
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
        let name = self.reducer.store.symbol(name.text)?;
        let variable = self.reducer.store.variable(
            name,
            self.reducer.store.element_type(list),
            Mentions::ITERATOR,
        )?;
        self.foreach_statement(keyword, name, variable, list, block)
    }

    fn sequence(&mut self, sequence: &Sequence<'_>) -> Result<ValueId> {
        let numbers = match sequence {
            Sequence::Braced(ranges) => self.elaborator().numbers(ranges)?,
            Sequence::Plain(ast::Range { first, last: None, .. }) => {
                let value = self.elaborator().value(first, None)?;
                if self.reducer.store.types.element_of(self.reducer.store.type_of(value)).is_some()
                {
                    return Ok(value);
                }
                match self.reducer.store.as_int(value).filter(|&number| number >= 0) {
                    Some(number) => vec![number],
                    None => {
                        return Err(self.reducer.mismatch(first.span, "a list or a range", value));
                    }
                }
            }
            Sequence::Plain(range) => self.elaborator().numbers(std::slice::from_ref(range))?,
        };
        Ok(self.reducer.store.int_list(numbers)?)
    }

    fn deftype(&mut self, name: Name<'_>, ty: &ast::Type<'_>) -> Result {
        let symbol = self.reducer.store.symbol(name.text)?;
        if self.scopes.type_aliases.contains_key(&symbol)
            || self.reducer.store.class_names.contains_key(&symbol)
        {
            return Err(self
                .reducer
                .fail_at(name.span, format!("there is already a type `{}`", name.text)));
        }
        let meaning = self.elaborator().ty(ty)?;
        if self.reducer.store.types.is_record(meaning) {
            let error = Diagnostic::error(ty.span, "`deftype` cannot give a class another name");
            return Err(self.reducer.fail(error));
        }
        self.scopes.type_aliases.insert(symbol, meaning);
        Ok(())
    }
}
