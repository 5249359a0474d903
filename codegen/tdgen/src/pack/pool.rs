//! Pools, which store each distinct row, list or string once and hand out its index.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use tdgen_records::{Diagnostic, Span};
use tdgen_runtime::tables::{Dictionary, Lists, Names, Strings, probes};
use tdgen_target::{ByMode, Idx, Target};

use super::Storage;

/// How many elements the lists of one pool may have in all. `docs/limits.md` states it.
const MOST_LIST_ITEMS: usize = 8_000_000;

/// `number` as the narrow type that a table stores it in. `what` is a plural noun.
pub(crate) fn fit<I: TryFrom<usize>>(number: usize, what: &str) -> Result<I, Diagnostic> {
    I::try_from(number).map_err(|_| {
        let bits = 8 * size_of::<I>();
        Diagnostic::unlocated(format!(
            "the target has too many {what}: the tables count them in {bits} bits"
        ))
    })
}

/// Blames the def at `span` for an error of [`fit`] or of a pool, unless another is blamed already.
pub(crate) fn at(span: Span) -> impl Fn(Diagnostic) -> Diagnostic {
    move |error| Diagnostic::error(error.span().unwrap_or(span), error.message())
}

/// A position in a list, such as an instruction's operands, whose length the model limits or some
/// packer checks to [`fit`]. Packers run at once, so one may get here before that check fails.
pub(crate) fn position(position: usize) -> u16 {
    u16::try_from(position).unwrap_or(u16::MAX)
}

/// The [`position`] of one of the model's ids.
pub(crate) fn index(id: impl Idx) -> u16 {
    position(id.index())
}

/// The [`index`] of each of `ids`.
pub(crate) fn indices<I: Idx>(ids: &[I]) -> Vec<u16> {
    ids.iter().copied().map(index).collect()
}

/// The [`index`] of what `choices` list for each hardware mode.
pub(crate) fn in_each_mode<I: Idx>(target: &Target, choices: &ByMode<I>) -> Vec<Option<u16>> {
    let modes = target.subtargets.hw_modes.indices();
    modes.map(|mode| choices.listed(mode).copied().map(index)).collect()
}

/// Distinct rows.
pub(crate) struct RowPool<R> {
    what: &'static str,
    rows: IndexSet<R, FxBuildHasher>,
}

impl<R: Hash + Eq> RowPool<R> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(crate) fn new(what: &'static str) -> Self {
        Self { what, rows: IndexSet::default() }
    }

    pub(crate) fn add<I: TryFrom<usize>>(&mut self, row: R) -> Result<I, Diagnostic> {
        fit(self.rows.insert_full(row).0, self.what)
    }

    pub(crate) fn get(&self, index: usize) -> &R {
        &self.rows[index]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &R> + Clone {
        self.rows.iter()
    }
}

/// Distinct lists, of which list 0 is the empty one.
pub(crate) struct ListPool<E> {
    lists: RowPool<Vec<E>>,
    items: usize,
}

impl<E: Hash + Eq> ListPool<E> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(crate) fn new(what: &'static str) -> Self {
        Self { lists: RowPool { what, rows: IndexSet::from_iter([Vec::new()]) }, items: 0 }
    }

    pub(crate) fn add<I: TryFrom<usize>>(&mut self, list: Vec<E>) -> Result<I, Diagnostic> {
        let (what, length) = (self.lists.what, list.len());
        let (index, is_new) = self.lists.rows.insert_full(list);
        self.items += if is_new { length } else { 0 };
        if self.items > MOST_LIST_ITEMS {
            let message = format!("the target's {what} take more than {MOST_LIST_ITEMS} entries");
            return Err(Diagnostic::unlocated(message));
        }
        fit(index, what)
    }

    pub(crate) fn get(&self, index: usize) -> &[E] {
        self.lists.get(index)
    }
}

/// Distinct strings.
pub(crate) struct StringPool<'a>(RowPool<&'a str>);

impl<'a> StringPool<'a> {
    /// An empty pool of `what`, a plural noun for error messages.
    pub(crate) fn new(what: &'static str) -> Self {
        Self(RowPool::new(what))
    }

    pub(crate) fn add<I: TryFrom<usize>>(&mut self, text: &'a str) -> Result<I, Diagnostic> {
        self.0.add(text)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.0.iter().copied()
    }
}

impl<R: Send + 'static> RowPool<R> {
    pub(crate) fn finish(self, storage: &Storage) -> &'static [R] {
        storage.slice(self.rows)
    }
}

impl<E: Send + 'static> ListPool<E> {
    pub(crate) fn finish(self, storage: &Storage) -> Lists<E> {
        storage.lists(self.lists.rows)
    }
}

impl Storage {
    pub(crate) fn lists<E: Send + 'static>(
        &self,
        lists: impl IntoIterator<Item: IntoIterator<Item = E>>,
    ) -> Lists<E> {
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        for list in lists {
            items.extend(list);
            starts.push(offset(items.len()));
        }
        Lists { items: self.slice(items), starts: self.slice(starts) }
    }

    pub(crate) fn strings<'a>(&self, strings: impl IntoIterator<Item = &'a str>) -> Strings {
        let (mut text, mut starts) = (String::new(), vec![0]);
        for string in strings {
            text.push_str(string);
            text.push(' ');
            starts.push(offset(text.len()));
        }
        Strings { text: self.text(text), starts: self.slice(starts) }
    }

    pub(crate) fn names<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Names {
        let names = Vec::from_iter(names);
        let mut sorted = Vec::from_iter(0..if names.is_sorted() { 0 } else { names.len() });
        sorted.sort_by_key(|&index| names[index]);
        Names { strings: self.strings(names), sorted: self.slice(sorted.into_iter().map(offset)) }
    }

    /// `strings` are distinct, and fewer than the greatest `u16`.
    pub(crate) fn dictionary<'a>(
        &self,
        strings: impl ExactSizeIterator<Item = &'a str> + Clone,
    ) -> Dictionary {
        // At most half full, so that a search soon meets a free slot.
        let mut slots = vec![0; (2 * strings.len() + 1).next_power_of_two()];
        for (index, string) in strings.clone().enumerate() {
            if let Some(free) =
                probes(string.as_bytes(), slots.len()).find(|&slot| slots[slot] == 0)
            {
                slots[free] = position(index + 1);
            }
        }
        Dictionary { strings: self.strings(strings), slots: self.slice(slots) }
    }
}

/// A position among rows or bytes, of which the limits on the input allow far fewer than 2^32.
pub(crate) fn offset(position: usize) -> u32 {
    u32::try_from(position).unwrap_or(u32::MAX)
}

/// The members as a set: bit `n % 8` of byte `n / 8` is member `first + n`. Gives `first` too.
pub(crate) fn bit_set(members: &[u16]) -> (u16, Vec<u8>) {
    let (first, mut bytes) = (members.iter().copied().min().unwrap_or(0), Vec::new());
    for bit in members.iter().map(|member| usize::from(member - first)) {
        bytes.resize(bytes.len().max(bit / 8 + 1), 0);
        bytes[bit / 8] |= 1 << (bit % 8);
    }
    (first, bytes)
}
