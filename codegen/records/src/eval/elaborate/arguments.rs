//! Matching template arguments to parameters.

use tdgen_syntax::ast::{self, Name};
use tdgen_syntax::{Diagnostic, Span};

use super::scope::TemplateId;
use super::state::Elaborator;
use crate::eval::reduce::{Given, GivenList, Parent, given_for};
use crate::eval::report::{Result, Stop};
use crate::store::{Key, Parameter, Template, ValueId};

/// What becomes of an argument whose type is not that of its parameter.
#[derive(Clone, Copy)]
pub(in crate::eval) enum Passing {
    /// It is converted, or else an error.
    Converted,
    /// It stays as it is, with a warning if it could not be converted. LLVM passes arguments to a
    /// parent multiclass in this way.
    AsWritten,
}

impl Elaborator<'_> {
    /// The class that `reference` names, with its arguments.
    pub(in crate::eval) fn parent<'g>(
        &mut self,
        reference: &ast::Reference<'_>,
        given: &'g mut GivenList,
    ) -> Result<Parent<'g>> {
        let class = self.class_named(reference.name)?;
        self.arguments(TemplateId::Class(class), reference, Passing::Converted, given)?;
        Ok(Parent { class, span: reference.name.span, given })
    }

    /// Evaluates and checks the arguments that `reference` gives to `template`.
    pub(in crate::eval) fn arguments(
        &mut self,
        template: TemplateId,
        reference: &ast::Reference<'_>,
        passing: Passing,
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
            let value = self.argument_value(argument, template, key, passing)?;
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
        let owner = self.reducer.store.text(*owner);
        let names = parameters.iter().map(|parameter| self.reducer.store.text(parameter.name));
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
        Err(self.reducer.fail(error))
    }

    /// The value of `argument`, checked against the type of its parameter.
    #[inline(always)]
    fn argument_value(
        &mut self,
        argument: &ast::Argument<'_>,
        template: TemplateId,
        key: Key,
        passing: Passing,
    ) -> Result<ValueId> {
        let span = argument.value.span;
        let parameter = self.template(template).parameters[usize::from(key.parameter)];
        let value = self.value(&argument.value, Some(parameter.ty))?;
        if value == ValueId::UNSET && key.is_named {
            return Err(self.reducer.fail_at(span, "a named argument cannot be `?`"));
        }
        match (self.reducer.store.cast(value, parameter.ty)?, passing) {
            (Some(converted), Passing::Converted) => Ok(converted),
            (Some(_), Passing::AsWritten) => Ok(value),
            (None, _) => self.wrong_argument(span, parameter, value, passing).map(|()| value),
        }
    }

    #[cold]
    fn wrong_argument(
        &mut self,
        span: Span,
        parameter: Parameter,
        value: ValueId,
        passing: Passing,
    ) -> Result {
        let (ty, found) =
            (self.reducer.store.type_name(parameter.ty), self.reducer.store.describe_value(value));
        let message = format!("expected a value of type `{ty}`, found {found}");
        let note = format!("it is for `{}`", self.reducer.store.text(parameter.name));
        match passing {
            Passing::Converted => {
                Err(self.reducer.fail(Diagnostic::error(span, message).note(parameter.span, note)))
            }
            Passing::AsWritten => {
                self.reducer
                    .report
                    .warn(Diagnostic::warning(span, message).note(parameter.span, note));
                Ok(())
            }
        }
    }

    #[cold]
    fn missing_argument(&mut self, at: Name<'_>, parameter: Parameter) -> Stop {
        let name = self.reducer.store.text(parameter.name);
        let message = format!("`{}` needs a value for its template argument `{name}`", at.text);
        self.reducer
            .fail(Diagnostic::error(at.span, message).note(parameter.span, "it is declared here"))
    }
}
