//! Reads the output of `-gen-instr-info`.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between, unqualified};

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let mut names = cpp::enumerators(text, "#undef GET_INSTRINFO_ENUM")?;
    names.pop();
    let tables = cpp::list(text, "Descs = {")?;
    let (descriptors, operands, implicit) = match &tables[..] {
        [descriptors, operands, implicit] => (descriptors, operands, implicit),
        [descriptors, implicit, _padding, operands] => (descriptors, operands, implicit),
        _ => bail!("the descriptor table has an unknown shape"),
    };
    let table = Table {
        operands: operands.items(),
        implicit: implicit.items(),
        named_operands: named_operands(text, &names)?,
    };
    // With our own prelude, we lack the target-independent opcodes that LLVM starts with.
    let first = comparison.ours("instructions")?.next().transpose()?.unwrap_or_default();
    let lacking = if first["name"] == names[0] { 0 } else { target_independent_count(&names) };
    let rows = names.iter().zip(descriptors.items().iter().rev()).skip(lacking).enumerate();
    let expected = rows.map(|(opcode, (name, row))| table.instruction(name, opcode, row));
    comparison.check("instructions", expected)?;

    let mut sched_classes = cpp::enumerators(text, "#undef GET_INSTRINFO_SCHED_ENUM")?;
    sched_classes.pop();
    comparison.check("sched_classes", sched_classes.iter().map(|name| Ok(json!(name))))?;
    comparison.check_by_name("classes_by_mode", classes_by_mode(text), |_| false, |_| {})?;
    comparison.check("mappings", mappings(text))
}

/// The table has a block for each mode, whose comments name the mode and each row's def.
fn classes_by_mode(text: &str) -> Vec<Value> {
    let mut choices = BTreeMap::<_, Vec<_>>::new();
    for block in between(text, "RegClassByHwModeTables[", "};").split("{ // ").skip(1) {
        let mode = block.lines().next();
        for (class, name) in block.lines().filter_map(|row| row.split_once("RegClassID, // ")) {
            choices.entry(name).or_default().push(json!([mode, unqualified(class.trim())]));
        }
    }
    choices.iter().map(|(name, classes)| json!({ "name": name, "classes": classes })).collect()
}

/// They end with GlobalISel's, whose names start with `G_`.
fn target_independent_count(names: &[&str]) -> usize {
    let is_generic = |name: &&&str| name.starts_with("G_");
    let before = names.iter().take_while(|name| !is_generic(name)).count();
    before + names[before..].iter().take_while(is_generic).count()
}

struct Table<'a> {
    operands: &'a [Node<'a>],
    implicit: &'a [Node<'a>],
    named_operands: HashMap<&'a str, Value>,
}

impl Table<'_> {
    fn instruction(&self, name: &str, opcode: usize, row: &Node<'_>) -> Result<Value> {
        let [
            _,
            operand_count,
            num_defs,
            size,
            sched_class,
            use_count,
            def_count,
            first_operand,
            first_implicit,
            flags,
            ts_flags,
        ] = row.items()
        else {
            bail!("the descriptor of {name} has an unknown shape");
        };
        let operands = &self.operands[first_operand.number()?..][..operand_count.number()?];
        let (uses, defs) = self.implicit[first_implicit.number()?..].split_at(use_count.number()?);
        let registers = |list: &[Node<'_>]| Value::from_iter(list.iter().map(Node::name));
        Ok(json!({
            "name": name,
            "opcode": opcode,
            "num_defs": num_defs.number::<u32>()?,
            "size": size.number::<u32>()?,
            "sched_class": sched_class.number::<u32>()?,
            "flags": flag_names(flags),
            "ts_flags": ts_flags.hex()?,
            "implicit_uses": registers(uses),
            "implicit_defs": registers(&defs[..def_count.number()?]),
            "operands": operands.iter().map(operand).collect::<Result<Value>>()?,
            "named_operands": self.named_operands.get(name).unwrap_or(&json!([])),
        }))
    }
}

/// The names in `0|(1<<A::B)|(1<<A::C)`.
fn flag_names<'a>(flags: &Node<'a>) -> Vec<&'a str> {
    let shifts = flags.text().split('|').skip(1);
    shifts.map(|shift| unqualified(shift).trim_end_matches(')')).collect()
}

fn operand(row: &Node<'_>) -> Result<Value> {
    let [class, flags, operand_type, constraint] = row.items() else {
        bail!("an operand has an unknown shape");
    };
    let mut flags = flag_names(flags);
    flags.retain(|flag| !flag.starts_with("Lookup"));
    let is_named = class.as_number::<i32>().is_none();
    Ok(json!({
        "reg_class": is_named.then(|| class.name().trim_end_matches("RegClassID")),
        "pointer_kind": class.as_number::<u32>(),
        "flags": flags,
        "type": operand_type.name(),
        "tied_to": between(constraint.text(), "MCOI_TIED_TO(", ")").parse::<u32>().ok(),
        "early_clobber": constraint.text() == "MCOI_EARLY_CLOBBER",
    }))
}

/// Each instruction's operand names with their indices.
fn named_operands<'a>(text: &'a str, names: &[&'a str]) -> Result<HashMap<&'a str, Value>> {
    let operand_names = cpp::enumerators(text, "#undef GET_INSTRINFO_OPERAND_ENUM")?;
    let lookup = between(text, "#undef GET_INSTRINFO_NAMED_OPS", "#endif");
    let map = lookup.split_once(" OperandMap[]").map_or("", |(_, map)| map);
    let rows = cpp::optional_list(map, "= {")?.unwrap_or_default();
    let pairs = |row: &Node<'_>| {
        let cells = operand_names.iter().zip(row.items());
        Value::from_iter(cells.filter_map(|(name, at)| Some(json!([name, at.as_number::<u32>()?]))))
    };
    let rows = Vec::from_iter(rows.iter().map(pairs));

    // LLVM 22 picks the row with an array, and LLVM 21 with a `switch`.
    if let Some(indices) = cpp::optional_list(lookup, "InstructionIndex[] = {")? {
        let row = |(name, index): (&&'a str, Node<'_>)| {
            Ok((*name, rows[index.number::<usize>()?].clone()))
        };
        return names.iter().zip(indices).map(row).collect();
    }
    let arms = lookup.split("return OperandMap[").zip(rows);
    let cases = arms.flat_map(|(arm, row)| {
        let labels = arm.lines().filter_map(|line| line.trim().strip_prefix("case "));
        labels.map(move |label| (unqualified(label.trim_end_matches(':')), row.clone()))
    });
    Ok(cases.collect())
}

fn mappings(text: &str) -> impl Iterator<Item = Result<Value>> {
    let functions = between(text, "#undef GET_INSTRMAP_INFO", "#endif").split("\nint ");
    functions.skip(1).map(|function| {
        let table = function.split_once(" Table[]").map_or("", |(_, table)| table);
        let rows = cpp::optional_list(table, "= {")?.unwrap_or_default();
        let rows = rows.iter().filter_map(|row| {
            let (key, values) = row.items().split_first()?;
            let is_opcode = |name: &&str| !name.ends_with("-1U") && *name != "INSTRUCTION_LIST_END";
            let values = values.iter().map(|value| Some(value.name()).filter(is_opcode));
            Some(json!({ "key": key.name(), "values": Vec::from_iter(values) }))
        });
        Ok(json!({ "name": function.split('(').next(), "rows": Value::from_iter(rows) }))
    })
}
