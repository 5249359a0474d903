//! The operators that bind variables.

use smallvec::smallvec;
use tdgen_syntax::ast::{Name, ValueKind};
use tdgen_syntax::{Diagnostic, Operator};

use super::call::{Call, Checked, is_list};
use super::state::Elaborator;
use crate::eval::report::Result;
use crate::store::{Quoting, Type, TypeId, ValueId};

impl Elaborator<'_> {
    /// The operand at `index` as the name of a variable, and that name as a string.
    fn binder_name<'s>(&mut self, call: Call<'_, 's>, index: usize) -> Result<(Name<'s>, ValueId)> {
        let span = call.operands[index].span;
        let ValueKind::Name(text) = call.operands[index].kind else {
            return Err(self.reducer.fail_at(
                span,
                format!("expected a name for the variable of `{}`", call.operator),
            ));
        };
        Ok((Name { text, span }, self.reducer.store.string(text, Quoting::Plain)?))
    }

    /// `!foreach`, `!filter` and `!sort`.
    pub(super) fn foreach_call(&mut self, call: Call<'_, '_>) -> Checked {
        let maps = call.operator == Operator::Foreach;
        let (name, binder) = self.binder_name(call, 0)?;
        let (input, input_type) = match maps {
            false => self.such_that(call, 1, "a list", is_list)?,
            true => self.such_that(call, 1, "a list or a dag", |ty| {
                matches!(ty, Type::List(_) | Type::Dag)
            })?,
        };
        let element = self.reducer.store.types.element_of(input_type);
        let wanted =
            call.expected.and_then(|expected| self.reducer.store.types.element_of(expected));
        if element.is_none() || wanted.is_none() {
            self.require_result(call, input_type)?;
        }
        let expected = match call.operator {
            Operator::Filter => wanted.map(|_| TypeId::INT),
            _ => wanted.filter(|_| maps),
        };
        let keeps_type = !maps || element.is_none();
        let body = self.with_bound(name, element.unwrap_or(TypeId::DAG), |this| {
            this.in_arm(false, |this| match keeps_type {
                true => this.value(&call.operands[2], expected),
                false => Ok(this.typed(call, 2, expected)?.0),
            })
        })?;
        let ty = if keeps_type {
            input_type
        } else {
            self.reducer.store.types.list_of(self.reducer.store.type_of(body))
        };
        Ok((ty, smallvec![binder, input, body]))
    }

    pub(super) fn foldl_call(&mut self, call: Call<'_, '_>) -> Checked {
        let (start, ty) = self.typed(call, 0, None)?;
        let (list, _) = self.such_that(call, 1, "a list", is_list)?;
        let ((total, total_binder), (item, item_binder)) =
            (self.binder_name(call, 2)?, self.binder_name(call, 3)?);
        let element = self.reducer.store.element_type(list);
        let body = |this: &mut Self| this.in_arm(false, |this| this.value(&call.operands[4], None));
        let body = self.with_bound(total, ty, |this| {
            if item.text != total.text {
                return this.with_bound(item, element, body);
            }
            let message =
                format!("both variables are called `{}`, so the total cannot be read", item.text);
            this.reducer.report.warn(Diagnostic::warning(item.span, message));
            body(this)
        })?;
        if self.reducer.store.type_of(body) != ty {
            let expected =
                format!("`{}`, the type of the starting value", self.reducer.store.type_name(ty));
            return Err(self.reducer.mismatch(call.span.last(), &expected, body));
        }
        Ok((ty, smallvec![start, list, total_binder, item_binder, body]))
    }
}
