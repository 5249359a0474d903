//! Hardware modes, and what they select.

use tdgen_records::{Diagnostic, Record};

use super::{Condition, Subtargets};
use crate::fields::{Fields, Result};
use crate::{FeatureId, HwModeId};

/// A `HwMode` def.
#[derive(Clone, Debug)]
pub struct HwMode {
    /// The def's name.
    pub name: String,
    /// When it is in force. `None` for the default mode, which applies when no other does, and
    /// for a mode that only a compiler can select.
    pub condition: Option<Condition>,
    /// What it selects.
    pub kinds: Vec<ModeKind>,
}

/// What a mode can select. A subtarget is in one mode for each, and the two need not be the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeKind {
    /// Classes, registers, their sizes and the ranges of their parts.
    Registers,
    /// Encodings.
    Encodings,
}

impl HwMode {
    /// Whether some def of this kind lists it.
    pub fn selects(&self, kind: ModeKind) -> bool {
        self.kinds.contains(&kind)
    }
}

impl ModeKind {
    pub(super) const ALL: [Self; 2] = [Self::Registers, Self::Encodings];

    /// The classes whose defs make a choice of this kind.
    pub(super) fn classes(self) -> &'static [&'static str] {
        match self {
            Self::Registers => {
                &["RegClassByHwMode", "RegInfoByHwMode", "RegisterByHwMode", "SubRegRangeByHwMode"]
            }
            Self::Encodings => &["EncodingByHwMode"],
        }
    }
}

/// A choice for each of some hardware modes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ByMode<T>(Vec<(HwModeId, T)>);

impl<T> ByMode<T> {
    /// The same choice in every mode.
    pub fn always(choice: T) -> Self {
        Self(vec![(HwModeId::DEFAULT, choice)])
    }

    /// The choice that is listed for `mode`. Classes and registers have no other.
    pub fn listed(&self, mode: HwModeId) -> Option<&T> {
        self.iter().find_map(|(listed, choice)| (listed == mode).then_some(choice))
    }

    /// The choice that is listed for `mode`, or else the default mode's.
    pub fn get(&self, mode: HwModeId) -> Option<&T> {
        self.listed(mode).or_else(|| self.listed(HwModeId::DEFAULT))
    }

    /// The modes that are listed, in order, with their choices.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (HwModeId, &T)> + Clone {
        self.0.iter().map(|(mode, choice)| (*mode, choice))
    }

    /// The choices, in the order of their modes.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.0.iter().map(|(_, choice)| choice)
    }

    /// Another choice for each of the same modes.
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> ByMode<U> {
        ByMode(self.iter().map(|(mode, choice)| (mode, change(choice))).collect())
    }

    /// Adds a choice for the default mode, unless there is one.
    pub(crate) fn with_default(mut self, choice: impl FnOnce() -> Result<T>) -> Result<Self> {
        if self.listed(HwModeId::DEFAULT).is_none() {
            self.0.insert(0, (HwModeId::DEFAULT, choice()?));
        }
        Ok(self)
    }
}

impl<T> Default for ByMode<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Of two choices for one mode, the first is kept.
impl<T> FromIterator<(HwModeId, T)> for ByMode<T> {
    fn from_iter<I: IntoIterator<Item = (HwModeId, T)>>(choices: I) -> Self {
        let mut choices = Vec::from_iter(choices);
        choices.sort_by_key(|&(mode, _)| mode);
        choices.dedup_by_key(|&mut (mode, _)| mode);
        Self(choices)
    }
}

impl Subtargets {
    /// The modes of this kind that a subtarget can be in, the default first.
    pub fn modes(&self, kind: ModeKind) -> impl Iterator<Item = HwModeId> + Clone {
        let others = self.conditional_modes(kind).map(|(id, _)| id);
        [HwModeId::DEFAULT].into_iter().chain(others)
    }

    /// The mode of this kind that is in force on a subtarget with the features that `has` accepts.
    pub fn mode_on(&self, kind: ModeKind, has: &impl Fn(FeatureId) -> bool) -> HwModeId {
        self.modes_that_hold(kind, has).next().unwrap_or(HwModeId::DEFAULT)
    }

    fn conditional_modes(
        &self,
        kind: ModeKind,
    ) -> impl Iterator<Item = (HwModeId, &Condition)> + Clone {
        let modes = self.hw_modes.iter_enumerated().filter(move |(_, mode)| mode.selects(kind));
        modes.filter_map(|(id, mode)| Some((id, mode.condition.as_ref()?)))
    }

    fn modes_that_hold(
        &self,
        kind: ModeKind,
        has: &impl Fn(FeatureId) -> bool,
    ) -> impl Iterator<Item = HwModeId> {
        self.conditional_modes(kind).filter(|(_, condition)| condition.holds(has)).map(|(id, _)| id)
    }

    /// A mistake for each kind of mode of which some processor is in two at once.
    pub(crate) fn rival_modes(&self) -> impl Iterator<Item = Diagnostic> {
        let contested = |&kind: &ModeKind| self.conditional_modes(kind).count() > 1;
        ModeKind::ALL.into_iter().filter(contested).filter_map(|kind| {
            self.processors.iter().find_map(|processor| {
                let features = self.with_implied(&processor.features);
                let has = |feature| features.binary_search(&feature).is_ok();
                let mut modes = self.modes_that_hold(kind, &has).map(|id| &self.hw_modes[id].name);
                let (name, first, second) = (&processor.name, modes.next()?, modes.next()?);
                let message = format!("`{name}` is in both modes `{first}` and `{second}`");
                let error = Diagnostic::error(processor.span, message);
                Some(error.help("give the modes conditions that exclude each other"))
            })
        })
    }

    /// The choices of a `HwModeSelect` def, each as `read` makes it from the def that is listed.
    pub(crate) fn by_mode<'r, T>(
        &self,
        select: Record<'r>,
        mut read: impl FnMut(Record<'r>) -> Result<T>,
    ) -> Result<ByMode<T>> {
        let (modes, objects) = (self.listed_modes(select)?, select.defs("Objects")?);
        if modes.len() != objects.len() {
            return Err(select.error("`Modes` and `Objects` differ in length"));
        }
        modes.into_iter().zip(objects).map(|(mode, object)| Ok((mode, read(object)?))).collect()
    }

    /// The same for the def in `field`. If that is unset, no mode has a choice.
    pub(crate) fn by_mode_in<'r, T>(
        &self,
        def: Record<'r>,
        field: &str,
        read: impl FnMut(Record<'r>) -> Result<T>,
    ) -> Result<ByMode<T>> {
        def.optional(field)?.map_or(Ok(ByMode::default()), |select| self.by_mode(select, read))
    }

    pub(super) fn listed_modes(&self, select: Record<'_>) -> Result<Vec<HwModeId>> {
        select.resolve_all("Modes", &self.mode_ids, "a hardware mode")
    }
}
