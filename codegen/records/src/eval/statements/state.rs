//! The evaluator.

use tdgen_syntax::Span;

use super::bodies::Bodies;
use crate::eval::elaborate::{Elaborator, Owner, Scopes, TemplateId};
use crate::eval::reduce::{Assignment, Reducer};
use crate::store::{Template, TypeId, ValueId};

/// Carries out statements.
pub(in crate::eval) struct Evaluator {
    pub reducer: Reducer,
    pub(super) scopes: Scopes,
    /// The `let` statements around the current one, outermost first.
    pub(super) lets: Vec<Assignment>,
    /// The `defset`s around the current statement, outermost first.
    pub(super) defsets: Vec<Defset>,
    pub(super) bodies: Bodies,
    pub(super) warns_of_unused_parameters: bool,
}

/// A `defset` whose body is being evaluated.
pub(super) struct Defset {
    pub element: TypeId,
    pub span: Span,
    pub defs: Vec<ValueId>,
}

impl Evaluator {
    pub(in crate::eval) fn new(reducer: Reducer, warns_of_unused_parameters: bool) -> Self {
        let (scopes, lets, defsets, bodies) = Default::default();
        Evaluator { reducer, scopes, lets, defsets, bodies, warns_of_unused_parameters }
    }

    #[inline(always)]
    pub(super) fn elaborator(&mut self) -> Elaborator<'_> {
        Elaborator { reducer: &mut self.reducer, scopes: &mut self.scopes }
    }

    #[inline]
    pub(super) fn template(&self, id: TemplateId) -> &Template {
        self.scopes.template(&self.reducer.store, id)
    }

    /// Runs `job` in a new scope.
    pub(super) fn scoped<T>(&mut self, owner: Owner, job: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.enter(owner);
        let result = job(self);
        self.scopes.leave();
        result
    }
}
