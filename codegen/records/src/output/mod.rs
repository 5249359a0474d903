//! Records as text: the record dump, JSON, and explanations.

mod describe;
mod dump;
mod explain;
mod json;
mod ordered;
mod print;

pub(crate) use self::dump::write_records;
pub(crate) use self::explain::explain;
pub(crate) use self::json::write_json;
pub(crate) use self::print::{Printer, anonymous_name};
use crate::store::{Store, Symbol};

/// The entries of a table of names, in the order of their bytes.
pub(crate) fn by_name<'s, T: Copy + 's>(
    store: &Store,
    names: impl IntoIterator<Item = (&'s Symbol, &'s T)>,
) -> Vec<T> {
    let mut named: Vec<_> =
        names.into_iter().map(|(&name, &item)| (store.bytes(name), item)).collect();
    named.sort_unstable_by_key(|&(name, _)| name);
    named.into_iter().map(|(_, item)| item).collect()
}
