//! The elaborator.

use tdgen_syntax::Span;

use super::scope::{Scopes, TemplateId};
use crate::eval::reduce::Reducer;
use crate::store::{FieldInfo, Form, Head, Record, Symbol, Template, TypeId};

/// Turns expressions into values. It has no state of its own, and is made where it is needed.
pub(in crate::eval) struct Elaborator<'e> {
    pub reducer: &'e mut Reducer,
    pub scopes: &'e mut Scopes,
}

impl Elaborator<'_> {
    #[inline]
    pub(in crate::eval) fn template(&self, id: TemplateId) -> &Template {
        self.scopes.template(&self.reducer.store, id)
    }

    #[inline]
    pub(in crate::eval) fn draft_record(&self) -> Option<&Record> {
        self.scopes.draft_record(&self.reducer.store)
    }

    #[inline]
    pub(super) fn draft_field(&self, name: Symbol) -> Option<FieldInfo> {
        self.draft_record()?.layout.field(name).copied()
    }

    /// Runs `job` in an arm, which is doubtful unless it is `taken`.
    #[inline]
    pub(super) fn in_arm<T>(
        &mut self,
        taken: bool,
        job: impl FnOnce(&mut Elaborator<'_>) -> T,
    ) -> T {
        self.reducer.in_arm(taken, |reducer| job(&mut Elaborator { reducer, scopes: self.scopes }))
    }

    /// The head of an operation that is written at `span`.
    pub(super) fn head(&mut self, form: Form, ty: TypeId, span: Span) -> Head {
        Head { form, ty, site: Some(self.reducer.store.sites.push(span)) }
    }
}
