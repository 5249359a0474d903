//! The table of sub-register indices: the declared ones, then those that are made up.

use std::collections::BTreeMap;

use index_vec::IndexVec;
use tdgen_records::{Record, Records};

use super::SubRegister;
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, number};
use crate::limits::{self, Budget};
use crate::{ByMode, HwModeId, SubRegIndex, SubRegIndexId, SubRegRange, Subtargets};

pub(super) struct IndexTable<'r> {
    entries: IndexVec<SubRegIndexId, Entry>,
    defs: IndexVec<SubRegIndexId, Record<'r>>,
    ids: ByRecord<SubRegIndexId>,
    modes: Vec<HwModeId>,
    name_bytes: Budget,
}

struct Entry {
    index: SubRegIndex,
    /// The indices that together cover this one, in order. It is empty if none are known.
    pieces: Vec<SubRegIndexId>,
    /// For an inner index, the index of that part of this part.
    compositions: BTreeMap<SubRegIndexId, SubRegIndexId>,
}

impl<'r> IndexTable<'r> {
    pub(super) fn read(records: &'r Records, subtargets: &Subtargets) -> Result<Self> {
        let defs = records.defs_of("SubRegIndex");
        limits::SUB_REG_INDICES.check_defs(&defs)?;
        let mut table = Self {
            entries: IndexVec::with_capacity(defs.len()),
            ids: number(&defs),
            defs: defs.iter().copied().collect(),
            modes: subtargets.hw_modes.indices().collect(),
            name_bytes: limits::INDEX_NAME_BYTES.budget(),
        };

        let mut compositions = Vec::new();
        for def in defs {
            let listed = subtargets.by_mode_in(def, "SubRegRanges", read_range)?;
            let listed = listed.with_default(|| read_range(def))?;
            let ranges = table.ranges(|mode| listed.get(mode).copied().unwrap_or_default());
            let pieces = table.listed_in(def, "CoveringSubRegIndices")?;
            let id = table.push(SubRegIndex { name: def.name().to_owned(), ranges }, pieces);
            match table.listed_in(def, "ComposedOf")?[..] {
                [] => {}
                [outer, inner] => compositions.push((outer, inner, id)),
                _ => return Err(def.error("`ComposedOf` takes exactly two indices")),
            }
        }
        for (outer, inner, composed) in compositions {
            table.entries[outer].compositions.insert(inner, composed);
        }
        Ok(table)
    }

    pub(super) fn finish(self) -> IndexVec<SubRegIndexId, SubRegIndex> {
        self.entries.into_iter().map(|entry| entry.index).collect()
    }

    /// The declared indices, with their defs.
    pub(super) fn declared(&self) -> impl Iterator<Item = (SubRegIndexId, Record<'r>)> {
        self.defs.iter_enumerated().map(|(id, &def)| (id, def))
    }

    /// The indices that a field of `def` lists.
    pub(super) fn listed_in(&self, def: Record<'_>, field: &str) -> Result<Vec<SubRegIndexId>> {
        def.resolve_all(field, &self.ids, "a `SubRegIndex`")
    }

    pub(super) fn name(&self, id: SubRegIndexId) -> &str {
        &self.entries[id].index.name
    }

    pub(super) fn pieces(&self, id: SubRegIndexId) -> &[SubRegIndexId] {
        &self.entries[id].pieces
    }

    pub(super) fn set_pieces(&mut self, id: SubRegIndexId, pieces: Vec<SubRegIndexId>) {
        self.entries[id].pieces = pieces;
    }

    /// Whether, in some mode, `inner` alone would state a wrong offset for that part of part `outer`.
    pub(super) fn misplaces(&self, outer: SubRegIndexId, inner: SubRegIndexId) -> bool {
        let (outer, inner) = (&self.entries[outer].index, &self.entries[inner].index);
        // A mode that neither lists is like the default mode, which both list.
        outer.ranges.iter().chain(inner.ranges.iter()).any(|(mode, _)| {
            matches!(outer.range_in(mode).offset, Some(1..))
                && inner.range_in(mode).offset.is_some()
        })
    }

