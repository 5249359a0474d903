//! Reads the output of `-gen-searchable-tables`.

use anyhow::Result;
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between};

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    comparison.check("enums", text.split("\nenum ").skip(1).map(enumeration))?;
    let tables = text.split("\nconstexpr ").skip(1).map(table);
    comparison.check_as("tables", tables, |ours| {
        for row in ours["rows"].as_array_mut().into_iter().flatten() {
            let cells = row.as_array().into_iter().flatten().map(spell);
            *row = bare(&Vec::from_iter(cells).join(",")).into();
        }
    })
}

pub(super) fn is_absent(comparison: &Comparison<'_>) -> bool {
    let is_empty = |section| comparison.ours(section).is_ok_and(|items| items.count() == 0);
    is_empty("enums") && is_empty("tables")
}

fn enumeration(text: &str) -> Result<Value> {
    let members = cpp::list(text, "{")?;
    let members = members.iter().filter_map(|member| {
        let (name, value) = member.text().split_once(" = ")?;
        Some(json!([name, value.parse::<i64>().ok()?]))
    });
    Ok(json!({ "name": text.split(' ').next(), "members": Value::from_iter(members) }))
}

/// A cell may hold any C++, so rows are compared as text.
fn table(text: &str) -> Result<Value> {
    let name = text.split("[]").next().and_then(|head| head.rsplit(' ').next());
    let mut rows = Vec::from_iter(between(text, "[] = {", "\n };").split("}, // "));
    rows.pop();
    let rows = rows.iter().filter_map(|row| Some(bare(row.split_once('{')?.1)));
    Ok(json!({ "name": name, "rows": Value::from_iter(rows), "indices": indices(text)? }))
}

/// Each lookup function's name, and its order of rows unless that is the table's own.
fn indices(text: &str) -> Result<Value> {
    let functions = between(text, "\n };", "#endif").split("\n}\n");
    let index = |function: &str| {
        let name = function.split('(').next().and_then(|head| head.rsplit(['*', ' ']).next());
        let Some(entries) = cpp::optional_list(function, "IndexType Index[] = {")? else {
            return Ok(json!({ "name": name }));
        };
        let rows = entries.iter().filter_map(|entry| entry.items().last()).map(Node::number);
        Ok(json!({ "name": name, "order": rows.collect::<Result<Vec<u32>>>()? }))
    };
    functions.filter(|function| function.contains('(')).map(index).collect()
}

fn spell(cell: &Value) -> String {
    match (cell.as_str(), cell.as_u64()) {
        (Some(text), _) => match text.strip_prefix("llvm.") {
            Some(intrinsic) => format!("Intrinsic::{}", intrinsic.replace('.', "_")),
            None => text.to_owned(),
        },
        (_, Some(number)) => format!("0x{number:X}"),
        _ => cell.to_string(),
    }
}

fn bare(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || c == '"', "")
}
