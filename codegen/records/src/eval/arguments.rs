//! Matching template arguments to parameters.

use smallvec::SmallVec;
use tdgen_syntax::ast::{self, Name};
use tdgen_syntax::{Diagnostic, Span};

use super::templates::TemplateId;
use super::{Evaluator, Result, Stop};
use crate::store::{Argument, Key, Parameter, ValueId};

/// An argument as it was written.
#[derive(Clone, Copy)]
pub(super) struct Given {
    pub key: Key,
    pub value: ValueId,
    pub span: Span,
}

/// A value for every parameter of a template, in their order.
pub(super) type Arguments = SmallVec<[Argument; 8]>;

impl Evaluator {
    /// Evaluates and checks the arguments that `reference` gives to `template`.
    pub(super) fn given(
        &mut self,
        template: TemplateId,
        reference: &ast::Reference<'_>,
    ) -> Result<SmallVec<[Given; 8]>> {
        let mut given = SmallVec::<[Given; 8]>::new();
        let mut is_given =
            SmallVec::<[bool; 32]>::from_elem(false, self.template(template).parameters.len());
        for argument in &reference.arguments {
            let key = self.key(template, argument, &given)?;
            let parameter = self.template(template).parameters[usize::from(key.parameter)];
            let value = self.argument_value(argument, parameter)?;
            if std::mem::replace(&mut is_given[usize::from(key.parameter)], true) {
                let name = self.store.text(parameter.name);
                let error = Diagnostic::error(
                    reference.name.span,
                    format!("the template argument `{name}` is given twice"),
                );
                return Err(self.fail(error));
            }
            given.push(Given { key, value, span: argument.value.span });
        }
        let parameters = self.template(template).parameters.iter().zip(is_given);
        match parameters
            .into_iter()
            .find(|(parameter, is_given)| parameter.is_required && !is_given)
        {
            Some((&missing, _)) => Err(self.missing_argument(reference.name, missing)),
            None => Ok(given),
        }
    }

    fn key(
        &mut self,
        template: TemplateId,
        argument: &ast::Argument<'_>,
        earlier: &[Given],
    ) -> Result<Key> {
        let owner = self.template(template);
        let (parameters, owner) = (&owner.parameters, self.store.text(owner.name));
        let at_value = |message: String| Diagnostic::error(argument.value.span, message);
        let error = match argument.name {
            _ if earlier.len() == parameters.len() => at_value(format!(
                "too many template arguments: `{owner}` takes {}",
                parameters.len()
            )),
            None if earlier.last().is_some_and(|previous| previous.key.is_named) => {
                at_value("an argument without a name cannot follow one with a name".to_owned())
            }
            None => return Ok(Key { parameter: earlier.len() as u16, is_named: false }),
            Some(Name { text, span }) => {
                let names = parameters.iter().map(|parameter| self.store.text(parameter.name));
                if let Some(index) = names.clone().position(|name| name == text) {
                    return Ok(Key { parameter: index as u16, is_named: true });
                }
                Diagnostic::error(span, format!("`{owner}` has no template argument `{text}`"))
                    .suggest(text, names)
            }
        };
        Err(self.fail(error))
    }

    /// The value of `argument`, checked against the type of `parameter` but not yet converted.
    fn argument_value(
        &mut self,
        argument: &ast::Argument<'_>,
        parameter: Parameter,
    ) -> Result<ValueId> {
        let span = argument.value.span;
        let value = self.value(&argument.value, Some(parameter.ty))?;
        if value == ValueId::UNSET && argument.name.is_some() {
            return Err(self.fail_at(span, "a named argument cannot be `?`"));
        }
        let ty = self.store.type_of(value);
        if self.store.types.converts(ty, parameter.ty)
            || self.store.convert(value, parameter.ty)?.is_some()
        {
            return Ok(value);
        }
        let stop = self.type_mismatch(span, parameter.ty, value);
        Err(self.trail(stop, parameter.span, |store| {
            format!("it is for `{}`", store.text(parameter.name))
        }))
    }

    fn missing_argument(&mut self, at: Name<'_>, parameter: Parameter) -> Stop {
        let name = self.store.text(parameter.name);
        let message = format!("`{}` needs a value for its template argument `{name}`", at.text);
        self.fail(Diagnostic::error(at.span, message).note(parameter.span, "it is declared here"))
    }

    /// Converts checked arguments to the types of their parameters.
    pub(super) fn convert_given(&mut self, template: TemplateId, given: &mut [Given]) -> Result {
        for Given { key, value, .. } in given {
            let ty = self.template(template).parameters[usize::from(key.parameter)].ty;
            *value = self.store.cast(*value, ty)?.unwrap_or(*value);
        }
        Ok(())
    }

    /// Fills in the defaults.
    pub(super) fn with_defaults(
        &self,
        template: TemplateId,
        given: impl IntoIterator<Item = Given>,
    ) -> Arguments {
        let default = |&Parameter { variable, default, span, .. }: &Parameter| Argument {
            variable,
            value: default,
            span,
        };
        let mut arguments: Arguments =
            self.template(template).parameters.iter().map(default).collect();
        for Given { key, value, span } in given {
            let argument = &mut arguments[usize::from(key.parameter)];
            (argument.value, argument.span) = (value, span);
        }
        arguments
    }
}
