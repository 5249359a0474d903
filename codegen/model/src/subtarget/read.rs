//! Reads features, processors, predicates and hardware modes.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use super::conditions::{A_FEATURE, ConditionReader};
use super::{Feature, HwMode, ModeKind, Predicate, Processor, Subtargets};
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, number, sorted};
use crate::{FeatureId, HwModeId, Mistakes, Prelude, limits};

impl Subtargets {
    pub(crate) fn read(records: &Records, prelude: Prelude) -> Result<Self, Mistakes> {
        let feature_defs = records.defs_of("SubtargetFeature");
        limits::FEATURES.check_defs(&feature_defs)?;
        check_names_differ(&feature_defs, "feature")?;
        let ids = number(&feature_defs);

        let mut predicate_defs = records.defs_of("Predicate");
        predicate_defs.retain(|&def| is_for_assembler(def, prelude));
        limits::PREDICATES.check_defs(&predicate_defs)?;
        let mut conditions = ConditionReader::new(&feature_defs, &ids)?;
        let predicates = predicate_defs.iter().map(|&def| read_predicate(def, &mut conditions));

        let mut subtargets = Self {
            features: Mistakes::gather(feature_defs.iter().map(|&def| read_feature(def, &ids)))?,
            processors: read_processors(records, &ids)?,
            predicates: Mistakes::gather(predicates)?,
            feature_ids: ids.clone(),
            predicate_ids: number(&predicate_defs),
            hw_modes: IndexVec::new(),
            mode_ids: ByRecord::default(),
        };
        subtargets.add_modes(records, &mut conditions)?;
        subtargets.note_kinds_of_modes(records)?;
        Ok(subtargets)
    }

    fn add_modes<'r>(
        &mut self,
        records: &'r Records,
        conditions: &mut ConditionReader<'_, 'r>,
    ) -> Result<()> {
        const DEFAULT: &str = "DefaultMode";
        let mode =
            |name: &str, condition| HwMode { name: name.into(), condition, kinds: Vec::new() };
        let is_testable = |predicate: &Record<'r>| self.predicate_ids.contains_key(&predicate.id());
        self.hw_modes.push(mode(DEFAULT, None));
        for def in records.defs_of("HwMode") {
            let id = match def.name() {
                DEFAULT => HwModeId::DEFAULT,
                name => self.hw_modes.push(mode(name, conditions.of_mode(def, is_testable)?)),
            };
            limits::HW_MODES.check(self.hw_modes.len(), def)?;
            self.mode_ids.insert(def.id(), id);
        }
        Ok(())
    }

    fn note_kinds_of_modes(&mut self, records: &Records) -> Result<()> {
        for kind in ModeKind::ALL {
            for select in kind.classes().iter().flat_map(|class| records.defs_of(class)) {
                for mode in self.listed_modes(select)? {
                    if !self.hw_modes[mode].selects(kind) {
                        self.hw_modes[mode].kinds.push(kind);
                    }
                }
            }
        }
        Ok(())
    }
}

fn read_processors(
    records: &Records,
    ids: &ByRecord<FeatureId>,
) -> Result<Vec<Processor>, Mistakes> {
    let (defs, aliases) = (records.defs_of("Processor"), records.defs_of("ProcessorAlias"));
    limits::PROCESSORS.check_defs(&defs)?;
    check_names_differ(&[&defs[..], &aliases].concat(), "processor")?;
    let mut processors: Vec<_> =
        Mistakes::gather(defs.iter().map(|&def| read_processor(def, ids)))?;
    processors.sort_by(|a, b| a.name.cmp(&b.name));
    Mistakes::gather::<_, ()>(aliases.into_iter().map(|def| add_alias(&mut processors, def)))?;
    processors.iter_mut().for_each(|processor| processor.aliases.sort_unstable());
    Ok(processors)
}

fn add_alias(processors: &mut [Processor], alias: Record<'_>) -> Result<()> {
    let meant: &str = alias.get("Alias")?;
    let position = processors.binary_search_by(|processor| processor.name.as_str().cmp(meant));
    let position = position.map_err(|_| {
        let names = processors.iter().map(|processor| &*processor.name);
        alias.error(format!("no processor is named `{meant}`")).suggest(meant, names)
    })?;
    processors[position].aliases.push(alias.get("Name")?);
    Ok(())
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
        key: def.get("Name")?,
        description: def.or_default("Desc")?,
        implies: sorted(def.resolve_all("Implies", ids, A_FEATURE)?),
    })
}

fn read_processor(def: Record<'_>, ids: &ByRecord<FeatureId>) -> Result<Processor> {
    Ok(Processor {
        name: def.get("Name")?,
        span: def.span(),
        aliases: Vec::new(),
        features: sorted(def.resolve_all("Features", ids, A_FEATURE)?),
        tune_features: sorted(def.resolve_all("TuneFeatures", ids, A_FEATURE)?),
    })
}

/// An empty `CondString` is LLVM's way to say "always". Our own users have no C++ to put there.
fn is_for_assembler(predicate: Record<'_>, prelude: Prelude) -> bool {
    matches!(predicate.get("AssemblerMatcherPredicate"), Ok(true))
        && (prelude == Prelude::Tdgen || !matches!(predicate.get("CondString"), Ok("")))
}

fn read_predicate<'r>(
    def: Record<'r>,
    conditions: &mut ConditionReader<'_, 'r>,
) -> Result<Predicate> {
    Ok(Predicate {
        name: def.name().to_owned(),
        description: def.or_default("PredicateName")?,
        condition: conditions.of_predicate(def)?,
    })
}
