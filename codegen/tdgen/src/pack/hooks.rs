//! Numbers the hooks of one role.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tdgen_records::Diagnostic;
use tdgen_target::Hook;

use super::pool::fit;

/// The hooks of one role, in the order in which the tables first name them.
#[derive(Debug, Default)]
pub(crate) struct Hooks(IndexSet<Hook, FxBuildHasher>);

impl Hooks {
    pub(super) fn add(&mut self, hook: &Hook) -> Result<u16, Diagnostic> {
        fit(self.0.insert_full(hook.clone()).0, "hooks")
    }

    pub(super) fn number(&mut self, hook: Option<&Hook>) -> Result<Option<u16>, Diagnostic> {
        hook.map(|hook| self.add(hook)).transpose()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn name(&self, number: u16) -> &str {
        &self.0[usize::from(number)]
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|hook| &**hook)
    }
}
