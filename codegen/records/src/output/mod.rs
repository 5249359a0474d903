//! Records as text: the record dump, JSON, and explanations.

mod describe;
mod dump;
mod explain;
mod json;
mod ordered;
mod print;
mod trail;

pub(crate) use self::dump::write_records;
pub(crate) use self::explain::explain;
pub(crate) use self::json::write_json;
pub(crate) use self::print::{Printer, anonymous_name};
use crate::store::{ClassId, Store, Symbol};

/// `items` in the order of the bytes of their names.
pub(crate) fn by_name<T>(store: &Store, items: impl Iterator<Item = (Symbol, T)>) -> Vec<T> {
    let mut named: Vec<_> = items.map(|(name, item)| (store.bytes(name), item)).collect();
    named.sort_unstable_by_key(|&(name, _)| name);
    named.into_iter().map(|(_, item)| item).collect()
}

fn classes_by_name(store: &Store) -> Vec<ClassId> {
    by_name(store, store.class_names.iter().map(|(&name, &class)| (name, class)))
}
