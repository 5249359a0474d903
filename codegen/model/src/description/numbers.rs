//! The numbers that an operand may be.

use std::sync::Arc;

use tdgen_records::Record;

use crate::fields::{Fields, Result};
use crate::ids::sorted;

/// A set of numbers, and the one to take when none is given.
#[derive(Clone, Debug)]
pub struct Numbers {
    /// The least.
    pub min: i64,
    /// The greatest.
    pub max: i64,
    /// The only ones between those, sorted, if it is `OneOf` a list.
    pub choices: Option<Arc<[i64]>>,
    /// Its value when none is given.
    pub default: Option<i64>,
}

impl Numbers {
    /// What `def` declares with the classes of `tdgen/Encoding.td`.
    pub(super) fn read(def: Record<'_>) -> Result<Self> {
        let declared = |class, field| def.is_a(class).then(|| def.get::<i64>(field)).transpose();
        let default = declared("WithDefault", "DefaultValue")?;
        let mut choices = def.is_a("OneOf").then(|| def.get::<Vec<i64>>("Values")).transpose()?;
        // The absence of all its words is one more value of a choice.
        if let Some(choices) = &mut choices
            && def.flag("HidesDefault")?
            && !def.flag("TakesNumbers")?
        {
            choices.extend(default);
        }
        let mut min = declared("InRange", "MinValue")?.unwrap_or(i64::MIN);
        let max = declared("InRange", "MaxValue")?.unwrap_or(i64::MAX);
        if def.flag("TakesEitherSign")? {
            min = min.min(-(max / 2) - 1);
        }
        Ok(Self { min, max, choices: choices.map(|list| sorted(list).into()), default })
    }

    /// Whether `number` is one of them.
    pub fn contains(&self, number: i64) -> bool {
        (self.min..=self.max).contains(&number)
            && self.choices.as_ref().is_none_or(|choices| choices.binary_search(&number).is_ok())
    }

    /// Whether the definitions put any limit on them.
    pub fn is_limited(&self) -> bool {
        (self.min, self.max) != (i64::MIN, i64::MAX) || self.choices.is_some()
    }

    /// The choices that lie in the range, if it is `OneOf` a list.
    pub fn listed(&self) -> Option<&[i64]> {
        let choices = self.choices.as_ref()?;
        let rest = &choices[choices.partition_point(|&choice| choice < self.min)..];
        Some(&rest[..rest.partition_point(|&choice| choice <= self.max)])
    }

    /// The least and the greatest that really are among them, unless there are none.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        match self.listed() {
            Some(listed) => Some((*listed.first()?, *listed.last()?)),
            None => (self.min <= self.max).then_some((self.min, self.max)),
        }
    }

    /// Its value where nothing gives it one: the only one that it can have, or else its default.
    pub fn implied(&self) -> Option<i64> {
        self.bounds().filter(|(min, max)| min == max).map(|(only, _)| only).or(self.default)
    }

    /// Those from `min` to `max`.
    #[must_use]
    pub fn within(&self, (min, max): (i64, i64)) -> Self {
        Self { min: self.min.max(min), max: self.max.min(max), ..self.clone() }
    }
}
