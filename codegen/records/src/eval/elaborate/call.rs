//! The use of a bang operator, and reading its operands.

use smallvec::SmallVec;
use tdgen_syntax::ast;
use tdgen_syntax::{Operator, Span};

use super::state::Elaborator;
use crate::eval::report::Result;
use crate::store::{Type, TypeId, ValueId};

pub(super) type Operands = SmallVec<[ValueId; 4]>;

/// An operation whose operands have been evaluated and checked, with the type of its result.
pub(super) type Checked = Result<(TypeId, Operands)>;

/// The use of an operator, with as many operands as it takes.
#[derive(Clone, Copy)]
pub(super) struct Call<'a, 's> {
    pub operator: Operator,
    /// The type in angle brackets, or else any record.
    pub ty: TypeId,
    pub operands: &'a [ast::Value<'s>],
    pub expected: Option<TypeId>,
    pub span: Span,
}

impl Elaborator<'_> {
    /// Fails if the context cannot use a result of type `ty`.
    pub(super) fn require_result(&mut self, call: Call<'_, '_>, ty: TypeId) -> Result {
        let Some(expected) =
            call.expected.filter(|&expected| !self.reducer.store.types.converts(ty, expected))
        else {
            return Ok(());
        };
        let [expected, ty] = [expected, ty].map(|ty| self.reducer.store.type_name(ty));
        Err(self.reducer.fail_at(
            call.span,
            format!("expected a value of type `{expected}`, but `{}` gives `{ty}`", call.operator),
        ))
    }

    /// An operand that is not `?`, and its type.
    pub(super) fn typed(
        &mut self,
        call: Call<'_, '_>,
        index: usize,
        expected: Option<TypeId>,
    ) -> Result<(ValueId, TypeId)> {
        match self.value(&call.operands[index], expected)? {
            ValueId::UNSET => Err(self.reducer.fail_at(
                call.span,
                format!("operand {} of `{}` cannot be `?`", index + 1, call.operator),
            )),
            value => Ok((value, self.reducer.store.type_of(value))),
        }
    }

    /// An operand whose type mixes with `ty`, and the type that they have in common.
    pub(super) fn like(
        &mut self,
        call: Call<'_, '_>,
        index: usize,
        ty: TypeId,
    ) -> Result<(ValueId, TypeId)> {
        let (value, own) = self.typed(call, index, Some(ty))?;
        let common = self.reducer.store.types.common(ty, own);
        Ok((
            value,
            common
                .ok_or_else(|| self.reducer.type_mismatch(call.operands[index].span, ty, value))?,
        ))
    }

    /// An operand whose type passes `test`, and that type.
    pub(super) fn such_that(
        &mut self,
        call: Call<'_, '_>,
        index: usize,
        description: &str,
        test: impl FnOnce(&Type) -> bool,
    ) -> Result<(ValueId, TypeId)> {
        let (value, ty) = self.typed(call, index, None)?;
        if test(&self.reducer.store.types[ty]) {
            Ok((value, ty))
        } else {
            Err(self.reducer.mismatch(call.operands[index].span, description, value))
        }
    }

    /// A first operand that `!eq` can compare, and its type.
    pub(super) fn equatable(&mut self, call: Call<'_, '_>) -> Result<(ValueId, TypeId)> {
        self.such_that(call, 0, "a number, a string or a record", |ty| {
            is_key(ty) || matches!(ty, Type::Record(_))
        })
    }

    /// A value whose type is exactly one of `types`, among which `NONE` allows `?`.
    pub(super) fn of_type(
        &mut self,
        written: &ast::Value<'_>,
        types: &[TypeId],
    ) -> Result<ValueId> {
        let value = self.value(written, None)?;
        if types.contains(&self.reducer.store.type_of(value)) {
            return Ok(value);
        }
        let names: Vec<_> =
            types.iter().map(|&ty| format!("`{}`", self.reducer.store.type_name(ty))).collect();
        Err(self.reducer.mismatch(written.span, &names.join(" or "), value))
    }
}

pub(super) fn is_list(ty: &Type) -> bool {
    matches!(ty, Type::List(_))
}

/// Whether values of this type are numbers or strings.
pub(super) fn is_key(ty: &Type) -> bool {
    matches!(ty, Type::Bit | Type::Bits(_) | Type::Int | Type::String)
}
