//! `let`.

use smallvec::SmallVec;
use tdgen_syntax::ast::{self, LetMode};
use tdgen_syntax::{Diagnostic, Operator, Span};

use super::elaborate::Stretches;
use super::{Evaluator, Result, Stop};
use crate::store::{
    BitsBuilder, FieldInfo, Form, Happening, Head, Layout, Node, Record, Symbol, Type, TypeId,
    ValueId,
};

/// A `let` whose value has been evaluated.
pub(super) struct Assignment {
    field: Symbol,
    span: Span,
    mode: LetMode,
    /// Where the value's bits go, least significant first. Empty for the whole field.
    bits: Stretches,
    value: ValueId,
}

impl Assignment {
    pub(super) fn plain(field: Symbol, span: Span, value: ValueId) -> Self {
        Assignment { field, span, mode: LetMode::Replace, bits: Stretches::new(), value }
    }

    fn width(&self) -> usize {
        self.bits.iter().map(|stretch| usize::from(stretch.len)).sum()
    }
}

impl Evaluator {
    /// All of a `let` but its value.
    fn assignment_target(&mut self, written: &ast::Let<'_>) -> Result<Assignment> {
        if written.mode != LetMode::Replace && !written.bits.is_empty() {
            return Err(self
                .fail_at(written.name.span, "a range of bits cannot be appended or prepended to"));
        }
        let bits = self.stretches(written.bits)?;
        let field = self.store.symbol(written.name.text)?;
        Ok(Assignment {
            field,
            span: written.name.span,
            mode: written.mode,
            bits,
            value: ValueId::UNSET,
        })
    }

    /// A `let` statement, which does not yet know the records that it is for.
    pub(super) fn outer_assignment(&mut self, written: &ast::Let<'_>) -> Result<Assignment> {
        let target = self.assignment_target(written)?;
        Ok(Assignment { value: self.value(&written.value, None)?, ..target })
    }

    /// A `let` in the body of the draft.
    pub(super) fn inner_assignment(&mut self, written: &ast::Let<'_>) -> Result<Assignment> {
        let target = self.assignment_target(written)?;
        let Some(FieldInfo { mut ty, .. }) = self.draft_field(target.field) else {
            self.require_sound_local(target.field)?;
            let error = self
                .draft_record()
                .map(|record| self.no_such_field(record, target.field, target.span));
            return Err(error.map_or(Stop::Silenced, |error| self.fail(error)));
        };
        if !target.bits.is_empty() && self.store.types.width_of(ty).is_some() {
            ty = self.store.types.bits(target.width())?;
        }
        Ok(Assignment { value: self.value(&written.value, Some(ty))?, ..target })
    }

    fn no_such_field(&self, record: &Record, field: Symbol, span: Span) -> Diagnostic {
        let message = format!(
            "`{}` has no field `{}`",
            self.store.unquoted(record.name),
            self.store.text(field)
        );
        self.suggest_field(Diagnostic::error(span, message), field, [&*record.layout])
    }

