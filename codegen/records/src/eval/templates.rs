//! Defining and finding classes and multiclasses.

use std::rc::Rc;

use tdgen_syntax::ast::{self, Header, Name, Statement, StatementKind};
use tdgen_syntax::{Diagnostic, Span};

use super::draft::Draft;
use super::expand::Entry;
use super::scope::Owner;
use super::{Evaluator, Result, Stop};
use crate::limits::Limit;
use crate::store::{
    Cause, Class, ClassId, Mentions, Parameter, Parents, Symbol, Template, TypeId, ValueId, id,
};

id! {
    /// A multiclass.
    MulticlassId
}

pub(super) struct Multiclass {
    pub template: Template,
    /// Its body, in terms of its parameters.
    pub entries: Rc<Vec<Entry>>,
}

#[derive(Clone, Copy)]
pub(super) enum TemplateId {
    Class(ClassId),
    Multiclass(MulticlassId),
}

impl TemplateId {
    /// The kind of variable that its parameters are.
    pub(super) fn parameter_kind(self) -> Mentions {
        match self {
            TemplateId::Class(_) => Mentions::CLASS_PARAMETER,
            TemplateId::Multiclass(_) => Mentions::MULTICLASS_PARAMETER,
        }
    }
}

const BUILT_IN_TYPES: [&str; 7] = ["bit", "bits", "code", "dag", "int", "list", "string"];
const CLASS_SEPARATOR: &str = ":";
const MULTICLASS_SEPARATOR: &str = "::";

impl Evaluator {
    #[inline]
    pub(super) fn template(&self, id: TemplateId) -> &Template {
        match id {
            TemplateId::Class(class) => &self.store.classes[class].template,
            TemplateId::Multiclass(multiclass) => &self.multiclasses[multiclass].template,
        }
    }

    pub(super) fn template_mut(&mut self, id: TemplateId) -> &mut Template {
        match id {
            TemplateId::Class(class) => &mut self.store.classes[class].template,
            TemplateId::Multiclass(multiclass) => &mut self.multiclasses[multiclass].template,
        }
    }

    fn new_template(&mut self, name: &str, separator: &str) -> Result<Template> {
        let instance_name = self.store.symbol([name, separator, "NAME"].concat())?;
        Ok(Template { name: self.store.symbol(name)?, instance_name, parameters: Vec::new() })
    }

