//! LLVM's order of rows. Here it decides only between those of one size and range.

use std::cmp::Reverse;

use tdgen_records::RecordId;

use super::MatchRow;

/// A row with what decides its place.
pub(super) struct Ranked {
    pub(super) row: MatchRow,
    /// The instruction's size, if the parser prefers smaller ones.
    pub(super) size: Option<u32>,
    pub(super) precedence: Precedence,
}

/// What decides between rows with the same syntax.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    /// How many predicates the def lists, repeats included.
    Predicates(Reverse<usize>),
    /// The instruction asks to be tried in the order of definition.
    Definition(RecordId),
}

/// Fewer operands come first, and then narrower classes.
pub(super) fn sort(mut rows: Vec<Ranked>) -> Vec<MatchRow> {
    fn start(Ranked { row, size, .. }: &Ranked) -> (&str, Option<u32>, usize) {
        (&row.mnemonic, *size, row.elements.len())
    }
    rows.sort_by(|a, b| {
        let by_classes = || a.row.classes().cmp(b.row.classes());
        start(a).cmp(&start(b)).then_with(by_classes).then(a.precedence.cmp(&b.precedence))
    });
    rows.into_iter().map(|ranked| ranked.row).collect()
}
