//! `def` and `defset`, and the names of defs.

use tdgen_syntax::Span;
use tdgen_syntax::ast::{self, Name, Statement};

use super::bodies::Item;
use super::state::{Defset, Evaluator};
use crate::eval::elaborate::{Draft, Globals, TemplateId, leftmost};
use crate::eval::report::{Result, Stop};
use crate::store::{Mentions, Record, TypeId, ValueId};

impl Evaluator {
    /// The name of a `def` or a `defm`. In a multiclass it starts with `NAME`, unless it uses that.
    pub(super) fn record_name(&mut self, name: Option<&ast::Value<'_>>) -> Result<Option<ValueId>> {
        let name = match name {
            Some(name) => {
                self.elaborator().value_with(name, Some(TypeId::STRING), Globals::Spelt)?
            }
            None => ValueId::UNSET,
        };
        (name != ValueId::UNSET).then(|| self.prefixed(name)).transpose()
    }

    pub(super) fn prefixed(&mut self, name: ValueId) -> Result<ValueId> {
        let Some(multiclass) = self.scopes.multiclass else { return Ok(name) };
        let own = self.scopes.multiclasses[multiclass].instance_name;
        if self.reducer.store.has_variable(name, Mentions::MULTICLASS_PARAMETER, own) {
            return Ok(name);
        }
        let prefix = self.elaborator().instance_name(TemplateId::Multiclass(multiclass))?;
        self.reducer.join(TypeId::STRING, prefix, name)
    }

    pub(super) fn def(
        &mut self,
        keyword: Span,
        instance: &ast::Instance<'_>,
        members: &[ast::Member<'_>],
    ) -> Result {
        let written = instance.name.as_ref();
        let record = match (self.record_name(written)?, written) {
            (Some(name), Some(written)) if self.reducer.store.type_of(name) != TypeId::STRING => {
                return Err(self.reducer.mismatch(
                    written.span,
                    "a string as the name of a def",
                    name,
                ));
            }
            (Some(name), Some(written)) => {
                let is_word = matches!(leftmost(written).kind, ast::ValueKind::Name(_));
                self.reducer.new_record(name, if is_word { written.span } else { keyword })
            }
            _ => {
                let name = self.reducer.next_anonymous_name()?;
                Record { is_anonymous: true, ..self.reducer.new_record(name, keyword) }
            }
        };
        match self.drafting(Draft::Def(record), |this| this.body(instance.parents, members))? {
            Draft::Def(record) => self.add(Item::Def(record)),
            Draft::Class(_) => Ok(()),
        }
    }

    pub(super) fn defset(
        &mut self,
        keyword: Span,
        ty: &ast::Type<'_>,
        name: Name<'_>,
        body: &[Statement<'_>],
    ) -> Result {
        if self.scopes.multiclass.is_some() {
            self.require_top_level(keyword, "a defset")?;
        }
        let list = self.elaborator().ty(ty)?;
        let Some(element) = self.reducer.store.types.element_of(list) else {
            return Err(self.reducer.fail_at(ty.span, "the type of a defset must be a list"));
        };
        let symbol = self.reducer.store.symbol(name.text)?;
        self.elaborator().require_no_global(name, symbol)?;
        self.defsets.push(Defset { element, span: ty.span, defs: Vec::new() });
        let earlier_failures = self.reducer.report.failures;
        let outcome = self.statements(body);
        let defs = self.defsets.pop().map(|defset| defset.defs).unwrap_or_default();
        outcome?;
        if self.reducer.report.failures > earlier_failures {
            return Err(Stop::Silenced);
        }
        let list = self.reducer.store.list(element, &defs)?;
        self.scopes.define_global(symbol, list);
        Ok(())
    }
}