    /// Those of `sub_registers` whose index has a composition with `outer`, each under that
    /// composition. Both lists are sorted by inner index and each skips ahead to the other, so the
    /// shorter one bounds the steps.
    pub(super) fn existing_compositions(
        &self,
        outer: SubRegIndexId,
        mut sub_registers: &[SubRegister],
    ) -> impl Iterator<Item = SubRegister> {
        let compositions = &self.entries[outer].compositions;
        std::iter::from_fn(move || {
            loop {
                let (&(inner, register), rest) = sub_registers.split_first()?;
                let (&next, &composed) = compositions.range(inner..).next()?;
                if next == inner {
                    sub_registers = rest;
                    return Some((composed, register));
                }
                sub_registers = &rest[rest.partition_point(|&(index, _)| index < next)..];
            }
        })
    }

    /// The index of part `inner` of part `outer`, which is made up for `user` if there is none.
    pub(super) fn compose(
        &mut self,
        outer: SubRegIndexId,
        inner: SubRegIndexId,
        user: Record<'_>,
    ) -> Result<SubRegIndexId> {
        if let Some(&composed) = self.entries[outer].compositions.get(&inner) {
            return Ok(composed);
        }
        let name = self.reserve_name(&[outer, inner], "_then_", user)?;
        let ranges =
            self.ranges(|mode| composed_range(self.range(outer, mode), self.range(inner, mode)));
        let composed = self.push(SubRegIndex { name, ranges }, Vec::new());
        self.entries[outer].compositions.insert(inner, composed);
        Ok(composed)
    }

    /// Makes up an index for `user` that `pieces` cover.
    pub(super) fn add_concatenation(
        &mut self,
        pieces: &[SubRegIndexId],
        user: Record<'_>,
    ) -> Result<SubRegIndexId> {
        let name = self.reserve_name(pieces, "_", user)?;
        let ranges = self.ranges(|mode| {
            let ranges = pieces.iter().map(|&piece| self.range(piece, mode));
            concatenated_range(&Vec::from_iter(ranges))
        });
        Ok(self.push(SubRegIndex { name, ranges }, pieces.to_vec()))
    }

    /// Joins names into that of a new index, if the limits leave room for both.
    fn reserve_name(
        &mut self,
        ids: &[SubRegIndexId],
        separator: &str,
        user: Record<'_>,
    ) -> Result<String> {
        limits::SUB_REG_INDICES.check(self.entries.len() + 1, user)?;
        let names = Vec::from_iter(ids.iter().map(|&id| &*self.entries[id].index.name));
        let bytes: usize = names.iter().map(|name| name.len() + separator.len()).sum();
        self.name_bytes.spend(bytes - separator.len(), user)?;
        Ok(names.join(separator))
    }

    fn push(&mut self, index: SubRegIndex, pieces: Vec<SubRegIndexId>) -> SubRegIndexId {
        self.entries.push(Entry { index, pieces, compositions: BTreeMap::new() })
    }

    fn range(&self, id: SubRegIndexId, mode: HwModeId) -> SubRegRange {
        self.entries[id].index.range_in(mode)
    }

    /// The range in the default mode, and in each mode where it is different.
    fn ranges(&self, range_in: impl Fn(HwModeId) -> SubRegRange) -> ByMode<SubRegRange> {
        let default = range_in(HwModeId::DEFAULT);
        let all = self.modes.iter().map(|&mode| (mode, range_in(mode)));
        all.filter(|&(_, range)| range != default).chain([(HwModeId::DEFAULT, default)]).collect()
    }
}

/// Definitions write -1 for a size or an offset that is not known.
fn read_range(def: Record<'_>) -> Result<SubRegRange> {
    let bits = |field| def.or_default::<i64>(field).map(|bits| u32::try_from(bits).ok());
    Ok(SubRegRange { size: bits("Size")?, offset: bits("Offset")? })
}

fn composed_range(outer: SubRegRange, inner: SubRegRange) -> SubRegRange {
    SubRegRange { size: inner.size, offset: sum(outer.offset, inner.offset) }
}

fn concatenated_range(pieces: &[SubRegRange]) -> SubRegRange {
    let is_contiguous = pieces.windows(2).all(|pair| {
        sum(pair[0].offset, pair[0].size).is_some_and(|end| pair[1].offset == Some(end))
    });
    SubRegRange {
        size: pieces.iter().try_fold(0, |size, piece| sum(Some(size), piece.size)),
        offset: pieces.first().and_then(|first| first.offset).filter(|_| is_contiguous),
    }
}

/// A sum is unknown if a term is, or if it overflows.
fn sum(a: Option<u32>, b: Option<u32>) -> Option<u32> {
    a?.checked_add(b?)
}
