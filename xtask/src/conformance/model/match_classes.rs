//! Reads which match classes contain which from the output of `-gen-asm-matcher`.

use std::collections::HashSet;

use anyhow::Result;
use serde_json::{Value, json};

use super::comparison::Comparison;
use super::cpp::{self, Node, between};

/// We keep only the classes that rows need, and name intersections of register classes our own way.
pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let ours = comparison.ours("match_classes")?.collect::<Result<Vec<_>>>()?;
    let our_names = ours.iter().filter_map(|class| class["name"].as_str());
    let shared: HashSet<&str> = our_names.filter(|name| !is_intersection(name)).collect();

    let relation = Relation::read(text)?;
    let expected = ours.iter().map(|class| {
        let name = class["name"].as_str().unwrap_or_default();
        if is_intersection(name) {
            return Ok(json!({}));
        }
        let superclasses = relation.superclasses(name).map(|all| {
            Value::from_iter(all.into_iter().filter(|superclass| shared.contains(superclass)))
        });
        Ok(superclasses.map_or("nothing".into(), |all| json!({ "superclasses": all })))
    });
    comparison.check_as("match_classes", expected, |class| {
        if let Some(superclasses) = class["superclasses"].as_array_mut() {
            superclasses.retain(|name| name.as_str().is_some_and(|name| shared.contains(name)));
        }
    })
}

fn is_intersection(name: &str) -> bool {
    name.strip_prefix("Reg").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// For each class, a window of bits over the classes that contain it.
struct Relation<'a> {
    names: Vec<&'a str>,
    /// The first bit, the class that it stands for, and the number of bits.
    windows: Vec<Vec<usize>>,
    bytes: Vec<u64>,
}

impl<'a> Relation<'a> {
    fn read(text: &'a str) -> Result<Self> {
        let names = cpp::enumerators(text, "/// MatchClassKind - ")?.into_iter();
        let names = names.filter(|name| !name.starts_with("MCK_LAST_"));
        let function = between(text, "static bool isSubclass(", "\n}\n");
        let window = |row: &Node<'_>| row.items().iter().map(Node::number).collect();
        let bytes = cpp::optional_list(function, "Data[] = {")?.unwrap_or_default();
        Ok(Self {
            names: names.map(|name| name.strip_prefix("MCK_").unwrap_or(name)).collect(),
            windows: cpp::list(function, "Table[] = {")?
                .iter()
                .map(window)
                .collect::<Result<_>>()?,
            bytes: bytes.iter().map(Node::hex).collect::<Result<_>>()?,
        })
    }

    fn superclasses(&self, name: &str) -> Option<Vec<&'a str>> {
        let class = self.names.iter().position(|&other| other == name)?;
        let &[offset, start, length] = &self.windows[class][..] else { return None };
        let is_set = |bit: usize| self.bytes[bit / 8] >> (bit % 8) & 1 == 1;
        let members = (0..length).filter(|index| is_set(offset + index));
        Some(members.map(|index| self.names[start + index]).collect())
    }
}
