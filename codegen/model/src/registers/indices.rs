//! Sub-register indices: the declared ones, and those made up for positions that have no name.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use super::{SubRegIndex, SubRegRange};
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, number};
use crate::limits::{self, Budget};
use crate::{ByMode, HwModeId, SubRegIndexId, Subtargets};

pub(super) struct Indices {
    pub(super) all: IndexVec<SubRegIndexId, SubRegIndex>,
    ids: ByRecord<SubRegIndexId>,
    /// The index for a part of a part, by the outer and the inner index.
    compositions: FxHashMap<(SubRegIndexId, SubRegIndexId), SubRegIndexId>,
    /// The indices that an index is known to be made of, side by side; empty if none are known.
    pieces: IndexVec<SubRegIndexId, Vec<SubRegIndexId>>,
    /// The index for each run of indivisible pieces.
    concatenations: FxHashMap<Vec<SubRegIndexId>, SubRegIndexId>,
    modes: Vec<HwModeId>,
    name_bytes: Budget,
}

impl Indices {
    pub(super) fn read(records: &Records, subtargets: &Subtargets) -> Result<Self> {
        let defs = records.defs_of("SubRegIndex");
        limits::SUB_REG_INDICES.check_defs(&defs)?;
        let mut indices = Self {
            all: IndexVec::new(),
            ids: number(&defs),
            compositions: FxHashMap::default(),
            pieces: IndexVec::new(),
            concatenations: FxHashMap::default(),
            modes: subtargets.hw_modes.indices().collect(),
            name_bytes: limits::INDEX_NAME_BYTES.budget(),
        };
        for def in defs {
            let listed = subtargets.by_mode_in(def, "SubRegRanges", read_range)?;
            let listed = listed.with_default(|| read_range(def))?;
            let ranges = indices.in_each_mode(|mode| listed.get(mode).copied().unwrap_or_default());
            let index = SubRegIndex { name: def.name().to_owned(), ranges };
            let id = indices.add(index, indices.listed(def, "CoveringSubRegIndices")?);
            match indices.listed(def, "ComposedOf")?[..] {
                [] => {}
                [outer, inner] => _ = indices.compositions.insert((outer, inner), id),
                _ => return Err(def.error("`ComposedOf` takes exactly two indices")),
            }
        }
        Ok(indices)
    }

    pub(super) fn listed(&self, def: Record<'_>, field: &str) -> Result<Vec<SubRegIndexId>> {
        def.resolve_all(field, &self.ids, "a `SubRegIndex`")
    }

    fn add(&mut self, index: SubRegIndex, pieces: Vec<SubRegIndexId>) -> SubRegIndexId {
        self.pieces.push(pieces);
        self.all.push(index)
    }

    pub(super) fn composition(
        &self,
        outer: SubRegIndexId,
        inner: SubRegIndexId,
    ) -> Option<SubRegIndexId> {
        self.compositions.get(&(outer, inner)).copied()
    }

    fn in_each_mode(&self, range: impl Fn(HwModeId) -> SubRegRange) -> ByMode<SubRegRange> {
        let default = range(HwModeId::DEFAULT);
        let ranges = self.modes.iter().map(|&mode| (mode, range(mode)));
        ranges.filter(|&(mode, range)| mode == HwModeId::DEFAULT || range != default).collect()
    }

    fn make_up(
        &mut self,
        index: SubRegIndex,
        pieces: Vec<SubRegIndexId>,
        origin: Record<'_>,
    ) -> Result<SubRegIndexId> {
        limits::SUB_REG_INDICES.check(self.all.len() + 1, origin)?;
        self.name_bytes.spend(index.name.len(), origin)?;
        Ok(self.add(index, pieces))
    }

    /// Whether part `inner` of part `outer` is known not to lie where `inner` says.
    pub(super) fn displaces(&self, outer: SubRegIndexId, inner: SubRegIndexId) -> bool {
        self.modes.iter().any(|&mode| {
            let offset = |index: SubRegIndexId| self.all[index].range_in(mode).offset;
            offset(outer) > Some(0) && offset(inner).is_some()
        })
    }

