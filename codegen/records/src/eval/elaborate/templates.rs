//! Finding classes and multiclasses, and their parameters.

use tdgen_syntax::Diagnostic;
use tdgen_syntax::ast::Name;

use super::scope::{MulticlassId, TemplateId};
use super::state::Elaborator;
use crate::eval::report::{Result, Stop};
use crate::store::{ClassId, Symbol, TypeId, ValueId};

const BUILT_IN_TYPES: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];

impl Elaborator<'_> {
    /// The value of `NAME` in the body of a template.
    pub(in crate::eval) fn instance_name(&mut self, id: TemplateId) -> Result<ValueId> {
        Ok(self.reducer.store.variable(
            self.template(id).instance_name,
            TypeId::STRING,
            id.parameter_kind(),
        )?)
    }

    /// The variable for the parameter `name`, or for `NAME`.
    #[inline]
    pub(super) fn parameter_variable(
        &mut self,
        id: TemplateId,
        name: Symbol,
    ) -> Result<Option<ValueId>> {
        let parameters = &mut self.scopes.template_mut(&mut self.reducer.store, id).parameters;
        if let Some(parameter) = parameters.iter_mut().find(|parameter| parameter.name == name) {
            parameter.is_used = true;
            return Ok(Some(parameter.reference));
        }
        (name == Symbol::NAME).then(|| self.instance_name(id)).transpose()
    }

    pub(super) fn class_named(&mut self, name: Name<'_>) -> Result<ClassId> {
        let symbol = self.reducer.store.symbol(name.text)?;
        self.reducer.report.require_sound(symbol)?;
        self.reducer.store.class_names.get(&symbol).copied().ok_or_else(|| {
            let known =
                self.reducer.store.class_names.keys().chain(self.scopes.type_aliases.keys());
            let error = self.unknown("class", name, known, &BUILT_IN_TYPES);
            self.reducer.fail(match self.scopes.multiclass_names.contains_key(&symbol) {
                true => error.help("it is a multiclass, which takes `defm`"),
                false => error,
            })
        })
    }

    pub(in crate::eval) fn multiclass_named(&mut self, name: Name<'_>) -> Result<MulticlassId> {
        let symbol = self.reducer.store.symbol(name.text)?;
        self.reducer.report.require_sound(symbol)?;
        self.scopes.multiclass_names.get(&symbol).copied().ok_or_else(|| -> Stop {
            let error = self.unknown("multiclass", name, self.scopes.multiclass_names.keys(), &[]);
            self.reducer.fail(match self.reducer.store.class_names.contains_key(&symbol) {
                true => error.help("it is a class, which takes `def`"),
                false => error,
            })
        })
    }

    fn unknown<'k>(
        &self,
        what: &str,
        name: Name<'_>,
        known: impl Iterator<Item = &'k Symbol>,
        keywords: &[&str],
    ) -> Diagnostic {
        Diagnostic::error(name.span, format!("there is no {what} `{}`", name.text)).suggest(
            name.text,
            known.map(|&other| self.reducer.store.text(other)).chain(keywords.iter().copied()),
        )
    }
}
