//! The rules on instructions' bits.

use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{EncodingTable, SwitchRow};
use tdgen_target::Rule;

use super::segments;
use crate::pack::Storage;
use crate::pack::pool::{self, ListPool, RowPool, fit};

const WHAT: &str = "refused values";

pub(super) struct RulePacker<'a> {
    packed: FxHashMap<&'a Rule, SwitchRow>,
    lists: ListPool<SwitchRow>,
    verdicts: Vec<u16>,
    refusals: RowPool<(u16, &'a str)>,
}

impl<'a> RulePacker<'a> {
    pub(super) fn new() -> Self {
        Self {
            packed: FxHashMap::default(),
            lists: ListPool::new(WHAT),
            verdicts: Vec::new(),
            refusals: RowPool::new(WHAT),
        }
    }

    pub(super) fn add(&mut self, rules: &'a [Rule]) -> Result<u16, Diagnostic> {
        let rows = rules.iter().map(|rule| self.row(rule)).collect::<Result<_, _>>()?;
        self.lists.add(rows)
    }

    fn row(&mut self, rule: &'a Rule) -> Result<SwitchRow, Diagnostic> {
        if let Some(&row) = self.packed.get(rule) {
            return Ok(row);
        }
        let row = segments::switch(&rule.runs, fit(self.verdicts.len(), WHAT)?);
        let width: usize = rule.runs.iter().map(ExactSizeIterator::len).sum();
        for bits in 0..1 << width {
            let refusal = rule.refusal(bits).map(|one| (pool::position(one.operand), &*one.reason));
            let number = refusal.map(|refusal| self.refusals.add::<usize>(refusal)).transpose()?;
            self.verdicts.push(fit(number.map_or(0, |number| number + 1), WHAT)?);
        }
        self.packed.insert(rule, row);
        Ok(row)
    }

    /// `table` with the members that describe rules.
    pub(super) fn finish(self, table: EncodingTable, storage: &Storage) -> EncodingTable {
        EncodingTable {
            rule_lists: self.lists.finish(storage),
            verdicts: storage.slice(self.verdicts),
            refusals: storage.slice(self.refusals.iter().map(|&(operand, _)| operand)),
            reasons: storage.strings(self.refusals.iter().map(|&(_, reason)| reason)),
            ..table
        }
    }
}
