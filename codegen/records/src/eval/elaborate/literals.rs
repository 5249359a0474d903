//! Bits, lists and dags as they are written.

use smallvec::SmallVec;
use tdgen_syntax::ast::{self, ValueKind};
use tdgen_syntax::{Diagnostic, Operator, Span};

use super::state::Elaborator;
use super::values::leftmost;
use crate::eval::report::Result;
use crate::store::{BitsBuilder, Node, TypeId, ValueId};

type Values = SmallVec<[ValueId; 16]>;

impl Elaborator<'_> {
    /// Appends to `values`, which is large to move.
    #[inline(always)]
    fn values<'v, 's: 'v>(
        &mut self,
        written: impl IntoIterator<Item = &'v ast::Value<'s>>,
        expected: Option<TypeId>,
        values: &mut Values,
    ) -> Result {
        for value in written {
            values.push(self.value(value, expected)?);
        }
        Ok(())
    }

    /// Literal bits and `bits` variables give all their bits. Anything else must be one bit.
    #[inline(never)]
    pub(super) fn bits(&mut self, parts: &[ast::Value<'_>], span: Span) -> Result<ValueId> {
        let (mut bits, mut values) = (BitsBuilder::default(), Values::new());
        self.values(parts, None, &mut values)?;
        for &part in values.iter().rev() {
            match (
                self.reducer.store.node(part),
                self.reducer.store.types.width_of(self.reducer.store.type_of(part)),
            ) {
                (Node::Bits(_) | Node::Variable(_), Some(width)) => {
                    self.reducer.store.select_bits(part, 0, width, |run| bits.push(run))
                }
                _ => {
                    let bit =
                        self.reducer.store.cast(part, TypeId::BIT)?.ok_or_else(|| {
                            self.reducer.mismatch(span, "only bits in braces", part)
                        })?;
                    bits.push(self.reducer.store.run_of(bit));
                }
            }
        }
        Ok(bits.finish(&mut self.reducer.store)?)
    }

    pub(in crate::eval) fn list(
        &mut self,
        items: &[ast::Value<'_>],
        written: Option<&ast::Type<'_>>,
        expected: Option<TypeId>,
        span: Span,
    ) -> Result<ValueId> {
        let wanted = expected.map(|ty| {
            self.reducer.store.types.element_of(ty).ok_or_else(|| {
                self.reducer.fail_at(
                    span,
                    format!(
                        "expected a value of type `{}`, found a list",
                        self.reducer.store.type_name(ty)
                    ),
                )
            })
        });
        let wanted = wanted.transpose()?;
        let mut values = Values::new();
        self.values(items, wanted, &mut values)?;
        let written = written.map(|ty| self.ty(ty)).transpose()?;
        let mut element =
            self.common_type(values.iter().copied(), "the elements of this list", span.last())?;
        for (found, required) in [(element, written), (written.or(element), wanted)] {
            if let Some((found, required)) = found
                .zip(required)
                .filter(|&(found, required)| !self.reducer.store.types.converts(found, required))
            {
                let [found, required] =
                    [found, required].map(|ty| self.reducer.store.type_name(ty));
                return Err(self.reducer.fail_at(
                    span.last(),
                    format!("expected a list of `{required}`, found one of `{found}`"),
                ));
            }
        }
        element = written.or(element).or(wanted);
        let element = element.ok_or_else(|| {
            let error = Diagnostic::error(span.last(), "the type of this list cannot be told");
            self.reducer.fail(error.help("write it after the list, as in `[]<int>`"))
        })?;
        Ok(self.reducer.store.list(element, &values)?)
    }

    /// The type that all of `values` convert to. `None` if all are `?`.
    pub(super) fn common_type(
        &mut self,
        values: impl IntoIterator<Item = ValueId>,
        what: &str,
        span: Span,
    ) -> Result<Option<TypeId>> {
        let mut common = None;
        for value in values.into_iter().filter(|&value| value != ValueId::UNSET) {
            let ty = self.reducer.store.type_of(value);
            let so_far = common.unwrap_or(ty);
            common = self.reducer.store.types.common(so_far, ty);
            if common.is_none() {
                let [first, second] = [so_far, ty].map(|ty| self.reducer.store.type_name(ty));
                return Err(self.reducer.fail_at(
                    span,
                    format!("{what} are `{first}` and `{second}`, which do not mix"),
                ));
            }
        }
        Ok(common)
    }

    pub(super) fn dag(&mut self, written: &[ast::DagPart<'_>]) -> Result<ValueId> {
        let Some((operator, arguments)) = written.split_first() else { return Ok(ValueId::UNSET) };
        if !may_be_operator(&operator.value) {
            let error =
                Diagnostic::error(operator.value.span, "expected a name as the operator of a dag");
            return Err(self
                .reducer
                .fail(error.help("to compute the operator, use `!setdagop` or `!cast`")));
        }
        // The operator is evaluated first, and stored last.
        let (mut parts, mut labels) = (Values::new(), Values::new());
        let last = self.value(&operator.value, None)?;
        self.values(arguments.iter().map(|part| &part.value), None, &mut parts)?;
        parts.push(last);
        for part in arguments.iter().chain([operator]) {
            let label = part.name.map(|name| self.reducer.store.symbol(name)).transpose()?;
            labels.push(label.map_or(ValueId::UNSET, ValueId::string));
        }
        Ok(self.reducer.store.dag(&parts, &labels)?)
    }
}

fn may_be_operator(value: &ast::Value<'_>) -> bool {
    match &leftmost(value).kind {
        ValueKind::Name(_) | ValueKind::Instance(_) | ValueKind::Unset | ValueKind::List(..) => {
            true
        }
        ValueKind::Operation(operation) => {
            matches!(operation.operator, Operator::Cast | Operator::GetDagOp)
        }
        _ => false,
    }
}
