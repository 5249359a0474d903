//! Compares sections of the model's JSON with what LLVM's tables say they should hold.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::conformance::tally::Verdict;

/// The keys of arrays that are sets.
const UNORDERED: &[&str] = &[
    "aliases",
    "features",
    "flags",
    "implies",
    "named_operands",
    "sub_registers",
    "super_registers",
    "superclasses",
    "tune_features",
    "units",
];

pub(super) struct Comparison<'a> {
    input: &'a str,
    sections: HashMap<&'a str, &'a RawValue>,
    /// One for each item compared.
    pub(super) verdicts: Vec<Verdict>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(input: &'a str, json: &'a str) -> Result<Self> {
        Ok(Self { input, sections: serde_json::from_str(json)?, verdicts: Vec::new() })
    }

    pub(super) fn differs(&mut self, how: String) {
        self.verdicts.push(Verdict::Differs(format!("{}: {how}", self.input)));
    }

    pub(super) fn has(&self, section: &str) -> bool {
        self.sections.contains_key(section)
    }

    /// A section's items, parsed one at a time: all at once, AMDGPU's take gigabytes.
    pub(super) fn ours(&self, section: &str) -> Result<impl Items + use<'a>> {
        let raw = self.sections.get(section).context("a section is missing")?;
        let items: Vec<&'a RawValue> = serde_json::from_str(raw.get())?;
        Ok(items.into_iter().map(|item| Ok(serde_json::from_str(item.get())?)))
    }

    /// Checks that a section has just these items, in this order.
    pub(super) fn check(&mut self, section: &'static str, expected: impl Items) -> Result<()> {
        self.check_as(section, expected, |_| {})
    }

    /// The same, after `respell` has put each of our items in the terms of LLVM's tables.
    pub(super) fn check_as(
        &mut self,
        section: &'static str,
        expected: impl Items,
        respell: impl Fn(&mut Value),
    ) -> Result<()> {
        let mut ours = self.ours(section)?;
        for (index, theirs) in expected.enumerate() {
            let mut our = ours.next().transpose()?.unwrap_or_default();
            if !our.is_null() {
                respell(&mut our);
            }
            self.check_item(section, index, &our, &theirs?);
        }
        if let extra @ 1.. = ours.count() {
            self.differs(format!("{section}: we have {extra} more"));
        }
        Ok(())
    }

    /// Checks a section whose order is our own. LLVM may have more, where `is_inferred` says so.
    pub(super) fn check_by_name(
        &mut self,
        section: &'static str,
        expected: Vec<Value>,
        is_inferred: impl Fn(&str) -> bool,
        respell: impl Fn(&mut Value),
    ) -> Result<()> {
        let name = |item: &Value| item["name"].as_str().unwrap_or_default().to_owned();
        let mut theirs: HashMap<_, _> = expected.into_iter().map(|e| (name(&e), e)).collect();
        let in_our_order = self.ours(section)?.map(|our| {
            let name = name(&our?);
            Ok(theirs.remove(&name).unwrap_or_else(|| "nothing".into()))
        });
        self.check_as(section, in_our_order, respell)?;
        let mut missing = Vec::from_iter(theirs.into_keys().filter(|name| !is_inferred(name)));
        missing.sort();
        for name in missing {
            self.differs(format!("{section}: we lack {name}"));
        }
        Ok(())
    }

    fn check_item(&mut self, section: &'static str, index: usize, ours: &Value, theirs: &Value) {
        let Some(difference) = first_difference(ours, theirs) else {
            return self.verdicts.push(Verdict::Agrees(section));
        };
        let label = ["name", "opcode"].iter().find_map(|&key| ours[key].as_str());
        self.differs(format!("{section}[{index}] {}{difference}", label.unwrap_or_default()));
    }
}

pub(super) trait Items: Iterator<Item = Result<Value>> {}

impl<I: Iterator<Item = Result<Value>>> Items for I {}

/// Our objects may have more keys than LLVM's tables can confirm.
fn first_difference(ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().find_map(|(key, theirs)| {
            let difference = if UNORDERED.contains(&key.as_str()) {
                set_difference(&ours[key], theirs)
            } else {
                first_difference(&ours[key], theirs)
            };
            Some(format!(".{key}{}", difference?))
        }),
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            let mut pairs = ours.iter().zip(theirs).enumerate();
            pairs.find_map(|(index, (a, b))| Some(format!("[{index}]{}", first_difference(a, b)?)))
        }
        _ => (ours != theirs).then(|| {
            let (ours, theirs) = (ours.to_string(), theirs.to_string());
            format!(": ours {ours:.200}, LLVM's {theirs:.200}")
        }),
    }
}

fn set_difference(ours: &Value, theirs: &Value) -> Option<String> {
    let members = |set: &'_ Value| -> HashSet<Value> {
        set.as_array().into_iter().flatten().cloned().collect()
    };
    if ours == theirs {
        return None;
    }
    let (ours, theirs) = (members(ours), members(theirs));
    let only = |a: &HashSet<Value>, b| Value::from_iter(a.difference(b).take(5).cloned());
    let describe =
        || format!(": only ours {}, only LLVM's {}", only(&ours, &theirs), only(&theirs, &ours));
    (ours != theirs).then(describe)
}
