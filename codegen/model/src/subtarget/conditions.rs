//! Conditions on features.

use rustc_hash::FxHashMap;
use tdgen_records::{Record, Value, ValueKind};

use crate::FeatureId;
use crate::fields::{Fields, Result, operator_name};
use crate::ids::ByRecord;
use crate::limits::{self, Budget};
use crate::site::Site;

pub(super) const A_FEATURE: &str = "a `SubtargetFeature`";

/// A Boolean expression over features.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Condition {
    /// The feature is present.
    Feature(FeatureId),
    /// The condition does not hold.
    Not(Box<Condition>),
    /// Every condition holds.
    All(Vec<Condition>),
    /// At least one condition holds.
    Any(Vec<Condition>),
}

impl Condition {
    /// Whether it holds on a subtarget that has just the features that `has` accepts.
    pub fn holds(&self, has: &impl Fn(FeatureId) -> bool) -> bool {
        match self {
            Self::Feature(feature) => has(*feature),
            Self::Not(condition) => !condition.holds(has),
            Self::All(conditions) => conditions.iter().all(|condition| condition.holds(has)),
            Self::Any(conditions) => conditions.iter().any(|condition| condition.holds(has)),
        }
    }
}

pub(super) struct ConditionReader<'a, 'r> {
    ids: &'a ByRecord<FeatureId>,
    by_key: FxHashMap<&'r str, FeatureId>,
    terms: Budget,
}

impl<'a, 'r> ConditionReader<'a, 'r> {
    pub(super) fn new(features: &[Record<'r>], ids: &'a ByRecord<FeatureId>) -> Result<Self> {
        let keyed = features.iter().map(|def| Ok((def.get("Name")?, ids[&def.id()])));
        let by_key = keyed.collect::<Result<_>>()?;
        Ok(Self { ids, by_key, terms: limits::CONDITION_TERMS.budget() })
    }

    /// The condition of an assembler predicate.
    pub(super) fn of_predicate(&mut self, predicate: Record<'r>) -> Result<Condition> {
        self.read(predicate.get("AssemblerCondDag")?, Site::new(predicate))
    }

    /// Up to LLVM 21 a mode has a string of features, such as `+a,-b`. Since then it has only
    /// predicates, of which an assembler tests those that it can.
    pub(super) fn of_mode(
        &mut self,
        mode: Record<'r>,
        is_testable: impl Fn(&Record<'r>) -> bool,
    ) -> Result<Option<Condition>> {
        let terms: Vec<Condition> = match mode.optional::<&str>("Features")? {
            Some(features) => {
                let terms = features.split_terminator(',');
                terms.map(|term| self.signed_feature(term, mode)).collect::<Result<_>>()?
            }
            None => {
                let predicates = mode.defs("Predicates")?.into_iter().filter(is_testable);
                predicates.map(|predicate| self.of_predicate(predicate)).collect::<Result<_>>()?
            }
        };
        limits::CONDITION_ARGUMENTS.check(terms.len(), mode)?;
        Ok((!terms.is_empty()).then_some(Condition::All(terms)))
    }

    fn signed_feature(&self, term: &str, mode: Record<'r>) -> Result<Condition> {
        let key = term.trim_start_matches(['+', '-']);
        let unknown = || mode.error(format!("no feature is named `{key}`"));
        let is_present = Condition::Feature(*self.by_key.get(key).ok_or_else(unknown)?);
        Ok(if term.starts_with('-') { Condition::Not(Box::new(is_present)) } else { is_present })
    }

    fn read(&mut self, value: Value<'r>, site: Site<'r>) -> Result<Condition> {
        let owner = site.owner;
        let malformed = || {
            owner
                .error(format!("`{value}` is not a condition on features"))
                .help("combine features with `all_of`, `any_of` and `not`")
        };
        self.terms.spend(1, owner)?;
        let dag = match value.kind() {
            ValueKind::Record(def) => {
                return owner.resolve(def, self.ids, A_FEATURE).map(Condition::Feature);
            }
            ValueKind::Dag(dag) => dag,
            _ => return Err(malformed()),
        };
        limits::CONDITION_ARGUMENTS.check(dag.len(), owner)?;
        let terms = dag.args().map(|argument| self.read(argument.value, site.deeper()?));
        let mut terms = terms.collect::<Result<Vec<_>>>()?;
        match (operator_name(dag), terms.len()) {
            ("all_of", _) => Ok(Condition::All(terms)),
            ("any_of", _) => Ok(Condition::Any(terms)),
            ("not", 1) => Ok(Condition::Not(Box::new(terms.remove(0)))),
            _ => Err(malformed()),
        }
    }
}
