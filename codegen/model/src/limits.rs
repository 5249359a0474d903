//! How large a target may be. `docs/limits.md` states each limit.
//!
//! Dags share their parts and tables share their classes, so a short file can ask for more than any
//! machine has. Whatever can grow faster than the records is counted here.

use tdgen_records::{Diagnostic, Record};

use crate::fields::Result;

/// The generated tables hold most ids in 16 bits.
const IDS: usize = u16::MAX as usize;

pub(crate) const FEATURES: Limit = Limit::new(IDS, "features");
pub(crate) const PROCESSORS: Limit = Limit::new(IDS, "processors");
pub(crate) const PREDICATES: Limit = Limit::new(IDS, "assembler predicates");
pub(crate) const HW_MODES: Limit = Limit::new(64, "hardware modes");
pub(crate) const CONDITION_ARGUMENTS: Limit = Limit::new(IDS, "arguments in one condition");
pub(crate) const CONDITION_TERMS: Limit =
    Limit::new(1_000_000, "terms in its conditions, counting a shared part each time");

pub(crate) const REGISTERS: Limit = Limit::new(IDS, "registers");
pub(crate) const REGISTER_CLASSES: Limit = Limit::new(IDS, "register classes");
pub(crate) const REGISTERS_BY_MODE: Limit = Limit::new(IDS, "registers by hardware mode");
pub(crate) const NAME_STYLES: Limit = Limit::new(IDS, "styles of register name");
pub(crate) const SET_MEMBERS: Limit =
    Limit::new(16_000_000, "members passing through its set expressions");
pub(crate) const REGISTER_UNITS: Limit = Limit::new(IDS, "register units");
pub(crate) const INHERITED: Limit =
    Limit::new(16_000_000, "units and predicates that registers take from their parts");
pub(crate) const SUB_REG_INDICES: Limit = Limit::new(IDS, "sub-register indices");
pub(crate) const INDEX_NAME_BYTES: Limit =
    Limit::new(16_000_000, "bytes in the names of made-up sub-register indices");
pub(crate) const INDEX_PIECES: Limit = Limit::new(2_000, "pieces in one sub-register index");
pub(crate) const SUB_REGISTERS_OF_ONE: Limit = Limit::new(2_000, "sub-registers in one register");
pub(crate) const SUB_REGISTERS: Limit =
    Limit::new(8_000_000, "sub-registers, counting each in every register that holds it");

pub(crate) const SCHED_CLASSES: Limit = Limit::new(IDS, "scheduling classes");
pub(crate) const OPERANDS_OF_ONE: Limit = Limit::new(1_024, "operands in one instruction");
pub(crate) const OPERANDS: Limit = Limit::new(2_000_000, "operands in its distinct operand lists");

pub(crate) const ELEMENTS_OF_ONE: Limit =
    Limit::new(tdgen_runtime::tables::MAX_MATCH_OPERANDS, "operands and tokens in one syntax");
pub(crate) const ROWS_OF_ONE: Limit = Limit::new(4_096, "rows for one mnemonic");
pub(crate) const MATCH_CLASS_STEPS: Limit =
    Limit::new(100_000_000, "steps in comparing the register classes of its operands");
pub(crate) const DECODER_TREES: Limit =
    Limit::new(tdgen_runtime::tables::MAX_DECODER_TREES, "pairs of a size and a decoder namespace");
pub(crate) const COLLISION_TESTS: Limit =
    Limit::new(100_000_000, "steps in the search for encodings that collide");

pub(crate) const MODIFIERS: Limit = Limit::new(1_024, "operand modifiers");
pub(crate) const DIRECTIVES: Limit = Limit::new(1_024, "directives");
pub(crate) const REWRITES_OF_ONE: Limit =
    Limit::new(255, "short forms and chains for one instruction");
pub(crate) const RELOCATION_SITES: Limit =
    Limit::new(1_000_000, "operands that its relocations name");

pub(crate) const MAPPING_COLUMNS: Limit = Limit::new(IDS, "columns in its mappings");
pub(crate) const MAPPING_READS: Limit =
    Limit::new(32_000_000, "fields for its mappings to compare");
pub(crate) const MAPPING_CELLS: Limit = Limit::new(4_000_000, "cells in its mappings");

pub(crate) const TABLE_PARTS: Limit =
    Limit::new(20_000, "searchable tables, enums, columns and key fields");
pub(crate) const KEY_FIELDS: Limit = Limit::new(64, "fields in one key");
pub(crate) const ENUM_MEMBERS: Limit = Limit::new(250_000, "members in its enums");
pub(crate) const TABLE_CELLS: Limit = Limit::new(4_000_000, "cells in its searchable tables");

const REFUSAL: &str = "a target may have at most";

/// Whether a mistake is that of passing a limit, which every later def would then repeat.
pub(crate) fn is_refusal(mistake: &Diagnostic) -> bool {
    mistake.message().starts_with(REFUSAL)
}

/// The most that a target may have of something.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    most: usize,
    /// A plural noun.
    what: &'static str,
}

impl Limit {
    pub(crate) const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    /// Blames `def` if `count` is too many.
    pub(crate) fn check(self, count: usize, def: Record<'_>) -> Result<()> {
        let Self { most, what } = self;
        if count > most {
            return Err(def.error(format!("{REFUSAL} {most} {what}")));
        }
        Ok(())
    }

    /// Blames the first of `defs` that is one too many.
    pub(crate) fn check_defs(self, defs: &[Record<'_>]) -> Result<()> {
        defs.get(self.most).map_or(Ok(()), |&def| self.check(defs.len(), def))
    }

    pub(crate) fn budget(self) -> Budget {
        Budget { limit: self, spent: 0 }
    }
}

/// A running total that must stay within a [`Limit`].
pub(crate) struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    /// Adds `amount` to the total, and blames `def` if that is then too much.
    pub(crate) fn spend(&mut self, amount: usize, def: Record<'_>) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        self.limit.check(self.spent, def)
    }
}
