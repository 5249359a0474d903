//! Suffixes, which select a field, bits or elements; and ranges of numbers.

use tdgen_syntax::ast::{self, Name, SuffixKind};
use tdgen_syntax::{Diagnostic, Span};

use super::state::Elaborator;
use crate::eval::reduce::{Stretch, Stretches};
use crate::eval::report::Result;
use crate::limits::Limit;
use crate::store::{BitsBuilder, Form, Layout, Type, TypeId, ValueId};

impl Elaborator<'_> {
    /// Applies one suffix of the expression at `whole`.
    #[inline(never)]
    pub(super) fn select(
        &mut self,
        value: ValueId,
        suffix: &ast::Suffix<'_>,
        whole: Span,
    ) -> Result<ValueId> {
        let span = whole.to(suffix.span);
        match &suffix.kind {
            SuffixKind::Field(name) => self.select_field(value, *name, span),
            SuffixKind::Bits(ranges) => self.select_bit_ranges(value, ranges, suffix.span),
            SuffixKind::Elements { ranges, trailing_comma } => {
                let ty = self.reducer.store.type_of(value);
                let element = self
                    .reducer
                    .store
                    .types
                    .element_of(ty)
                    .ok_or_else(|| self.reducer.mismatch(span, "a list to index", value))?;
                let index = self.indices(ranges, *trailing_comma)?;
                let head = match self.reducer.store.type_of(index) {
                    TypeId::INT => self.head(Form::Element, element, span),
                    _ => self.head(Form::Elements, ty, span),
                };
                self.reducer.build(head, &[value, index])
            }
        }
    }

    /// Where the fields of `record` are declared: in the def if it is known, else in its classes.
    fn layouts_of(&self, record: ValueId) -> impl Iterator<Item = &Layout> {
        let def = record.as_def().map(|def| &self.reducer.store.defs[def]);
        let classes = match &self.reducer.store.types[self.reducer.store.type_of(record)] {
            Type::Record(classes) if def.is_none() => &classes[..],
            _ => &[],
        };
        let classes = classes.iter().map(|&class| &self.reducer.store.classes[class].record);
        def.into_iter().chain(classes).map(|record| &*record.layout)
    }

    fn select_field(&mut self, record: ValueId, name: Name<'_>, span: Span) -> Result<ValueId> {
        let symbol = self.reducer.store.symbol(name.text)?;
        let Some(ty) = self.layouts_of(record).find_map(|layout| Some(layout.field(symbol)?.ty))
        else {
            let message = format!(
                "there is no field `{}` in {}",
                name.text,
                self.reducer.store.describe_value(record)
            );
            let error = self.reducer.suggest_field(
                Diagnostic::error(name.span, message),
                symbol,
                self.layouts_of(record),
            );
            return Err(self.reducer.fail(error));
        };
        let head = self.head(Form::Field(symbol), ty, span);
        self.reducer.build(head, &[record])
    }

    fn select_bit_ranges(
        &mut self,
        value: ValueId,
        ranges: &[ast::Range<'_>],
        span: Span,
    ) -> Result<ValueId> {
        let stretches = self.stretches(ranges)?;
        let literal = self.reducer.store.as_int(value).map(|_| 64);
        let Some(width) =
            literal.or(self.reducer.store.types.width_of(self.reducer.store.type_of(value)))
        else {
            return Err(self.reducer.mismatch(
                span,
                "bits or a known number to take bits from",
                value,
            ));
        };
        let mut bits = BitsBuilder::default();
        for stretch in stretches {
            let from = stretch
                .start_within(width)
                .map_err(|problem| self.reducer.fail_at(span, problem))?;
            self.reducer.store.select_bits(value, from, stretch.len, |run| bits.push(run));
        }
        Ok(bits.finish(&mut self.reducer.store)?)
    }

    /// The bits that `ranges` name, least significant first.
    pub(super) fn stretches(&mut self, ranges: &[ast::Range<'_>]) -> Result<Stretches> {
        let (mut stretches, mut count) = (Stretches::new(), 0);
        for range in ranges {
            let (first, last) = self.ends(range, Limit::BitsWidth, &mut count)?;
            // LLVM reads only the low 32 bits of a position.
            let excess = first.min(last) & !i64::from(u32::MAX);
            if excess != 0 {
                let message = format!("bit {first} is taken to mean bit {}", first - excess);
                self.reducer.report.warn(Diagnostic::warning(range.first.span, message));
            }
            match (first - excess, last - excess) {
                (high, low) if high >= low => {
                    stretches.push(Stretch { from: low, len: (high - low + 1) as u16 });
                }
                (low, high) => stretches.extend((low..=high).map(|from| Stretch { from, len: 1 })),
            }
        }
        stretches.reverse();
        Ok(stretches)
    }

    /// The numbers in `ranges`.
    pub(in crate::eval) fn numbers(&mut self, ranges: &[ast::Range<'_>]) -> Result<Vec<i64>> {
        let mut numbers = Vec::new();
        for range in ranges {
            match self.ends(range, Limit::ListLength, &mut numbers.len())? {
                (first, last) if first <= last => numbers.extend(first..=last),
                (first, last) => numbers.extend((last..=first).rev()),
            }
        }
        Ok(numbers)
    }

    /// The ends of a range, which must be known now. Adds its length to `count`, within `limit`.
    fn ends(
        &mut self,
        range: &ast::Range<'_>,
        limit: Limit,
        count: &mut usize,
    ) -> Result<(i64, i64)> {
        let first = self.natural(&range.first)?;
        let last = range.last.as_ref().map_or(Ok(first), |last| self.natural(last))?;
        self.warn_if_unmarked(range);
        let distance = usize::try_from(first.abs_diff(last)).unwrap_or(usize::MAX);
        *count = distance.saturating_add(*count + 1);
        limit.check(*count).map_err(|limit| self.reducer.locate(limit.into(), range.first.span))?;
        Ok((first, last))
    }

    fn warn_if_unmarked(&mut self, range: &ast::Range<'_>) {
        if let Some(last) = range.last.filter(|_| range.is_unmarked) {
            let warning = Diagnostic::warning(last.span, "this is read as the end of a range");
            self.reducer
                .report
                .warn(warning.help("write `...` before it for a range, or `,` for one more item"));
        }
    }

    fn natural(&mut self, written: &ast::Value<'_>) -> Result<i64> {
        let value = self.value(written, None)?;
        let number = self.reducer.store.as_int(value).filter(|&number| number >= 0);
        number.ok_or_else(|| {
            self.reducer.mismatch(written.span, "a known number that is not negative", value)
        })
    }

    /// One `int`, which selects an element, or a `list<int>`, which selects a list.
    fn indices(&mut self, ranges: &[ast::Range<'_>], trailing_comma: bool) -> Result<ValueId> {
        let pieces: Vec<_> =
            ranges.iter().map(|range| self.index_range(range)).collect::<Result<_>>()?;
        if let (&[only], false) = (&pieces[..], trailing_comma) {
            return Ok(only);
        }
        let is_single: Vec<_> =
            pieces.iter().map(|&piece| self.reducer.store.type_of(piece) == TypeId::INT).collect();
        let (mut joined, mut start) = (None, 0);
        for group in is_single.chunk_by(|&first, &second| first && second) {
            let members = &pieces[start..][..group.len()];
            let list =
                if group[0] { self.reducer.store.list(TypeId::INT, members)? } else { members[0] };
            joined = Some(
                joined.map_or(Ok(list), |so_far| self.reducer.join(TypeId::INTS, so_far, list))?,
            );
            start += group.len();
        }
        Ok(joined.unwrap_or(ValueId::UNSET))
    }

    fn index_range(&mut self, range: &ast::Range<'_>) -> Result<ValueId> {
        let ast::Range { first, last, .. } = range;
        self.warn_if_unmarked(range);
        let Some(last) = last else {
            return self.of_type(first, &[TypeId::INT, TypeId::INTS]);
        };
        let ends = [self.of_type(first, &[TypeId::INT])?, self.of_type(last, &[TypeId::INT])?];
        let head = self.head(Form::Through, TypeId::INTS, first.span.to(last.span));
        self.reducer.build(head, &ends)
    }
}
