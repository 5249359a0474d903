//! Opcode numbers.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use crate::Opcode;
use crate::exceptions::TARGET_INDEPENDENT_OPCODES;
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;

/// The defs behind one opcode.
#[derive(Clone, Copy)]
pub(super) struct Source<'r> {
    /// The def that names it.
    pub(super) named: Record<'r>,
    /// The def that has its fields: the same, unless the target has its own version of a
    /// target-independent instruction.
    pub(super) def: Record<'r>,
    pub(super) is_target_independent: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    TargetIndependent { position: usize },
    Pseudo,
    Real,
}

pub(super) fn in_opcode_order(records: &Records) -> Result<IndexVec<Opcode, Source<'_>>> {
    const SPECIALISED: &str = "TargetSpecializedStandardPseudoInstruction";
    let mut replacements = ByRecord::default();
    for def in records.defs_of(SPECIALISED) {
        replacements.insert(def.get::<Record<'_>>("Instruction")?.id(), def);
    }
    let positions: FxHashMap<&str, usize> =
        (TARGET_INDEPENDENT_OPCODES.split_whitespace().zip(0..)).collect();

    let mut grouped = Vec::new();
    for def in records.defs() {
        if !def.is_a("Instruction") || def.is_a(SPECIALISED) {
            continue;
        }
        let group = if def.text("Namespace")? == "TargetOpcode" {
            let position = positions.get(def.name()).copied().unwrap_or(usize::MAX);
            Group::TargetIndependent { position }
        } else if def.flag("isPseudo")? {
            Group::Pseudo
        } else {
            Group::Real
        };
        grouped.push((group, def));
    }
    // The sort is stable, and the defs came by name.
    grouped.sort_by(|(a, _), (b, _)| a.cmp(b));

    let sources = grouped.into_iter().map(|(group, named)| Source {
        named,
        def: replacements.get(&named.id()).copied().unwrap_or(named),
        is_target_independent: matches!(group, Group::TargetIndependent { .. }),
    });
    Ok(sources.collect())
}
