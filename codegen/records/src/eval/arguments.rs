//! Matching template arguments to parameters.

use smallvec::SmallVec;
use tdgen_syntax::ast::{self, Name};
use tdgen_syntax::{Diagnostic, Span};

use super::templates::TemplateId;
use super::{Evaluator, Result, Stop};
use crate::store::{Argument, Key, Parameter, Template, ValueId};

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
        for argument in reference.arguments {
            let key = self.key(template, argument, &given)?;
            let parameter = self.template(template).parameters[usize::from(key.parameter)];
            let value = self.argument_value(argument, parameter)?;
            if key.is_named && given.iter().any(|earlier| earlier.key.parameter == key.parameter) {
                let name = self.store.text(parameter.name);
                let message = format!("the template argument `{name}` is given twice");
                return Err(self.fail_at(reference.name.span, message));
            }
            given.push(Given { key, value, span: argument.value.span });
        }
        let (positional, named) = given.split_at(given.partition_point(|each| !each.key.is_named));
        let is_named = |index| named.iter().any(|each| usize::from(each.key.parameter) == index);
        let mut rest = self.template(template).parameters.iter().enumerate().skip(positional.len());
        match rest.find(|&(index, parameter)| parameter.is_required && !is_named(index)) {
            Some((_, &missing)) => Err(self.missing_argument(reference.name, missing)),
            None => Ok(given),
        }
    }

    fn key(
        &mut self,
        template: TemplateId,
        argument: &ast::Argument<'_>,
        earlier: &[Given],
    ) -> Result<Key> {
        let Template { name: owner, parameters, .. } = self.template(template);
        let owner = || self.store.text(*owner);
        let at_value = |message: String| Diagnostic::error(argument.value.span, message);
        let error = match argument.name {
            _ if earlier.len() == parameters.len() => at_value(format!(
                "too many template arguments: `{}` takes {}",
                owner(),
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
                Diagnostic::error(span, format!("`{}` has no template argument `{text}`", owner()))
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
        if ty == parameter.ty
            || self.store.types.converts(ty, parameter.ty)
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
            is_default: true,
        };
        let mut arguments: Arguments =
            self.template(template).parameters.iter().map(default).collect();
        for Given { key, value, span } in given {
            let argument = &mut arguments[usize::from(key.parameter)];
            *argument = Argument { value, span, is_default: false, ..*argument };
        }
        arguments
    }
}
