//! Defining classes and multiclasses.

use tdgen_syntax::ast::{self, Header, Name, Statement, StatementKind};
use tdgen_syntax::{Diagnostic, Span};

use super::state::Evaluator;
use crate::eval::elaborate::{Draft, Owner, TemplateId};
use crate::eval::report::Result;
use crate::limits::Limit;
use crate::store::{Class, ClassId, Parameter, Parents, Template, ValueId};

const CLASS_SEPARATOR: &str = ":";
const MULTICLASS_SEPARATOR: &str = "::";

impl Evaluator {
    fn new_template(&mut self, name: &str, separator: &str) -> Result<Template> {
        let instance_name = self.reducer.store.symbol([name, separator, "NAME"].concat())?;
        Ok(Template {
            name: self.reducer.store.symbol(name)?,
            instance_name,
            parameters: Vec::new(),
        })
    }

    pub(super) fn class(
        &mut self,
        span: Span,
        header: &Header<'_>,
        members: &[ast::Member<'_>],
    ) -> Result {
        let class = self.declare_class(header.name)?;
        self.reducer.store.classes[class].span = span;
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
            return Err(self
                .reducer
                .fail_at(name.span, format!("there is already a type `{}`", name.text)));
        }
        let record = self.reducer.new_record(ValueId::string(template.name), name.span);
        let Some(&class) = self.reducer.store.class_names.get(&template.name) else {
            let class = self.reducer.store.types.declare_class();
            let ty = self.reducer.store.types.record(vec![class]);
            self.reducer.store.class_names.insert(template.name, class);
            self.reducer.store.meter.allocate(4 * size_of::<Class>())?;
            return Ok(self.reducer.store.classes.push(Class {
                template,
                ty,
                span: name.span,
                record,
            }));
        };
        let Class { template, record: earlier, .. } = &mut self.reducer.store.classes[class];
        if !earlier.values.is_empty()
            || earlier.parents != Parents::NONE
            || !template.parameters.is_empty()
        {
            let error = Diagnostic::error(
                name.span,
                format!("the class `{}` is already defined", name.text),
            );
            let error = error.note(earlier.origin.span, "the first definition is here");
            return Err(self.reducer.fail(error));
        }
        earlier.origin = record.origin;
        Ok(class)
    }

    pub(super) fn multiclass(&mut self, header: &Header<'_>, body: &[Statement<'_>]) -> Result {
        let Name { text, span } = header.name;
        let template = self.new_template(text, MULTICLASS_SEPARATOR)?;
        if self.scopes.multiclass_names.contains_key(&template.name) {
            return Err(self
                .reducer
                .fail_at(span, format!("the multiclass `{text}` is already defined")));
        }
        if let Some(deftype) =
            body.iter().find(|each| matches!(each.kind, StatementKind::Deftype(..)))
        {
            return Err(self
                .reducer
                .fail_at(deftype.keyword, "a type cannot be defined inside a multiclass"));
        }
        self.scopes.multiclass_names.insert(template.name, self.scopes.multiclasses.next_idx());
        let multiclass = self.scopes.multiclasses.push(template);
        self.bodies.multiclasses.push(Vec::new());
        let id = TemplateId::Multiclass(multiclass);

        self.scopes.multiclass = Some(multiclass);
        let outcome = self.scoped(Owner::Template(id), |this| {
            this.parameters(id, MULTICLASS_SEPARATOR, header)?;
            this.multiclass_body(multiclass, header.parents, body)
        });
        self.scopes.multiclass = None;
        outcome.map(|()| self.warn_of_unused_parameters(id))
    }

    fn parameters(&mut self, id: TemplateId, separator: &str, header: &Header<'_>) -> Result {
        Limit::Parameters.check(header.parameters.len())?;
        for declaration in header.parameters {
            let Name { text, span } = declaration.name;
            let (name, ty) = self.declared(declaration)?;
            if self.template(id).parameters.iter().any(|other| other.name == name) {
                return Err(self
                    .reducer
                    .fail_at(span, format!("there is already a template argument `{text}`")));
            }
            let default = match &declaration.value {
                Some(written) => {
                    let value = self.elaborator().value(written, Some(ty))?;
                    self.reducer
                        .store
                        .coerce(value, ty)?
                        .ok_or_else(|| self.reducer.type_mismatch(written.span, ty, value))?
                }
                None => self.unset(ty)?,
            };
            let variable =
                self.reducer.store.symbol([header.name.text, separator, text].concat())?;
            let reference = self.reducer.store.variable(variable, ty, id.parameter_kind())?;
            let is_required = !self.reducer.store.serves_as_default(default);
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
            self.scopes.template_mut(&mut self.reducer.store, id).parameters.push(parameter);
        }
        Ok(())
    }

    fn warn_of_unused_parameters(&mut self, id: TemplateId) {
        let parameters = self.template(id).parameters.iter();
        let unused = parameters.filter(|each| !each.is_used && self.warns_of_unused_parameters);
        for parameter in unused.copied().collect::<Vec<_>>() {
            let message = format!(
                "the template argument `{}` is never used",
                self.reducer.store.text(parameter.name)
            );
            self.reducer.report.warn(Diagnostic::warning(parameter.span, message));
        }
    }
}
