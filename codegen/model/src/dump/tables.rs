//! Mappings, enums and searchable tables, as JSON.

use serde::ser::{Serialize, SerializeMap};
use serde_json::Value;

use super::{Array, object};
use crate::{Cell, Mapping, Opcode, SearchableTables, Table, Target};

pub(super) fn write<M: SerializeMap>(
    map: &mut M,
    target: &Target,
    mappings: &[Mapping],
    searchable: &SearchableTables,
) -> Result<(), M::Error> {
    let mappings = mappings.iter().map(|each| mapping(target, each));
    map.serialize_entry("mappings", &Array(mappings))?;

    let enums = searchable.enums.iter();
    let enums = enums.map(|each| object! { name: &each.name, members: &each.members });
    map.serialize_entry("enums", &Array(enums))?;

    let tables = searchable.tables.iter();
    map.serialize_entry("tables", &Array(tables.map(|each| table(target, searchable, each))))
}

fn mapping<'t>(target: &'t Target, mapping: &'t Mapping) -> impl Serialize {
    let name = move |opcode: Opcode| &target.instructions[opcode].name;
    let rows = mapping.rows.iter().map(move |row| {
        object! {
            key: name(row.key),
            values: Array(row.values.iter().map(move |value| value.map(name))),
        }
    });
    object! {
        name: &mapping.name,
        column_fields: &mapping.column_fields,
        columns: &mapping.columns,
        rows: Array(rows),
    }
}

fn table<'t>(target: &'t Target, all: &'t SearchableTables, table: &'t Table) -> impl Serialize {
    let cell = move |cell: &Cell| match *cell {
        Cell::Member(id, member) => Value::from(&*all.enums[id].members[member].0),
        Cell::Bool(bit) => bit.into(),
        Cell::Int(number) => number.into(),
        Cell::Text(ref text) => text.as_str().into(),
        Cell::Instruction(opcode) => target.instructions[opcode].name.as_str().into(),
    };
    let rows = table.rows.iter().map(move |row| Array(row.iter().map(cell)));
    let indices = table.indices.iter().map(|index| {
        object! {
            name: &index.name,
            key: Array(index.columns.iter().map(|&column| &table.columns[column].name)),
            order: &index.order,
        }
    });
    object! {
        name: &table.name,
        columns: Array(table.columns.iter().map(|column| &column.name)),
        rows: Array(rows),
        indices: Array(indices),
    }
}
