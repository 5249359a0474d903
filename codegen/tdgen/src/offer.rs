//! Which tables a target gets, and what is said of the others.

use std::collections::BTreeSet;

use tdgen_records::{Diagnostic, Severity};
use tdgen_target::{Absence, Model, Parts};

use crate::{Error, Table};

/// The parts of the model that `tables` are made from.
pub(crate) fn parts_for(tables: &BTreeSet<Table>) -> Parts {
    let has = |table| tables.contains(&table);
    Parts {
        mappings: has(Table::Mappings),
        searchable: has(Table::Searchable),
        rows: has(Table::Matcher),
        text: has(Table::Matcher) || has(Table::Printer),
        encodings: has(Table::Encoder),
        decoding: has(Table::Decoder),
        program: has(Table::Program),
    }
}

/// Fails unless `model` has what each of `tables` takes.
pub(crate) fn require(model: &Model, tables: &BTreeSet<Table>) -> Result<(), Error> {
    tables.iter().try_for_each(|&table| match absence(model, table) {
        Some(reason) => Err(Error::Unsupported {
            target: model.name.clone(),
            table,
            reason: reason.to_string(),
        }),
        None => Ok(()),
    })
}

/// Those of `wanted` that `model` can have.
pub(crate) fn possible(model: &Model, wanted: &BTreeSet<Table>) -> BTreeSet<Table> {
    wanted.iter().copied().filter(|&table| absence(model, table).is_none()).collect()
}

/// One line on the engines among `wanted` that `model` cannot have.
pub(crate) fn omissions(model: &Model, wanted: &BTreeSet<Table>) -> Option<Diagnostic> {
    let engines = [
        (Table::Matcher, model.parsing.as_ref().err()),
        (Table::Printer, model.printing.as_ref().err()),
        (Table::Encoder, model.encodings.as_ref().err()),
        (Table::Decoder, model.decoding.as_ref().err()),
    ];
    let absent = engines
        .into_iter()
        .filter_map(|(table, reason)| reason.filter(|_| wanted.contains(&table)).zip(Some(table)));
    let absent = Vec::from_iter(absent);
    let clauses = absent.chunk_by(|(one, _), (next, _)| one == next).map(|alike| {
        let names = Vec::from_iter(alike.iter().map(|&(_, table)| table.name()));
        format!("no {}: {}", names.join(", no "), alike[0].0)
    });
    let clauses = Vec::from_iter(clauses).join("; and ");
    (!absent.is_empty())
        .then(|| Diagnostic::new(Severity::Warning, None, format!("{} gets {clauses}", model.name)))
}

fn absence(model: &Model, table: Table) -> Option<Absence> {
    let undefined =
        |is_missing: bool, reason: &str| is_missing.then(|| Absence::Undefined(reason.to_owned()));
    let searchable = &model.searchable;
    match table {
        Table::Features | Table::Registers | Table::Instructions => None,
        Table::Mappings => undefined(model.mappings.is_empty(), "it defines no `InstrMapping`"),
        Table::Searchable => undefined(
            searchable.enums.is_empty() && searchable.tables.is_empty(),
            "it defines no `GenericTable` or `GenericEnum`",
        ),
        Table::Matcher => model.matcher.as_ref().err().cloned(),
        Table::Printer => model.printing.as_ref().err().cloned(),
        Table::Encoder => model.encodings.as_ref().err().cloned(),
        Table::Decoder => model.decoding.as_ref().err().cloned(),
        Table::Program => model.program.as_ref().err().cloned(),
        Table::Builder => model.parsing.as_ref().err().cloned(),
    }
}
