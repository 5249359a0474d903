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

/// Callers lend this to be filled, since it is large to move.
pub(super) type GivenList = SmallVec<[Given; 8]>;

/// The argument for the parameter at `index`: in that position, or among the named ones at the end.
#[inline]
fn given_for(given: &[Given], index: usize) -> Option<&Given> {
    let is_for_it = |each: &&Given| usize::from(each.key.parameter) == index;
    let mut named = given.iter().rev().take_while(|each| each.key.is_named);
    given.get(index).filter(is_for_it).or_else(|| named.find(is_for_it))
}

impl Evaluator {
    /// Evaluates, checks and converts the arguments that `reference` gives to `template`.
    pub(super) fn converted_arguments(
        &mut self,
        template: TemplateId,
        reference: &ast::Reference<'_>,
        given: &mut GivenList,
    ) -> Result {
        self.arguments(template, reference, given)?;
        for Given { key, value, .. } in given {
            let ty = self.template(template).parameters[usize::from(key.parameter)].ty;
            *value = self.store.cast(*value, ty)?.unwrap_or(*value);
        }
        Ok(())
    }

    /// Evaluates and checks the arguments that `reference` gives to `template`.
    pub(super) fn arguments(
        &mut self,
        template: TemplateId,
        reference: &ast::Reference<'_>,
        given: &mut GivenList,
    ) -> Result {
        for (index, argument) in reference.arguments.iter().enumerate() {
            let is_positional = argument.name.is_none()
                && index < self.template(template).parameters.len()
                && given.last().is_none_or(|previous| !previous.key.is_named);
            let key = match is_positional {
                true => Key { parameter: index as u16, is_named: false },
                false => self.named_key(template, reference, index, given)?,
            };
            let value = self.argument_value(argument, template, key)?;
            given.push(Given { key, value, span: argument.value.span });
        }
        let mut parameters = self.template(template).parameters.iter().enumerate();
        match parameters
            .find(|&(index, each)| each.is_required && given_for(given, index).is_none())
        {
            Some((_, &missing)) => Err(self.missing_argument(reference.name, missing)),
            None => Ok(()),
        }
    }

    /// Which parameter the argument at `index` is for, where its position cannot tell.
    #[inline(never)]
    fn named_key(
        &mut self,
        template: TemplateId,
        reference: &ast::Reference<'_>,
        index: usize,
        earlier: &[Given],
    ) -> Result<Key> {
        let argument = &reference.arguments[index];
        let Template { name: owner, parameters, .. } = self.template(template);
        let owner = self.store.text(*owner);
        let names = parameters.iter().map(|parameter| self.store.text(parameter.name));
        let at_value = |message: String| Diagnostic::error(argument.value.span, message);
        let error = match argument.name {
            _ if index == parameters.len() => {
                at_value(format!("too many template arguments: `{owner}` takes {index}"))
            }
            None => at_value("an argument without a name cannot follow one with a name".to_owned()),
            Some(Name { text, span }) => match names.clone().position(|name| name == text) {
                Some(at) if given_for(earlier, at).is_none() => {
                    return Ok(Key { parameter: at as u16, is_named: true });
                }
                Some(_) => Diagnostic::error(
                    reference.name.span,
                    format!("the template argument `{text}` is given twice"),
                ),
                None => {
                    Diagnostic::error(span, format!("`{owner}` has no template argument `{text}`"))
                        .suggest(text, names)
                }
            },
        };
        Err(self.fail(error))
    }

    /// The value of `argument`, checked against the type of its parameter but not yet converted.
    #[inline(always)]
    fn argument_value(
        &mut self,
        argument: &ast::Argument<'_>,
        template: TemplateId,
        key: Key,
    ) -> Result<ValueId> {
        let span = argument.value.span;
        let parameter = self.template(template).parameters[usize::from(key.parameter)];
        let value = self.value(&argument.value, Some(parameter.ty))?;
        if value == ValueId::UNSET && key.is_named {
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

    #[cold]
    fn missing_argument(&mut self, at: Name<'_>, parameter: Parameter) -> Stop {
        let name = self.store.text(parameter.name);
        let message = format!("`{}` needs a value for its template argument `{name}`", at.text);
        self.fail(Diagnostic::error(at.span, message).note(parameter.span, "it is declared here"))
    }
}

impl Template {
    /// A value for every parameter, in their order.
    #[inline]
    pub(super) fn with_defaults(&self, given: &[Given]) -> impl Iterator<Item = Argument> {
        self.parameters.iter().enumerate().map(move |(index, parameter)| {
            let &Parameter { variable, default, span, .. } = parameter;
            match given_for(given, index) {
                Some(&Given { value, span, .. }) => {
                    Argument { variable, value, span, is_default: false }
                }
                None => Argument { variable, value: default, span, is_default: true },
            }
        })
    }
}
