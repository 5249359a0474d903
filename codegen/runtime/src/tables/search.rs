//! Searching sorted rows, for names, instruction mappings and searchable tables.

use core::cmp::Ordering;

use crate::Opcode;

/// The rows that have a key, out of `count`.
///
/// `order` lists the rows by key, or is empty if they are in that order already. `compare` orders
/// a row's key against the one that is sought.
#[inline]
pub fn search(
    count: usize,
    order: &'static [u32],
    compare: impl Fn(usize) -> Ordering,
) -> impl Iterator<Item = usize> {
    let row = |rank: usize| order.get(rank).map_or(rank, |&row| row as usize);
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        if compare(row(middle)).is_lt() {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    (low..count).map(row).take_while(move |&row| compare(row).is_eq())
}

/// The order of a searchable table's string keys: by their ASCII upper case.
pub fn compare_text(one: &str, other: &str) -> Ordering {
    let upper = |byte: u8| byte.to_ascii_uppercase();
    one.bytes().map(upper).cmp(other.bytes().map(upper))
}

/// One column of an instruction mapping.
#[derive(Debug)]
pub struct MappingColumn {
    /// The opcodes that have a counterpart, in ascending order.
    pub keys: &'static [u32],
    /// Their counterparts.
    pub values: &'static [u32],
}

impl MappingColumn {
    /// The counterpart of `opcode`.
    pub fn get<T: crate::HasInstructions>(&self, opcode: Opcode<T>) -> Option<Opcode<T>> {
        let row = self.keys.binary_search(&opcode.raw()).ok()?;
        Some(Opcode::of(opcode.target(), self.values[row]))
    }
}