    pub(super) fn suggest_field<'l>(
        &self,
        error: Diagnostic,
        field: Symbol,
        layouts: impl IntoIterator<Item = &'l Layout>,
    ) -> Diagnostic {
        let known =
            layouts.into_iter().flat_map(Layout::fields).map(|other| self.store.text(other.name));
        error.suggest(self.store.text(field), known)
    }

    /// Applies the enclosing `let` statements, outermost first.
    pub(super) fn apply_lets(&mut self, record: &mut Record) -> Result {
        let lets = std::mem::take(&mut self.lets);
        let outcome = lets.iter().try_for_each(|assignment| self.assign(record, assignment));
        self.lets = lets;
        outcome.map_err(|stop| {
            let origin = record.origin;
            let stop =
                self.trail(stop, origin.span, |_| "the `let` applies to this record".to_owned());
            self.amend(stop, |error, store| store.trace_origin(error, origin))
        })
    }

    pub(super) fn assign(&mut self, record: &mut Record, assignment: &Assignment) -> Result {
        let &Assignment { field, span, mode, ref bits, value } = assignment;
        let Some(slot) = record.layout.slot(field) else {
            return Err(self.fail(self.no_such_field(record, field, span)));
        };
        let (info, old) = (record.layout.fields()[slot], record.values[slot]);
        let replaces = mode == LetMode::Replace && bits.is_empty();
        if replaces && !value.is_concrete() && self.store.node(value) == Node::Variable(field) {
            return Err(
                self.fail_at(span, format!("`{}` cannot be set to itself", self.store.text(field)))
            );
        }
        let new = match mode {
            _ if replaces => value,
            LetMode::Replace => self.splice_bits(old, assignment)?,
            LetMode::Append | LetMode::Prepend => self.extend(info, old, assignment)?,
        };
        record.values[slot] =
            self.store.coerce(new, info.ty)?.ok_or_else(|| self.does_not_fit(span, info, new))?;
        self.chronicle(record, |_| Happening::Assigned { field, span, value, replaces });
        Ok(())
    }

    fn does_not_fit(&mut self, span: Span, field: FieldInfo, value: ValueId) -> Stop {
        let expected = format!(
            "`{}` for the field `{}`",
            self.store.type_name(field.ty),
            self.store.text(field.name)
        );
        self.mismatch(span, &expected, value)
    }

    fn splice_bits(&mut self, old: ValueId, assignment: &Assignment) -> Result<ValueId> {
        let &Assignment { field, span, value, .. } = assignment;
        let Some(width) = self.store.types.width_of(self.store.type_of(old)) else {
            return Err(
                self.fail_at(span, format!("`{}` is not a field of bits", self.store.text(field)))
            );
        };
        let ty = self.store.types.bits(assignment.width())?;
        let source =
            self.store.cast(value, ty)?.ok_or_else(|| self.type_mismatch(span, ty, value))?;
        // For each stretch: where it goes, where in `source` it comes from, and its length.
        let (mut pieces, mut taken) = (SmallVec::<[_; 4]>::new(), 0);
        for stretch in &assignment.bits {
            let to = stretch.start_within(width).map_err(|problem| self.fail_at(span, problem))?;
            pieces.push((to, taken, stretch.len));
            taken += stretch.len;
        }
        pieces.sort_unstable();
        let runs = self.store.as_bits(old).map_or(0, <[_]>::len);
        self.store.meter.work(pieces.len() * runs / 8)?;

        let (mut bits, mut done) = (BitsBuilder::default(), 0);
        for (to, from, len) in pieces {
            let kept = (to.checked_sub(done))
                .ok_or_else(|| self.fail_at(span, format!("bit {to} is set twice")))?;
            self.store.select_bits(old, done, kept, |run| bits.push(run));
            self.store.select_bits(source, from, len, |run| bits.push(run));
            done = to + len;
        }
        self.store.select_bits(old, done, width - done, |run| bits.push(run));
        Ok(bits.finish(&mut self.store)?)
    }

    fn extend(
        &mut self,
        field: FieldInfo,
        old: ValueId,
        assignment: &Assignment,
    ) -> Result<ValueId> {
        let &Assignment { span, mode, value, .. } = assignment;
        if !matches!(self.store.types[field.ty], Type::List(_) | Type::String | Type::Dag) {
            return Err(self
                .fail_at(span, "only a list, a string or a dag can be appended or prepended to"));
        }
        let value = self
            .store
            .cast(value, field.ty)?
            .ok_or_else(|| self.does_not_fit(span, field, value))?;
        match mode {
            _ if old == ValueId::UNSET => Ok(value),
            LetMode::Prepend => self.join(field.ty, value, old),
            _ => self.join(field.ty, old, value),
        }
    }

    /// Concatenates two strings, dags or lists, as `ty` says.
    pub(super) fn join(&mut self, ty: TypeId, first: ValueId, second: ValueId) -> Result<ValueId> {
        let operator = match ty {
            TypeId::STRING => Operator::StrConcat,
            TypeId::DAG => Operator::Con,
            _ => Operator::ListConcat,
        };
        self.build(Head::new(Form::Apply(operator), ty), &[first, second])
    }
}