    /// The value of `NAME` in the body of a template.
    pub(super) fn instance_name(&mut self, id: TemplateId) -> Result<ValueId> {
        Ok(self.store.variable(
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
        let parameters = &mut self.template_mut(id).parameters;
        if let Some(parameter) = parameters.iter_mut().find(|parameter| parameter.name == name) {
            parameter.is_used = true;
            return Ok(Some(parameter.reference));
        }
        (name == Symbol::NAME).then(|| self.instance_name(id)).transpose()
    }

    pub(super) fn class(
        &mut self,
        span: Span,
        header: &Header<'_>,
        members: &[ast::Member<'_>],
    ) -> Result {
        let class = self.declare_class(header.name)?;
        self.store.classes[class].span = span;
        self.drafting(Draft::Class(class), |this| {
            this.parameters(TemplateId::Class(class), CLASS_SEPARATOR, header)?;
            this.body(header.parents, members)
        })?;
        self.warn_of_unused_parameters(TemplateId::Class(class));
        Ok(())
    }

    /// A class with nothing in it counts as a declaration, and may be defined again.
    fn declare_class(&mut self, name: Name<'_>) -> Result<ClassId> {
        let template = self.new_template(name.text, CLASS_SEPARATOR)?;
        if self.scopes.type_aliases.contains_key(&template.name) {
            return Err(self.fail_at(name.span, format!("there is already a type `{}`", name.text)));
        }
        let record = self.new_record(ValueId::string(template.name), name.span);
        let Some(&class) = self.store.class_names.get(&template.name) else {
            let class = self.store.types.declare_class();
            let ty = self.store.types.record(vec![class]);
            self.store.class_names.insert(template.name, class);
            self.store.meter.allocate(4 * size_of::<Class>())?;
            return Ok(self.store.classes.push(Class { template, ty, span: name.span, record }));
        };
        let Class { template, record: earlier, .. } = &mut self.store.classes[class];
        if !earlier.values.is_empty()
            || earlier.parents != Parents::NONE
            || !template.parameters.is_empty()
        {
            let error = Diagnostic::error(
                name.span,
                format!("the class `{}` is already defined", name.text),
            );
            let error = error.note(earlier.origin.span, "the first definition is here");
            return Err(self.fail(error));
        }
        earlier.origin = record.origin;
        Ok(class)
    }

    pub(super) fn multiclass(&mut self, header: &Header<'_>, body: &[Statement<'_>]) -> Result {
        let Name { text, span } = header.name;
        let template = self.new_template(text, MULTICLASS_SEPARATOR)?;
        if self.multiclass_names.contains_key(&template.name) {
            return Err(self.fail_at(span, format!("the multiclass `{text}` is already defined")));
        }
        if let Some(deftype) =
            body.iter().find(|each| matches!(each.kind, StatementKind::Deftype(..)))
        {
            return Err(
                self.fail_at(deftype.keyword, "a type cannot be defined inside a multiclass")
            );
        }
        self.multiclass_names.insert(template.name, self.multiclasses.next_id());
        let multiclass = self.multiclasses.push(Multiclass { template, entries: Rc::default() });
        let id = TemplateId::Multiclass(multiclass);

        self.multiclass = Some(multiclass);
        let outcome = self.scoped(Owner::Template(id), |this| {
            this.parameters(id, MULTICLASS_SEPARATOR, header)?;
            let name = this.instance_name(id)?;
            for parent in header.parents {
                let mut entries = Vec::new();
                this.expand_multiclass(
                    parent,
                    name,
                    |multiclass| Cause::Inheritance { multiclass },
                    &mut entries,
                )?;
                Rc::make_mut(&mut this.multiclasses[multiclass].entries).extend(entries);
            }
            this.statements(body)
        });
        self.multiclass = None;
        Rc::make_mut(&mut self.multiclasses[multiclass].entries).shrink_to_fit();
        outcome.map(|()| self.warn_of_unused_parameters(id))
    }

    fn parameters(&mut self, id: TemplateId, separator: &str, header: &Header<'_>) -> Result {
        Limit::Parameters.check(header.parameters.len())?;
        for declaration in header.parameters {
            let Name { text, span } = declaration.name;
            let (name, ty) = self.declared(declaration)?;
            if self.template(id).parameters.iter().any(|other| other.name == name) {
                return Err(
                    self.fail_at(span, format!("there is already a template argument `{text}`"))
                );
            }
            let default = match &declaration.value {
                Some(written) => {
                    let value = self.value(written, Some(ty))?;
                    self.store
                        .coerce(value, ty)?
                        .ok_or_else(|| self.type_mismatch(written.span, ty, value))?
                }
                None => self.unset(ty)?,
            };
            let variable = self.store.symbol([header.name.text, separator, text].concat())?;
            let reference = self.store.variable(variable, ty, id.parameter_kind())?;
            let is_required = !self.store.serves_as_default(default);
            let parameter = Parameter {
                name,
                variable,
                ty,
                reference,
                default,
                is_required,
                is_used: false,
                span,
            };
            self.template_mut(id).parameters.push(parameter);
        }
        Ok(())
    }

    fn warn_of_unused_parameters(&mut self, id: TemplateId) {
        let parameters = self.template(id).parameters.iter();
        let unused =
            parameters.filter(|each| !each.is_used && self.settings.warn_of_unused_parameters);
        for parameter in unused.copied().collect::<Vec<_>>() {
            let message = format!(
                "the template argument `{}` is never used",
                self.store.text(parameter.name)
            );
            self.report.warn(Diagnostic::warning(parameter.span, message));
        }
    }

    pub(super) fn class_named(&mut self, name: Name<'_>) -> Result<ClassId> {
        let symbol = self.store.symbol(name.text)?;
        self.report.require_sound(symbol)?;
        self.store.class_names.get(&symbol).copied().ok_or_else(|| {
            let known = self.store.class_names.keys().chain(self.scopes.type_aliases.keys());
            let error = self.unknown("class", name, known, &BUILT_IN_TYPES);
            self.fail(match self.multiclass_names.contains_key(&symbol) {
                true => error.help("it is a multiclass, which takes `defm`"),
                false => error,
            })
        })
    }

    pub(super) fn multiclass_named(&mut self, name: Name<'_>) -> Result<MulticlassId> {
        let symbol = self.store.symbol(name.text)?;
        self.report.require_sound(symbol)?;
        self.multiclass_names.get(&symbol).copied().ok_or_else(|| -> Stop {
            let error = self.unknown("multiclass", name, self.multiclass_names.keys(), &[]);
            self.fail(match self.store.class_names.contains_key(&symbol) {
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
            known.map(|&other| self.store.text(other)).chain(keywords.iter().copied()),
        )
    }
}
