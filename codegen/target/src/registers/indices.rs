//! Sub-register indices: the declared ones, and those made up for positions that have no name.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use super::SubRegIndex;
use crate::SubRegIndexId;
use crate::fields::{Fields, Result};
use crate::ids::{ByRecord, number};

pub(super) struct Indices {
    pub(super) all: IndexVec<SubRegIndexId, SubRegIndex>,
    ids: ByRecord<SubRegIndexId>,
    /// The index for a part of a part, by the outer and the inner index.
    compositions: FxHashMap<(SubRegIndexId, SubRegIndexId), SubRegIndexId>,
    /// The indices that an index is known to be made of, side by side; empty if none are known.
    pieces: IndexVec<SubRegIndexId, Vec<SubRegIndexId>>,
    /// The index for each run of indivisible pieces.
    concatenations: FxHashMap<Vec<SubRegIndexId>, SubRegIndexId>,
}

impl Indices {
    pub(super) fn read(records: &Records) -> Result<Self> {
        let defs = records.defs_of("SubRegIndex");
        let mut indices = Self {
            all: IndexVec::new(),
            ids: number(&defs),
            compositions: FxHashMap::default(),
            pieces: IndexVec::new(),
            concatenations: FxHashMap::default(),
        };
        for def in defs {
            let known = |field| Ok(u32::try_from(def.or_default::<i64>(field)?).ok());
            let index = SubRegIndex {
                name: def.name().to_owned(),
                size: known("Size")?,
                offset: known("Offset")?,
            };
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

    /// The index of part `inner` of part `outer`, made up if need be.
    pub(super) fn compose(&mut self, outer: SubRegIndexId, inner: SubRegIndexId) -> SubRegIndexId {
        self.composition(outer, inner).unwrap_or_else(|| {
            let (first, then) = (&self.all[outer], &self.all[inner]);
            let index = SubRegIndex {
                name: format!("{}_then_{}", first.name, then.name),
                size: then.size,
                offset: first.offset.zip(then.offset).and_then(|(a, b)| a.checked_add(b)),
            };
            let id = self.add(index, Vec::new());
            self.compositions.insert((outer, inner), id);
            id
        })
    }

    /// Notes that some register shows `whole` to be made of `pieces`.
    pub(super) fn note_pieces(&mut self, whole: SubRegIndexId, pieces: Vec<SubRegIndexId>) {
        if self.pieces[whole].is_empty() {
            self.pieces[whole] = pieces;
        }
    }

    /// Breaks all that was noted down to indivisible pieces, ready for [`Self::concatenate`].
    pub(super) fn settle_pieces(&mut self) {
        for id in self.all.indices() {
            let mut indivisible = Vec::new();
            self.break_down(id, &mut Vec::new(), &mut indivisible);
            if !self.pieces[id].is_empty() {
                self.concatenations.entry(indivisible.clone()).or_insert(id);
                self.pieces[id] = indivisible;
            }
        }
    }

    fn break_down(
        &self,
        id: SubRegIndexId,
        enclosing: &mut Vec<SubRegIndexId>,
        indivisible: &mut Vec<SubRegIndexId>,
    ) {
        // Registers can disagree about which of two indices is inside the other.
        if self.pieces[id].is_empty() || enclosing.contains(&id) {
            return indivisible.push(id);
        }
        enclosing.push(id);
        for &piece in &self.pieces[id] {
            self.break_down(piece, enclosing, indivisible);
        }
        enclosing.pop();
    }

    /// The index that covers just these parts, made up if need be.
    pub(super) fn concatenate(&mut self, parts: &[SubRegIndexId]) -> SubRegIndexId {
        let mut pieces = Vec::with_capacity(2 * parts.len());
        for &part in parts {
            match &self.pieces[part][..] {
                [] => pieces.push(part),
                smaller => pieces.extend(smaller),
            }
        }
        if let Some(&id) = self.concatenations.get(&pieces) {
            return id;
        }
        let index = side_by_side(&Vec::from_iter(pieces.iter().map(|&id| &self.all[id])));
        let id = self.add(index, pieces.clone());
        self.concatenations.insert(pieces, id);
        id
    }
}

fn side_by_side(pieces: &[&SubRegIndex]) -> SubRegIndex {
    let end = |piece: &SubRegIndex| piece.offset?.checked_add(piece.size?);
    let is_one_run = pieces.windows(2).all(|pair| end(pair[0]) == pair[1].offset);
    SubRegIndex {
        name: Vec::from_iter(pieces.iter().map(|piece| &*piece.name)).join("_"),
        size: pieces.iter().try_fold(0, |sum: u32, piece| sum.checked_add(piece.size?)),
        offset: pieces[0].offset.filter(|_| is_one_run),
    }
}
