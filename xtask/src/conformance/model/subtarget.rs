//! Reads the output of `-gen-subtarget`.

use std::collections::HashMap;

use anyhow::{Result, bail};
use serde_json::json;

use super::comparison::Comparison;
use super::cpp::{self, Node, between};

pub(super) fn check(comparison: &mut Comparison<'_>, text: &str) -> Result<()> {
    let mut names = cpp::enumerators(between(text, "GET_SUBTARGETINFO_ENUM", "#endif"), "#undef")?;
    names.pop();

    let mut described = HashMap::new();
    for row in cpp::optional_list(text, "FeatureKV[] = {")?.unwrap_or_default() {
        let [key, description, name, implies] = row.items() else {
            bail!("a feature has an unknown shape");
        };
        let feature = json!({
            "name": name.name(),
            "key": key.string(),
            "description": description.string(),
            "implies": feature_set(implies, &names)?,
        });
        described.insert(name.name(), feature);
    }
    // A feature without a key has no row.
    let features = names
        .iter()
        .map(|name| Ok(described.remove(name).unwrap_or(json!({ "name": name, "key": "" }))));
    comparison.check("features", features)?;

    let rows = cpp::optional_list(text, "SubTypeKV[] = {")?.unwrap_or_default();
    let processors = rows.iter().map(|row| {
        let [name, features, tune_features, _model] = row.items() else {
            bail!("a processor has an unknown shape");
        };
        Ok(json!({
            "name": name.string(),
            "features": feature_set(features, &names)?,
            "tune_features": feature_set(tune_features, &names)?,
        }))
    });
    comparison.check("processors", processors)
}

fn feature_set<'a>(mask: &Node<'_>, names: &[&'a str]) -> Result<Vec<&'a str>> {
    let words = mask.atoms().into_iter().map(Node::hex);
    let words = words.collect::<Result<Vec<_>>>()?;
    let is_set = |bit: &usize| words[bit / 64] >> (bit % 64) & 1 == 1;
    Ok((0..names.len()).filter(is_set).map(|bit| names[bit]).collect())
}
