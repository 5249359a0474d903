//! Giving a field a value, as a `let` does.

use smallvec::SmallVec;
use tdgen_syntax::ast::LetMode;
use tdgen_syntax::{Diagnostic, Span};

use super::state::Reducer;
use crate::eval::report::{Result, Stop};
use crate::store::{
    BitsBuilder, FieldInfo, Happening, Layout, Node, Record, Symbol, Type, ValueId,
};

/// Neighbouring bit positions, upwards.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Stretch {
    pub from: i64,
    pub len: u16,
}

pub(in crate::eval) type Stretches = SmallVec<[Stretch; 1]>;

impl Stretch {
    /// Its first position, if all of it is among `width` bits.
    pub(in crate::eval) fn start_within(self, width: u16) -> std::result::Result<u16, String> {
        match self.from <= i64::from(width) - i64::from(self.len) {
            true => Ok(self.from as u16),
            false => Err(format!(
                "there is no bit {} in these {width} bits",
                self.from.max(width.into())
            )),
        }
    }
}

/// A `let` whose value has been evaluated.
pub(in crate::eval) struct Assignment {
    pub field: Symbol,
    pub span: Span,
    pub mode: LetMode,
    /// Where the value's bits go, least significant first. Empty for the whole field.
    pub bits: Stretches,
    pub value: ValueId,
}

impl Assignment {
    pub(in crate::eval) fn plain(field: Symbol, span: Span, value: ValueId) -> Self {
        Assignment { field, span, mode: LetMode::Replace, bits: Stretches::new(), value }
    }

    pub(in crate::eval) fn width(&self) -> usize {
        self.bits.iter().map(|stretch| usize::from(stretch.len)).sum()
    }
}

impl Reducer {
    pub(in crate::eval) fn assign(
        &mut self,
        record: &mut Record,
        assignment: &Assignment,
    ) -> Result {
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

    pub(in crate::eval) fn no_such_field(
        &self,
        record: &Record,
        field: Symbol,
        span: Span,
    ) -> Diagnostic {
        let message = format!(
            "`{}` has no field `{}`",
            self.store.unquoted(record.name),
            self.store.text(field)
        );
        self.suggest_field(Diagnostic::error(span, message), field, [&*record.layout])
    }

    pub(in crate::eval) fn suggest_field<'l>(
        &self,
        error: Diagnostic,
        field: Symbol,
        layouts: impl IntoIterator<Item = &'l Layout>,
    ) -> Diagnostic {
        let known =
            layouts.into_iter().flat_map(Layout::fields).map(|other| self.store.text(other.name));
        error.suggest(self.store.text(field), known)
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
}
