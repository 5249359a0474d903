//! Each mnemonic's rows, in the order in which the matcher walks them.

use std::iter::zip;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use tdgen_records::Diagnostic;
use tdgen_runtime::tables::GroupRow;
use tdgen_target::MatchClassId;

use crate::emit::{
    literal::{Emit, emit_rows},
    pool::{self, fit},
};

/// A row, with its members in the order in which they sort it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member<'a> {
    pub(super) guard: u16,
    pub(super) classes: &'a [MatchClassId],
    pub(super) row: usize,
}

/// As tokens, it is the members of a `MatcherTable` that describe groups.
#[derive(Default)]
pub(super) struct Groups {
    by_mnemonic: Vec<Vec<GroupRow>>,
    rows: Vec<usize>,
    shared: Vec<u8>,
}

impl Groups {
    /// Adds the rows of the next mnemonic. A class that `has_hook` may fare differently in each.
    pub(super) fn add(
        &mut self,
        mut members: Vec<Member>,
        has_hook: impl Fn(MatchClassId) -> bool,
    ) -> Result<(), Diagnostic> {
        members.sort_unstable();
        let mut groups = Vec::new();
        for group in members.chunk_by(|one, next| one.guard == next.guard) {
            let start = fit(self.rows.len(), "matcher rows")?;
            let mut previous = &[][..];
            for member in group {
                let pairs = zip(previous, member.classes);
                let shared = pairs.take_while(|&(&a, &b)| a == b && !has_hook(a)).count();
                self.rows.push(member.row);
                self.shared.push(shared as u8);
                previous = member.classes;
            }
            let end = fit(self.rows.len(), "matcher rows")?;
            groups.push(GroupRow { guard: group[0].guard, start, end });
        }
        self.by_mnemonic.push(groups);
        Ok(())
    }
}

impl ToTokens for Groups {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let groups = pool::lists(&self.by_mnemonic);
        let (rows, shared) = (self.rows.emit(), self.shared.emit());
        tokens.extend(quote!(groups: #groups, grouped_rows: #rows, shared: #shared,));
    }
}

emit_rows! {
    GroupRow { guard, start, end }
}
