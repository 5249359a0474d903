//! The rules on instructions' bits.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::SwitchRow;
use tdgen_target::Rule;

use super::segments;
use crate::emit::{
    literal::Emit,
    pool::{self, ListPool, RowPool, fit},
};

const WHAT: &str = "refused values";

/// As tokens, it is the members of an `EncodingTable` that describe rules.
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
}

impl ToTokens for RulePacker<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (lists, verdicts) = (&self.lists, self.verdicts.emit());
        let blamed = Vec::from_iter(self.refusals.iter().map(|&(operand, _)| operand)).emit();
        let reasons = pool::strings(self.refusals.iter().map(|&(_, reason)| reason));
        tokens.extend(quote! {
            rule_lists: #lists,
            verdicts: #verdicts,
            refusals: #blamed,
            reasons: #reasons,
        });
    }
}
