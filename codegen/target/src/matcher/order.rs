//! The order in which rows are tried, and the check that it never hides one.

use std::cmp::Reverse;

use index_vec::{IndexSlice, IndexVec};
use rustc_hash::FxHashMap;
use tdgen_records::{Diagnostic, RecordId, Records};

use super::{MatchClass, MatchClassKind, MatchRow};
use crate::{MatchClassId, Mistakes, OperandSyntax, Target};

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
    classes: &IndexSlice<MatchClassId, [MatchClass]>,
    rows: &[MatchRow],
) -> Result<(), Mistakes> {
    let representatives = representatives(records, classes)?;
    let mut firsts = FxHashMap::default();
    Mistakes::gather(rows.iter().map(|row| {
        let syntax = Vec::from_iter(row.classes.iter().map(|&class| representatives[class]));
        let first = *firsts.entry((&row.mnemonic, syntax, &row.predicates)).or_insert(row);
        let agrees = (first.opcode, first.converter) == (row.opcode, row.converter);
        if agrees { Ok(()) } else { Err(twins(records, target, first, row)) }
    }))
}

/// For each class, the first that is declared to be written in the same way.
fn representatives(
    records: &Records,
    classes: &IndexSlice<MatchClassId, [MatchClass]>,
) -> Result<IndexVec<MatchClassId, MatchClassId>, Diagnostic> {
    let mut declared: Vec<(OperandSyntax, bool, MatchClassId)> = Vec::new();
    let representative = |(id, class): (MatchClassId, &MatchClass)| {
        let MatchClassKind::Operand(operand) = &class.kind else { return Ok(id) };
        let Some(syntax) = OperandSyntax::read(records.record(operand.record))? else {
            return Ok(id);
        };
        let twin = declared.iter().find(|(other, is_optional, _)| {
            *is_optional == operand.is_optional && other.reads_like(&syntax)
        });
        let first = twin.map_or(id, |&(.., first)| first);
        declared.extend((first == id).then_some((syntax, operand.is_optional, id)));
        Ok(first)
    };
    classes.iter_enumerated().map(representative).collect()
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
