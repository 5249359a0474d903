//! Counting the outcomes of a check.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::Result;

use crate::process;

/// How many differences are shown in full.
const SHOWN: usize = 30;

/// The outcome of one comparison.
pub(crate) enum Verdict {
    /// Both gave the same answer. The words say what kind, to follow a count.
    Agrees(&'static str),
    /// It could not be compared, or differs on purpose. The words say why, to follow a count.
    Excused(&'static str),
    /// What differs, and on which input.
    Differs(String),
}

#[derive(Default)]
pub(crate) struct Tally {
    agreed: BTreeMap<&'static str, usize>,
    excused: BTreeMap<&'static str, usize>,
    differences: Vec<String>,
}

impl Tally {
    /// The verdicts of `judge` on each input, using every core.
    pub(crate) fn of_each<T: Sync>(
        inputs: &[T],
        judge: impl Fn(&T) -> Result<Vec<Verdict>> + Sync,
    ) -> Result<Self> {
        Ok(process::in_parallel(inputs, judge)?.into_iter().flatten().collect())
    }

    /// A check that has compared nothing does not pass.
    pub(crate) fn passes(&self) -> bool {
        self.differences.is_empty() && !self.agreed.is_empty()
    }
}

impl Extend<Verdict> for Tally {
    fn extend<I: IntoIterator<Item = Verdict>>(&mut self, verdicts: I) {
        for verdict in verdicts {
            match verdict {
                Verdict::Agrees(kind) => *self.agreed.entry(kind).or_default() += 1,
                Verdict::Excused(reason) => *self.excused.entry(reason).or_default() += 1,
                Verdict::Differs(difference) => self.differences.push(difference),
            }
        }
    }
}

impl FromIterator<Verdict> for Tally {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let mut tally = Tally::default();
        tally.extend(verdicts);
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for difference in self.differences.iter().take(SHOWN) {
            writeln!(f, "  DIFFERS {}", difference.replace('\n', "\n    "))?;
        }
        for (words, count) in self.agreed.iter().chain(&self.excused) {
            writeln!(f, "  {count} {words}")?;
        }
        write!(f, "  {} differences", self.differences.len())
    }
}
