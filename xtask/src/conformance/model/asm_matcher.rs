//! Reads the output of `-gen-asm-matcher`.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between, unqualified};
use super::match_classes;
use crate::conformance::tally::Verdict;

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let variants = variants(text);
    let feature_sets = feature_sets(text)?;
    let rows = variants.iter().enumerate().flat_map(|(table, &variant)| {
        let rows = between(text, &format!("MatchTable{table}[] = {{\n"), "};\n");
        rows.lines().map(move |line| (line, variant))
    });
    let mnemonics = rows.clone().map(|(line, variant)| (mnemonic(line), variant)).collect();
    comparison.check("matches", rows.map(|(line, variant)| row(line, variant, &feature_sets)))?;

    match_classes::check(comparison, text)?;
    check_register_names(comparison, text)?;

    let aliases = mnemonic_aliases(text, &variants, &mnemonics);
    comparison.check("mnemonic_aliases", aliases.into_iter().map(Ok))?;
    comparison.check_by_name(
        "predicates",
        predicates(text),
        |_| false,
        |ours| {
            ours["condition"] = spell(&ours["condition"], false).into();
        },
    )
}

pub(super) fn is_absent(comparison: &Comparison<'_>) -> bool {
    comparison.has("no_matcher")
}

/// Each name that LLVM's assembler knows a register by must be one of ours for it.
fn check_register_names(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let mut ours = HashSet::new();
    for register in comparison.ours("registers")? {
        let register = register?;
        let alt_names = register["alt_names"].as_array().into_iter().flatten();
        let names = alt_names.map(|alt| &alt["name"]).chain([&register["asm_name"]]);
        ours.extend(names.map(|name| json!([register["name"], name])));
    }
    let functions = between(text, "#undef GET_REGISTER_MATCHER", "#endif");
    for line in functions.lines().filter(|line| line.contains("return ") && line.contains("// \""))
    {
        let pair =
            json!([unqualified(between(line, "return ", ";")), between(line, "// \"", "\"")]);
        if ours.contains(&pair) {
            comparison.verdicts.push(Verdict::Agrees("register names"));
        } else {
            comparison.differs(format!("we lack the register name {pair}"));
        }
    }
    Ok(())
}

/// The number of the variant that each table is for.
fn variants(text: &str) -> Vec<u32> {
    let arms = between(text, "llvm_unreachable(\"invalid variant!\");", "}").lines();
    arms.filter_map(|arm| between(arm, "case ", ":").parse().ok()).collect()
}

fn feature_sets(text: &str) -> Result<HashMap<&str, Vec<&str>>> {
    let names = cpp::enumerators(text, "// Feature bitsets.")?;
    let sets = cpp::list(text, "FeatureBitsets[] = {")?;
    let members =
        sets.iter().map(|set| set.items().iter().map(|bit| predicate_name(bit.text())).collect());
    Ok(names.into_iter().zip(members).collect())
}

fn predicate_name(bit: &str) -> &str {
    let name = bit.strip_prefix("Feature_").and_then(|bit| bit.strip_suffix("Bit"));
    name.unwrap_or(bit)
}

fn mnemonic(row: &str) -> String {
    between(row, "/* ", " */").to_ascii_lowercase()
}

fn row(line: &str, variant: u32, feature_sets: &HashMap<&str, Vec<&str>>) -> Result<Value> {
    let fields = cpp::list(line, " */,")?;
    let [opcode, converter, features, classes] = &fields[..] else {
        bail!("a matcher row has an unknown shape");
    };
    let class_name = |class: &Node<'_>| Value::from(class.text().strip_prefix("MCK_"));
    Ok(json!({
        "mnemonic": mnemonic(line),
        "opcode": opcode.name(),
        "converter": converter.text(),
        "features": feature_sets.get(features.text()).context("a feature set is missing")?,
        "classes": Value::from_iter(classes.items().iter().map(class_name)),
        "variant": variant,
    }))
}

fn predicates(text: &str) -> Vec<Value> {
    let body = between(text, "\nComputeAvailableFeatures(", "return Features;");
    let predicate = |test: &str| {
        let (condition, action) = test.split_once(")\n")?;
        let terms = condition.split("FB[").map(|term| unqualified(term).replace(']', ""));
        let name = predicate_name(between(action, "set(", ")"));
        Some(json!({ "name": name, "condition": String::from_iter(terms) }))
    };
    body.split("  if (").skip(1).filter_map(predicate).collect()
}

/// A condition as C++, with parentheses where LLVM has them.
fn spell(condition: &Value, is_nested: bool) -> String {
    let (terms, operator) = match (&condition["all_of"], &condition["any_of"]) {
        (Value::Array(terms), _) => (terms, " && "),
        (_, Value::Array(terms)) => (terms, " || "),
        _ => match condition.as_str() {
            Some(feature) => return feature.to_owned(),
            None => return format!("!{}", spell(&condition["not"], true)),
        },
    };
    let is_compound = terms.len() > 1;
    let terms = terms.iter().map(|term| spell(term, is_nested || is_compound));
    let text = Vec::from_iter(terms).join(operator);
    if is_nested && is_compound { format!("({text})") } else { text }
}

struct Alias<'a> {
    /// `None` if all variants share it.
    variant: Option<u32>,
    from: &'a str,
    to: &'a str,
    features: Vec<&'a str>,
}

/// Each variant's aliases: its own, and the shared ones for other mnemonics. We keep none for a
/// mnemonic that has no rows under any name.
fn mnemonic_aliases(
    text: &str,
    variants: &[u32],
    with_rows: &HashSet<(String, u32)>,
) -> Vec<Value> {
    let all = read_aliases(between(text, "static void applyMnemonicAliases(", "\n}\n"));
    let mut expected = Vec::new();
    for &variant in variants {
        let own = Vec::from_iter(all.iter().filter(|alias| alias.variant == Some(variant)));
        let shared = all.iter().filter(|alias| {
            alias.variant.is_none() && own.iter().all(|own| own.from != alias.from)
        });
        let mut aliases = Vec::from_iter(own.iter().copied().chain(shared));
        let has_rows = |name: &str| with_rows.contains(&(name.to_owned(), variant));
        let useful = aliases.iter().filter(|alias| has_rows(alias.from) || has_rows(alias.to));
        let useful: HashSet<&str> = useful.map(|alias| alias.from).collect();
        aliases.retain(|alias| useful.contains(alias.from));
        aliases.sort_by_key(|alias| alias.from);
        expected.extend(aliases.into_iter().map(|alias| {
            json!({ "from": alias.from, "to": alias.to, "features": alias.features, "variant": variant })
        }));
    }
    expected
}

/// The function is a tree of `switch`es, with each mnemonic in a comment at its leaf.
fn read_aliases(function: &str) -> Vec<Alias<'_>> {
    let mut aliases = Vec::new();
    let (mut variant, mut from, mut features) = (None, "", Vec::new());
    for line in function.lines() {
        if let Some(label) = line.strip_prefix("  case ").and_then(|rest| rest.strip_suffix(':')) {
            variant = label.parse().ok();
        } else if line == "  switch (Mnemonic.size()) {" {
            variant = None;
        }
        if line.contains("// \"") {
            from = between(line, "// \"", "\"");
        }
        let tests = line.split("Features.test").skip(1);
        features.extend(tests.map(|test| predicate_name(between(test, "(", ")"))));
        if line.contains("Mnemonic = \"") {
            aliases.push(Alias {
                variant,
                from,
                to: between(line, "Mnemonic = \"", "\""),
                features: std::mem::take(&mut features),
            });
        }
    }
    aliases
}
