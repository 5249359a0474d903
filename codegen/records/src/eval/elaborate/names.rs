//! What a name in an expression stands for.

use tdgen_syntax::Diagnostic;
use tdgen_syntax::ast::{self, Name};

use super::scope::{Draft, Owner, Scope, Scopes, TemplateId};
use super::state::Elaborator;
use crate::eval::report::{Result, Stop};
use crate::store::{Form, Head, Mentions, Symbol, TypeId, ValueId};

impl Elaborator<'_> {
    /// Runs `job` with the variable of a bang operator in scope.
    pub(super) fn with_bound<T>(
        &mut self,
        name: Name<'_>,
        ty: TypeId,
        job: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let symbol = self.reducer.store.symbol(name.text)?;
        if self.draft_field(symbol).is_some()
            || self.scopes.bound.iter().any(|&(other, _)| other == symbol)
        {
            return Err(self
                .reducer
                .fail_at(name.span, format!("`{}` is already defined here", name.text)));
        }
        let variable = self.reducer.store.variable(symbol, ty, Mentions::ITERATOR)?;
        self.scopes.bound.push((symbol, variable));
        let result = job(self);
        self.scopes.bound.pop();
        result
    }

    /// The meaning of `name`, unless it is global or unknown.
    #[inline(always)]
    pub(super) fn local(&mut self, name: Symbol) -> Result<Option<ValueId>> {
        if let Some(&(_, variable)) = self.scopes.bound.iter().rfind(|&&(other, _)| other == name) {
            return Ok(Some(variable));
        }
        // In the body of a bang operator, the record's names come before its `defvar`s.
        if !self.scopes.bound.is_empty()
            && let Some(found) = self.owned_by(Owner::Draft, name)?
        {
            return Ok(Some(found));
        }
        for depth in (0..self.scopes.stack.len()).rev() {
            let Scope { owner, defvars, .. } = &self.scopes.stack[depth];
            if let Some(&value) = defvars.get(&name) {
                return Ok(Some(value));
            }
            if let Some(found) = self.owned_by(*owner, name)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn owned_by(&mut self, owner: Owner, name: Symbol) -> Result<Option<ValueId>> {
        match owner {
            Owner::Block => Ok(None),
            Owner::Loop { name: own, variable } => Ok((own == name).then_some(variable)),
            Owner::Template(template) => self.parameter_variable(template, name),
            Owner::Draft => match (self.draft_field(name), &self.scopes.draft) {
                (Some(field), _) => self.reducer.field_variable(field).map(Some),
                (None, &Some(Draft::Class(class))) => {
                    self.parameter_variable(TemplateId::Class(class), name)
                }
                (None, _) => Ok(None),
            },
        }
    }

    fn global(&self, name: Symbol) -> Option<ValueId> {
        let def = self.reducer.store.def_names.get(name).map(ValueId::def);
        def.or_else(|| self.scopes.globals.get(&name).copied())
    }

    /// The meaning of a name that is not [local](Self::local).
    #[inline(always)]
    pub(super) fn global_or_fail(&mut self, name: Name<'_>, symbol: Symbol) -> Result<ValueId> {
        match (self.global(symbol), &self.scopes.draft) {
            (Some(value), _) => Ok(value),
            // A def may name itself. It is looked up when it is complete.
            (None, Some(Draft::Def(own)))
                if own.name == ValueId::string(symbol) && self.scopes.multiclass.is_none() =>
            {
                let head = Head::new(Form::CAST, self.reducer.store.types.of_parents(own.parents));
                Ok(self.reducer.store.compound(head, &[ValueId::string(symbol)])?)
            }
            (None, _) => {
                self.require_sound_local(symbol)?;
                self.reducer.report.require_not_lost(&self.reducer.store, symbol)?;
                Err(self.unknown_name(name, symbol))
            }
        }
    }

    #[cold]
    fn unknown_name(&mut self, name: Name<'_>, symbol: Symbol) -> Stop {
        let error = Diagnostic::error(name.span, format!("`{}` is not defined", name.text));
        let error = match self.reducer.store.class_names.contains_key(&symbol) {
            true => error.help(format!("it is a class; `{}<>` makes a record of it", name.text)),
            false => error.suggest(
                name.text,
                self.visible_names().map(|other| self.reducer.store.text(other)),
            ),
        };
        self.reducer.fail_on_name(error)
    }

    fn visible_names(&self) -> impl Iterator<Item = Symbol> {
        let Scopes { globals, stack, bound, .. } = &self.scopes;
        let defvars = stack.iter().flat_map(|scope| scope.defvars.keys());
        let iterators = stack.iter().filter_map(|scope| match scope.owner {
            Owner::Loop { name, .. } => Some(name),
            _ => None,
        });
        let class = self.scopes.draft.as_ref().and_then(Draft::class).map(TemplateId::Class);
        let templates = class.into_iter().chain(self.scopes.multiclass.map(TemplateId::Multiclass));
        let parameters = templates.flat_map(|template| &self.template(template).parameters);
        let fields = self.draft_record().into_iter().flat_map(|record| record.layout.fields());
        (globals.keys().chain(defvars).copied())
            .chain(self.reducer.store.def_names.names())
            .chain(bound.iter().map(|&(name, _)| name))
            .chain(iterators)
            .chain(parameters.map(|parameter| parameter.name))
            .chain(fields.map(|field| field.name))
    }

    /// Keeps uses of `name` quiet for the rest of the innermost scope.
    pub(in crate::eval) fn mark_broken_here(&mut self, name: Symbol) {
        match self.scopes.stack.last_mut() {
            Some(scope) => scope.broken.push(name),
            None => self.reducer.report.mark_broken(name),
        }
    }

    pub(super) fn require_sound_local(&self, name: Symbol) -> Result {
        let is_broken = self.scopes.stack.iter().any(|scope| scope.broken.contains(&name));
        if is_broken { Err(Stop::Silenced) } else { Ok(()) }
    }

    /// Fails if the innermost scope has a `defvar` called `name`.
    pub(in crate::eval) fn require_no_defvar(&mut self, name: Name<'_>, symbol: Symbol) -> Result {
        match self.scopes.stack.last().is_some_and(|scope| scope.defvars.contains_key(&symbol)) {
            true => Err(self
                .reducer
                .fail_at(name.span, format!("there is already a variable `{}` here", name.text))),
            false => Ok(()),
        }
    }

    pub(in crate::eval) fn require_no_global(&mut self, name: Name<'_>, symbol: Symbol) -> Result {
        match self.global(symbol) {
            Some(_) => {
                let message = format!("there is already a def or a global `{}`", name.text);
                Err(self.reducer.fail_on_name(Diagnostic::error(name.span, message)))
            }
            None => Ok(()),
        }
    }

    pub(in crate::eval) fn defvar(&mut self, name: Name<'_>, value: &ast::Value<'_>) -> Result {
        let symbol = self.reducer.store.symbol(name.text)?;
        self.require_no_defvar(name, symbol)?;
        if self.draft_field(symbol).is_some() {
            return Err(self
                .reducer
                .fail_at(name.span, format!("there is already a field `{}`", name.text)));
        }
        if self.scopes.stack.is_empty() {
            self.require_no_global(name, symbol)?;
        }
        let value = self.value(value, None).inspect_err(|_| self.mark_broken_here(symbol))?;
        let scope = self.scopes.stack.last_mut();
        scope.map_or(&mut self.scopes.globals, |scope| &mut scope.defvars).insert(symbol, value);
        Ok(())
    }
}
