//! Each mnemonic's rows, as the tries that the matcher walks.

use tdgen_records::Diagnostic;
use tdgen_runtime::tables::{BranchRow, GroupRow, MatcherTable};

use crate::pack::Storage;
use crate::pack::pool::{ListPool, offset};

/// A row, with its members in the order in which they sort it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member<'a> {
    pub(super) guard: u16,
    pub(super) elements: &'a [u16],
    pub(super) number: u32,
}

pub(super) struct Groups {
    by_mnemonic: Vec<Vec<GroupRow>>,
    rows: Vec<u32>,
    /// Tries that are alike are kept once, and most rows end like many others.
    tries: ListPool<BranchRow>,
}

impl Groups {
    pub(super) fn new() -> Self {
        let tries = ListPool::new("forms of operands");
        Self { by_mnemonic: Vec::new(), rows: Vec::new(), tries }
    }

    /// Adds the rows of the next mnemonic. An element that `has_hook` may fare differently in each.
    pub(super) fn add(
        &mut self,
        mut members: Vec<Member>,
        has_hook: &impl Fn(u16) -> bool,
    ) -> Result<(), Diagnostic> {
        members.sort_unstable();
        let mut groups = Vec::new();
        for group in members.chunk_by(|one, next| one.guard == next.guard) {
            let (start, trie) = (offset(self.rows.len()), self.trie(group, 0, has_hook)?);
            self.rows.extend(group.iter().map(|member| member.number));
            groups.push(GroupRow { guard: group[0].guard, start, trie });
        }
        self.by_mnemonic.push(groups);
        Ok(())
    }

    /// The trie of what `members` have after the `depth` elements that they share.
    fn trie(
        &mut self,
        members: &[Member],
        depth: usize,
        has_hook: &impl Fn(u16) -> bool,
    ) -> Result<u32, Diagnostic> {
        let next = |member: &Member| member.elements.get(depth).copied();
        let is_shared = |one: &Member, other: &Member| {
            next(one).is_some_and(|element| Some(element) == next(other) && !has_hook(element))
        };
        let mut branches = Vec::new();
        for members in members.chunk_by(is_shared) {
            let element = next(&members[0]);
            let rest = element.map_or(Ok(0), |_| self.trie(members, depth + 1, has_hook))?;
            branches.push(BranchRow { element, rows: offset(members.len()), rest });
        }
        self.tries.add(branches)
    }

    /// A table with the members that describe groups.
    pub(super) fn finish(self, storage: &Storage) -> MatcherTable {
        MatcherTable {
            groups: storage.lists(self.by_mnemonic),
            grouped_rows: storage.slice(self.rows),
            tries: self.tries.finish(storage),
            ..MatcherTable::default()
        }
    }
}