    /// The index of part `inner` of part `outer`, made up if need be.
    pub(super) fn compose(
        &mut self,
        outer: SubRegIndexId,
        inner: SubRegIndexId,
        origin: Record<'_>,
    ) -> Result<SubRegIndexId> {
        if let Some(id) = self.composition(outer, inner) {
            return Ok(id);
        }
        let (first, then) = (&self.all[outer], &self.all[inner]);
        let ranges = self.in_each_mode(|mode| {
            let (first, then) = (first.range_in(mode), then.range_in(mode));
            let offset = first.offset.zip(then.offset).and_then(|(a, b)| a.checked_add(b));
            SubRegRange { size: then.size, offset }
        });
        let name = format!("{}_then_{}", first.name, then.name);
        let id = self.make_up(SubRegIndex { name, ranges }, Vec::new(), origin)?;
        self.compositions.insert((outer, inner), id);
        Ok(id)
    }

    /// Notes that some register shows `whole` to be made of `pieces`.
    pub(super) fn note_pieces(&mut self, whole: SubRegIndexId, pieces: Vec<SubRegIndexId>) {
        if self.pieces[whole].is_empty() {
            self.pieces[whole] = pieces;
        }
    }

    /// Breaks all that was noted down to indivisible pieces, ready for [`Self::concatenate`].
    pub(super) fn settle_pieces(&mut self, records: &Records) -> Result<()> {
        for (id, def) in self.all.indices().zip(records.defs_of("SubRegIndex")) {
            let mut indivisible = Vec::new();
            self.break_down(id, &mut Vec::new(), &mut indivisible, def)?;
            if !self.pieces[id].is_empty() {
                self.concatenations.entry(indivisible.clone()).or_insert(id);
                self.pieces[id] = indivisible;
            }
        }
        Ok(())
    }

    fn break_down(
        &self,
        id: SubRegIndexId,
        enclosing: &mut Vec<SubRegIndexId>,
        indivisible: &mut Vec<SubRegIndexId>,
        def: Record<'_>,
    ) -> Result<()> {
        limits::INDEX_PIECES.check(enclosing.len().max(indivisible.len() + 1), def)?;
        // Registers can disagree about which of two indices is inside the other.
        if self.pieces[id].is_empty() || enclosing.contains(&id) {
            indivisible.push(id);
            return Ok(());
        }
        enclosing.push(id);
        for &piece in &self.pieces[id] {
            self.break_down(piece, enclosing, indivisible, def)?;
        }
        enclosing.pop();
        Ok(())
    }

    /// The index that covers just these parts, made up if need be.
    pub(super) fn concatenate(
        &mut self,
        parts: &[SubRegIndexId],
        origin: Record<'_>,
    ) -> Result<SubRegIndexId> {
        let mut pieces = Vec::with_capacity(2 * parts.len());
        for &part in parts {
            match &self.pieces[part][..] {
                [] => pieces.push(part),
                smaller => pieces.extend(smaller),
            }
        }
        if let Some(&id) = self.concatenations.get(&pieces) {
            return Ok(id);
        }
        limits::INDEX_PIECES.check(pieces.len(), origin)?;
        let each = || pieces.iter().map(|&id| &self.all[id]);
        let index = SubRegIndex {
            name: Vec::from_iter(each().map(|piece| &*piece.name)).join("_"),
            ranges: self.in_each_mode(|mode| {
                side_by_side(&Vec::from_iter(each().map(|piece| piece.range_in(mode))))
            }),
        };
        let id = self.make_up(index, pieces.clone(), origin)?;
        self.concatenations.insert(pieces, id);
        Ok(id)
    }
}

fn read_range(def: Record<'_>) -> Result<SubRegRange> {
    let known = |field| Ok(u32::try_from(def.or_default::<i64>(field)?).ok());
    Ok(SubRegRange { size: known("Size")?, offset: known("Offset")? })
}

fn side_by_side(pieces: &[SubRegRange]) -> SubRegRange {
    let end = |piece: SubRegRange| piece.offset?.checked_add(piece.size?);
    let is_one_run = pieces.windows(2).all(|pair| end(pair[0]) == pair[1].offset);
    SubRegRange {
        size: pieces.iter().try_fold(0, |sum: u32, piece| sum.checked_add(piece.size?)),
        offset: pieces[0].offset.filter(|_| is_one_run),
    }
}
