//! Reads the output of `-gen-searchable-tables`.

use anyhow::Result;
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, between};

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
    Ok(json!({ "name": name, "rows": Value::from_iter(rows) }))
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
