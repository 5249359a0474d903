//! Pools, which store each distinct row, list or string once and hand out its index.

use std::hash::Hash;

use indexmap::IndexSet;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::FxBuildHasher;
use tdgen_records::{Diagnostic, Span};
use tdgen_target::{ByMode, Idx, Target};

use super::literal::{self, Emit};

/// How many elements the lists of one pool may have in all. `docs/limits.md` states it.
const MOST_LIST_ITEMS: usize = 8_000_000;

/// `number` as the narrow type that a table stores it in. `what` is a plural noun.
pub(super) fn fit<I: TryFrom<usize>>(number: usize, what: &str) -> Result<I, Diagnostic> {
    I::try_from(number).map_err(|_| {
        let bits = 8 * size_of::<I>();
        Diagnostic::unlocated(format!(
            "the target has too many {what}: the tables count them in {bits} bits"
        ))
    })
}

/// Blames the def at `span` for an error of [`fit`] or of a pool.
pub(super) fn at(span: Span) -> impl Fn(Diagnostic) -> Diagnostic {
    move |error| Diagnostic::error(span, error.message())
}

/// A position in a list, such as an instruction's operands, whose length the model limits or some
/// emitter checks to [`fit`]. Emitters run at once, so one may get here before that check fails.
pub(super) fn position(position: usize) -> u16 {
    u16::try_from(position).unwrap_or(u16::MAX)
}

/// The [`position`] of one of the model's ids.
pub(super) fn index(id: impl Idx) -> u16 {
    position(id.index())
}

/// The [`index`] of each of `ids`.
pub(super) fn indices<I: Idx>(ids: &[I]) -> Vec<u16> {
    ids.iter().copied().map(index).collect()
}

/// The [`index`] of what `choices` list for each hardware mode.
pub(super) fn in_each_mode<I: Idx>(target: &Target, choices: &ByMode<I>) -> Vec<Option<u16>> {
    let modes = target.subtargets.hw_modes.indices();
    modes.map(|mode| choices.listed(mode).copied().map(index)).collect()
}

/// Distinct rows. As tokens, it is a slice.
pub(super) struct RowPool<R> {
    what: &'static str,
    rows: IndexSet<R, FxBuildHasher>,
}

impl<R: Hash + Eq> RowPool<R> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(super) fn new(what: &'static str) -> Self {
        Self { what, rows: IndexSet::default() }
    }

    pub(super) fn add<I: TryFrom<usize>>(&mut self, row: R) -> Result<I, Diagnostic> {
        fit(self.rows.insert_full(row).0, self.what)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &R> + Clone {
        self.rows.iter()
    }
}

impl<R: Emit> ToTokens for RowPool<R> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(literal::slice(&self.rows));
    }
}

/// Distinct lists, of which list 0 is the empty one. As tokens, it is a `Lists`.
pub(super) struct ListPool<E> {
    lists: RowPool<Vec<E>>,
    items: usize,
}

impl<E: Hash + Eq> ListPool<E> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(super) fn new(what: &'static str) -> Self {
        Self { lists: RowPool { what, rows: IndexSet::from_iter([Vec::new()]) }, items: 0 }
    }

    pub(super) fn add<I: TryFrom<usize>>(&mut self, list: Vec<E>) -> Result<I, Diagnostic> {
        let (what, length) = (self.lists.what, list.len());
        let (index, is_new) = self.lists.rows.insert_full(list);
        self.items += if is_new { length } else { 0 };
        if self.items > MOST_LIST_ITEMS {
            let message = format!("the target's {what} take more than {MOST_LIST_ITEMS} entries");
            return Err(Diagnostic::unlocated(message));
        }
        fit(index, what)
    }
}

impl<E: Emit> ToTokens for ListPool<E> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(lists(&self.lists.rows));
    }
}

/// Distinct strings. As tokens, it is a `Strings`.
pub(super) struct StringPool<'a>(RowPool<&'a str>);

impl<'a> StringPool<'a> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(super) fn new(what: &'static str) -> Self {
        Self(RowPool::new(what))
    }

    pub(super) fn add<I: TryFrom<usize>>(&mut self, text: &'a str) -> Result<I, Diagnostic> {
        self.0.add(text)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.0.iter().copied()
    }
}

impl ToTokens for StringPool<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(strings(self.iter()));
    }
}

/// A `Lists` of these lists, in order.
pub(super) fn lists<E: Emit>(lists: impl IntoIterator<Item: AsRef<[E]>>) -> TokenStream {
    let lists: Vec<_> = lists.into_iter().collect();
    let items = literal::slice(lists.iter().flat_map(AsRef::as_ref));
    let starts = starts(lists.iter().map(|list| list.as_ref().len()));
    quote!(tables::Lists { items: #items, starts: #starts })
}

/// A `Strings` of these strings, in order.
pub(super) fn strings<'a>(strings: impl Iterator<Item = &'a str> + Clone) -> TokenStream {
    let text: String = strings.clone().flat_map(|string| [string, " "]).collect();
    let text = literal::long_text(&text);
    let starts = starts(strings.map(|string| string.len() + 1));
    quote!(tables::Strings { text: #text, starts: #starts })
}

/// A `Names` of these names, in order.
pub(super) fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> TokenStream {
    let names: Vec<_> = names.into_iter().collect();
    let mut sorted: Vec<_> = (0..names.len()).collect();
    sorted.sort_by_key(|&index| names[index]);
    let (strings, sorted) = (strings(names.iter().copied()), order(&sorted));
    quote!(tables::Names { strings: #strings, sorted: #sorted })
}

/// An order of rows for the runtime's `search`, which takes an empty one for the rows' own.
pub(super) fn order(rows: &[usize]) -> TokenStream {
    if rows.is_sorted() { quote!(&[]) } else { rows.emit() }
}

pub(super) fn starts(lengths: impl Iterator<Item = usize>) -> TokenStream {
    let mut starts = vec![0];
    for (index, length) in lengths.enumerate() {
        starts.push(starts[index] + length);
    }
    starts.emit()
}
