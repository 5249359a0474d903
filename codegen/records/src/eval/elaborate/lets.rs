//! What a `let` says.

use tdgen_syntax::ast::{self, LetMode};

use super::state::Elaborator;
use crate::eval::reduce::Assignment;
use crate::eval::report::{Result, Stop};
use crate::store::{FieldInfo, ValueId};

impl Elaborator<'_> {
    /// All of a `let` but its value.
    fn assignment_target(&mut self, written: &ast::Let<'_>) -> Result<Assignment> {
        if written.mode != LetMode::Replace && !written.bits.is_empty() {
            return Err(self
                .reducer
                .fail_at(written.name.span, "a range of bits cannot be appended or prepended to"));
        }
        let bits = self.stretches(written.bits)?;
        let field = self.reducer.store.symbol(written.name.text)?;
        Ok(Assignment {
            field,
            span: written.name.span,
            mode: written.mode,
            bits,
            value: ValueId::UNSET,
        })
    }

    /// A `let` statement, which does not yet know the records that it is for.
    pub(in crate::eval) fn outer_assignment(
        &mut self,
        written: &ast::Let<'_>,
    ) -> Result<Assignment> {
        let target = self.assignment_target(written)?;
        Ok(Assignment { value: self.value(&written.value, None)?, ..target })
    }

    /// A `let` in the body of the draft.
    pub(in crate::eval) fn inner_assignment(
        &mut self,
        written: &ast::Let<'_>,
    ) -> Result<Assignment> {
        let target = self.assignment_target(written)?;
        let Some(FieldInfo { mut ty, .. }) = self.draft_field(target.field) else {
            self.require_sound_local(target.field)?;
            let error = self
                .draft_record()
                .map(|record| self.reducer.no_such_field(record, target.field, target.span));
            return Err(error.map_or(Stop::Silenced, |error| self.reducer.fail(error)));
        };
        if !target.bits.is_empty() && self.reducer.store.types.width_of(ty).is_some() {
            ty = self.reducer.store.types.bits(target.width())?;
        }
        Ok(Assignment { value: self.value(&written.value, Some(ty))?, ..target })
    }
}
