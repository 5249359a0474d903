//! Opcode numbers.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;
use tdgen_records::{Record, Records};

use crate::Opcode;
use crate::fields::{Fields, Result};
use crate::ids::ByRecord;
use tdgen_llvm::TARGET_INDEPENDENT_OPCODES;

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    TargetIndependent { position: usize },
    Pseudo,
    Real,
}

/// Which instructions there are, and their opcodes.
pub(crate) struct Order<'r> {
    pub(super) sources: IndexVec<Opcode, Source<'r>>,
    pub(crate) opcodes: ByRecord<Opcode>,
}

impl<'r> Order<'r> {
    pub(crate) fn read(records: &'r Records) -> Result<Self> {
        let sources = in_opcode_order(records)?;
        let opcodes = sources
            .iter_enumerated()
            .flat_map(|(opcode, source)| [(source.named.id(), opcode), (source.def.id(), opcode)])
            .collect();
        Ok(Self { sources, opcodes })
    }
}

fn in_opcode_order(records: &Records) -> Result<IndexVec<Opcode, Source<'_>>> {
    const SPECIALISED: &str = "TargetSpecializedStandardPseudoInstruction";
    let mut replacements = ByRecord::default();
    for def in records.defs_of(SPECIALISED) {
        replacements.insert(def.get::<Record<'_>>("Instruction")?.id(), def);
    }
    let positions: FxHashMap<&str, usize> =
        TARGET_INDEPENDENT_OPCODES.split_whitespace().zip(0..).collect();

    let mut grouped = Vec::new();
    for def in records.defs_of("Instruction").into_iter().filter(|def| !def.is_a(SPECIALISED)) {
        let group = if def.text("Namespace")? == "TargetOpcode" {
            let position = positions.get(def.name()).copied().unwrap_or(usize::MAX);
            Group::TargetIndependent { position }
        } else if def.flag("isPseudo")? {
            Group::Pseudo
        } else {
            Group::Real
        };
        grouped.push((group, def.name(), def));
    }
    grouped.sort_by_key(|&(group, name, _)| (group, name));

    let sources = grouped.into_iter().map(|(group, _, named)| Source {
        named,
        def: replacements.get(&named.id()).copied().unwrap_or(named),
        is_target_independent: matches!(group, Group::TargetIndependent { .. }),
    });
    Ok(sources.collect())
}
