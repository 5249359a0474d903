//! Runs of an instruction's bits, as the runtime reads them.

use std::ops::Range;

use tdgen_runtime::tables::{Segment, SwitchRow};
use tdgen_target::{FieldBits, Node};

/// The segment with no bits.
pub(super) const EMPTY: Segment = Segment::new(0, 0, 0);

/// The pieces of a field.
pub(super) fn of_field(bits: &FieldBits) -> impl Iterator<Item = Segment> {
    let continues = |&(at, from): &(usize, u32), next: &(usize, u32)| {
        *next == (at + 1, from + 1) && !next.0.is_multiple_of(64)
    };
    bits.places.chunk_by(continues).map(|run| {
        let (at, from) = run[0];
        segment(at..at + run.len(), from)
    })
}

/// A switch on the number that `runs` make, whose choices start at `choices`.
pub(in crate::pack) fn switch(runs: &[Range<usize>], choices: u32) -> SwitchRow {
    let (mut segments, mut from) = ([Segment::new(0, 0, 0); Node::MAX_RUNS], 0);
    for (place, run) in segments.iter_mut().zip(runs) {
        let Segment { word, rotation, mask } = segment(run.clone(), from);
        *place = Segment::new(word, rotation, mask as u16);
        from += run.len() as u32;
    }
    SwitchRow { runs: segments, choices }
}

/// The segment in which `bits` of an instruction hold those of a value, from bit `from` up.
fn segment(bits: Range<usize>, from: u32) -> Segment {
    let rotation = (bits.start + 64 - from as usize) % 64;
    Segment::new((bits.start / 64) as u8, rotation as u8, u64::MAX >> (64 - bits.len()) << from)
}
