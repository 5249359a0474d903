//! Reads features, processors, predicates and hardware modes.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records, Value, ValueKind};

use super::{Condition, Feature, HwMode, Predicate, Processor, Subtargets};
use crate::fields::{Fields, Result, operator_name};
use crate::ids::{ByRecord, number, sorted};
use crate::site::Site;
use crate::{FeatureId, HwModeId, Mistakes, Prelude};

const A_FEATURE: &str = "a `SubtargetFeature`";

impl Subtargets {
    pub(crate) fn read(records: &Records, prelude: Prelude) -> Result<Self, Mistakes> {
        let feature_defs = records.defs_of("SubtargetFeature");
        let ids = number(&feature_defs);
        check_names_differ(&feature_defs, "feature")?;

        let processor_defs = records.defs_of("Processor");
        check_names_differ(&processor_defs, "processor")?;
        let mut processors: Vec<Processor> =
            Mistakes::gather(processor_defs.iter().map(|&def| read_processor(def, &ids)))?;
        processors.sort_by(|a, b| a.name.cmp(&b.name));

        let mut predicate_defs = records.defs_of("Predicate");
        predicate_defs.retain(|&def| is_for_assembler(def, prelude));

        let mut subtargets = Self {
            features: Mistakes::gather(feature_defs.iter().map(|&def| read_feature(def, &ids)))?,
            processors,
            predicates: Mistakes::gather(
                predicate_defs.iter().map(|&def| read_predicate(def, &ids)),
            )?,
            predicate_ids: number(&predicate_defs),
            hw_modes: IndexVec::new(),
            mode_ids: ByRecord::default(),
        };
        subtargets.add_modes(records)?;
        Ok(subtargets)
    }

    fn add_modes(&mut self, records: &Records) -> Result<()> {
        const DEFAULT: &str = "DefaultMode";
        self.hw_modes.push(HwMode { name: DEFAULT.to_owned(), condition: None });
        for def in records.defs_of("HwMode") {
            let id = match def.name() {
                DEFAULT => HwModeId::DEFAULT,
                name => self
                    .hw_modes
                    .push(HwMode { name: name.to_owned(), condition: self.mode_condition(def)? }),
            };
            self.mode_ids.insert(def.id(), id);
        }
        Ok(())
    }

    /// Up to LLVM 21 a mode has a string of features, such as `+a,-b`. Since then it has only
    /// predicates.
    fn mode_condition(&self, mode: Record<'_>) -> Result<Option<Condition>> {
        let terms: Vec<Condition> = match mode.optional::<&str>("Features")? {
            Some(features) => features
                .split_terminator(',')
                .map(|term| self.signed_feature(term, mode))
                .collect::<Result<_>>()?,
            None => self
                .listed_predicates(mode)?
                .into_iter()
                .map(|predicate| self.predicates[predicate].condition.clone())
                .collect(),
        };
        Ok((!terms.is_empty()).then_some(Condition::All(terms)))
    }

    fn signed_feature(&self, term: &str, mode: Record<'_>) -> Result<Condition> {
        let key = term.trim_start_matches(['+', '-']);
        let feature = self
            .features
            .position(|feature| feature.key == key)
            .ok_or_else(|| mode.error(format!("no feature is named `{key}`")))?;
        let is_present = Condition::Feature(feature);
        Ok(if term.starts_with('-') { Condition::Not(Box::new(is_present)) } else { is_present })
    }
}

fn check_names_differ(defs: &[Record<'_>], what: &str) -> Result<()> {
    let mut seen = FxHashMap::default();
    for &def in defs {
        let name = def.text("Name")?;
        if let Some(other) = seen.insert(name, def).filter(|_| !name.is_empty()) {
            let error = def.error(format!("another {what} is named `{name}`"));
            return Err(error.note(other.span(), "this is the other"));
        }
    }
    Ok(())
}

fn read_feature(def: Record<'_>, ids: &ByRecord<FeatureId>) -> Result<Feature> {
    Ok(Feature {
        name: def.name().to_owned(),
        span: def.span(),
        key: def.get("Name")?,
        description: def.or_default("Desc")?,
        implies: sorted(def.resolve_all("Implies", ids, A_FEATURE)?),
    })
}

fn read_processor(def: Record<'_>, ids: &ByRecord<FeatureId>) -> Result<Processor> {
    Ok(Processor {
        name: def.get("Name")?,
        span: def.span(),
        features: sorted(def.resolve_all("Features", ids, A_FEATURE)?),
        tune_features: sorted(def.resolve_all("TuneFeatures", ids, A_FEATURE)?),
    })
}

/// An empty `CondString` is LLVM's way to say "always". Our own users have no C++ to put there.
fn is_for_assembler(predicate: Record<'_>, prelude: Prelude) -> bool {
    matches!(predicate.get("AssemblerMatcherPredicate"), Ok(true))
        && (prelude == Prelude::Tdgen || !matches!(predicate.get("CondString"), Ok("")))
}

fn read_predicate(def: Record<'_>, ids: &ByRecord<FeatureId>) -> Result<Predicate> {
    Ok(Predicate {
        name: def.name().to_owned(),
        record: def.id(),
        span: def.span(),
        description: def.or_default("PredicateName")?,
        condition: read_condition(def.get("AssemblerCondDag")?, Site::new(def), ids)?,
    })
}

fn read_condition(
    value: Value<'_>,
    site: Site<'_>,
    ids: &ByRecord<FeatureId>,
) -> Result<Condition> {
    let owner = site.owner;
    let malformed = || {
        owner
            .error(format!("`{value}` is not a condition on features"))
            .help("combine features with `all_of`, `any_of` and `not`")
    };
    let dag = match value.kind() {
        ValueKind::Record(def) => {
            return owner.resolve(def, ids, A_FEATURE).map(Condition::Feature);
        }
        ValueKind::Dag(dag) => dag,
        _ => return Err(malformed()),
    };
    let terms = dag.args().map(|arg| read_condition(arg.value, site.deeper()?, ids));
    let mut terms = terms.collect::<Result<Vec<_>>>()?;
    match (operator_name(dag), terms.len()) {
        ("all_of", _) => Ok(Condition::All(terms)),
        ("any_of", _) => Ok(Condition::Any(terms)),
        ("not", 1) => Ok(Condition::Not(Box::new(terms.remove(0)))),
        _ => Err(malformed()),
    }
}
