//! The order in which rows are tried, and the check that it never hides one.

use std::cmp::Reverse;

use tdgen_records::{Diagnostic, RecordId, Records};

use super::MatchRow;
use crate::{MatchClassId, Mistakes, Target};

/// A row with what decides its place.
pub(super) struct Ranked {
    pub(super) row: MatchRow,
    /// The instruction's size, if the parser prefers smaller ones.
    pub(super) size: Option<u32>,
    /// How many predicates its def lists, repeats included.
    pub(super) listed_predicates: usize,
    /// The instruction, if it asks to be tried in the order of definition.
    pub(super) position: Option<RecordId>,
}

impl Ranked {
    /// Rows that differ in this are ordered by it.
    fn syntax(&self) -> (&str, Option<u32>, usize, &[MatchClassId]) {
        let MatchRow { mnemonic, classes, .. } = &self.row;
        (mnemonic, self.size, classes.len(), classes)
    }
}

/// Fewer operands come first, then narrower classes, then more predicates.
pub(super) fn sort(mut rows: Vec<Ranked>) -> Vec<MatchRow> {
    rows.sort_by(|a, b| {
        let demands = |row: &Ranked| Reverse(row.listed_predicates);
        (a.syntax().cmp(&b.syntax())).then_with(|| demands(a).cmp(&demands(b)))
    });
    for alike in rows.chunk_by_mut(|a, b| a.syntax() == b.syntax()) {
        sort_positioned(alike);
    }
    rows.into_iter().map(|ranked| ranked.row).collect()
}

/// Rows with positions take each other's places, and leave the rest where they are.
fn sort_positioned(rows: &mut [Ranked]) {
    for place in 0..rows.len() {
        let positioned = (place..rows.len()).filter_map(|at| Some((rows[at].position?, at)));
        if let (Some(_), Some((_, earliest))) = (rows[place].position, positioned.min()) {
            rows.swap(place, earliest);
        }
    }
}

/// Rows with the same syntax and the same predicates must mean the same.
pub(super) fn check_distinct(
    records: &Records,
    target: &Target,
    rows: &[MatchRow],
) -> Result<(), Mistakes> {
    let alike = rows.chunk_by(|a, b| a.mnemonic == b.mnemonic && a.classes == b.classes);
    let checks = alike.flat_map(|rows| {
        rows.iter().enumerate().map(|(index, row)| {
            let meaning = |row: &MatchRow| (row.opcode, row.converter);
            let hides = |first: &&MatchRow| {
                first.predicates == row.predicates && meaning(first) != meaning(row)
            };
            match rows[..index].iter().find(hides) {
                Some(first) => Err(twins(records, target, first, row)),
                None => Ok(()),
            }
        })
    });
    Mistakes::gather(checks)
}

fn twins(records: &Records, target: &Target, first: &MatchRow, second: &MatchRow) -> Diagnostic {
    let name = |row: &MatchRow| &target.instructions[row.opcode].name;
    let (hidden, chosen) = (name(second), name(first));
    let message = format!("the assembler cannot tell `{hidden}` from `{chosen}`");
    (records.record(second.record).error(message))
        .note(first.span, "this has the same mnemonic, operands and predicates")
        .help("change a syntax or a predicate, or set `isCodeGenOnly` on one of them")
}
