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
    fn key(ranked: &Ranked) -> (&str, Option<u32>, usize, &[MatchClassId], Precedence) {
        let Ranked { row, size, precedence } = ranked;
        (&row.mnemonic, *size, row.classes.len(), &row.classes, *precedence)
    }
    rows.sort_by(|a, b| key(a).cmp(&key(b)));
    rows.into_iter().map(|ranked| ranked.row).collect()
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
    records
        .record(second.record)
        .error(message)
        .note(first.span, "this has the same mnemonic, operands and predicates")
        .help("change a syntax or a predicate, or set `isCodeGenOnly` on one of them")
}
