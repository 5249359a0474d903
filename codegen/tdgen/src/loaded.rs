//! A target whose tables were made at run time, for the runtime's own engines.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use tdgen_records::{Diagnostic, Severity};
use tdgen_runtime::tables::{self, HookRole};
use tdgen_runtime::{self as runtime, Instruction, Subtarget};
use tdgen_target::Model;

use crate::pack::Tables;

// The engines have no allocator, so their sizes are fixed here. `docs/limits.md` states them.

/// How many operands an instruction with a syntax or an encoding may have.
const OPERAND_ROOM: usize = 128;

/// How many features, predicates, and sets of predicates in matcher rows there may be.
const SET_ROOM: usize = 4_096;

type IdWords = [u64; SET_ROOM / 64];

/// The marker of a target that was read from its definitions, with no Rust compiled.
///
/// It comes from [`Config::load_target`](crate::Config::load_target). It has no hooks, so the engines
/// refuse whatever needs one. The default marker has no instructions, registers or features.
#[derive(Clone, Copy, Default)]
pub struct Loaded(Option<&'static Tables>);

impl Loaded {
    /// Fails if the target has more of something than the engines have room for.
    pub(crate) fn new(model: &Model, tables: &'static Tables) -> Result<Self, Diagnostic> {
        let excess = |span, what| {
            let message = format!("only generated code can handle {what}");
            Err(Diagnostic::new(Severity::Error, span, message))
        };
        let variants = model.matcher.iter().flat_map(|matcher| &matcher.variants);
        let with_syntax = variants.flat_map(|variant| &variant.rows).map(|row| row.opcode);
        let encodings = model.encodings.iter().flat_map(|encodings| &encodings.all);
        let opcodes = with_syntax.chain(encodings.map(|encoding| encoding.opcode));
        let mut instructions = opcodes.map(|opcode| &model.instructions[opcode]);
        if let Some(large) = instructions.find(|one| one.operands.flat.len() > OPERAND_ROOM) {
            return excess(Some(large.span), format!("more than {OPERAND_ROOM} operands"));
        }
        let counts = [
            (model.subtargets.features.len(), "features"),
            (model.subtargets.predicates.len(), "predicates"),
            (tables.matcher.table.guards.len(), "different lists of predicates"),
        ];
        match counts.into_iter().find(|&(count, _)| count > SET_ROOM) {
            Some((_, what)) => excess(None, format!("more than {SET_ROOM} {what}")),
            None => Ok(Self(Some(tables))),
        }
    }

    #[inline(always)]
    fn tables(self) -> &'static Tables {
        static EMPTY: LazyLock<Tables> = LazyLock::new(Tables::default);
        self.0.unwrap_or_else(|| &EMPTY)
    }

    fn address(self) -> Option<*const Tables> {
        self.0.map(std::ptr::from_ref)
    }
}

impl runtime::Target for Loaded {
    const NAME: &'static str = "Loaded";
    const MARKER: Self = Self(None);
    const LACKS_HOOKS: bool = true;

    fn name(self) -> &'static str {
        &self.tables().name
    }

    fn hook_name(self, role: HookRole, hook: u16) -> &'static str {
        let Tables { matcher, printer, encodings, program, .. } = self.tables();
        let hooks = match role {
            HookRole::Matcher => &matcher.hooks,
            HookRole::Printer => &printer.hooks,
            HookRole::Encoder => &encodings.hooks.encoders,
            HookRole::Decoder => &encodings.hooks.decoders,
            HookRole::Check => &encodings.hooks.checks,
            HookRole::Expander => &program.hooks,
        };
        hooks.name(hook)
    }
}

impl tables::HasFormat<{ tables::FORMAT }> for Loaded {}

impl runtime::HasFeatures for Loaded {
    type FeatureWords = IdWords;
    type PredicateWords = IdWords;

    fn feature_table(self) -> &'static tables::FeatureTable {
        &self.tables().features
    }
}

impl runtime::HasRegisters for Loaded {
    fn register_table(self) -> &'static tables::RegisterTable {
        &self.tables().registers
    }
}

impl runtime::HasInstructions for Loaded {
    type TsFlags = u64;
    type OperandWords = [i64; OPERAND_ROOM];
    type OperandBytes = [u8; OPERAND_ROOM];

    fn instruction_table(self) -> &'static tables::InstructionTable {
        &self.tables().instructions
    }
}

impl runtime::HasMatcher for Loaded {
    type GuardWords = IdWords;

    fn matcher_table(self) -> &'static tables::MatcherTable {
        &self.tables().matcher.table
    }

    fn numbers_fit(instruction: &Instruction<Self>, subtarget: &Subtarget<Self>) -> bool {
        subtarget.target().tables().encodings.words == 0 || instruction.numbers_fit(subtarget)
    }
}

impl runtime::HasPrinter for Loaded {
    fn printer_table(self) -> &'static tables::PrinterTable {
        &self.tables().printer.table
    }
}

impl runtime::HasEncodings for Loaded {
    type Words = [u64; (u8::MAX as usize).div_ceil(8)];
    type Bytes = [u8; u8::MAX as usize + tables::MAX_EXTENSION_BYTES];

    fn encoding_table(self) -> &'static tables::EncodingTable {
        &self.tables().encodings.table
    }

    fn words_per_encoding(self) -> usize {
        self.tables().encodings.words
    }
}

impl runtime::HasDecoder for Loaded {
    type Trees = [u16; tables::MAX_DECODER_TREES];

    fn decoder_table(self) -> &'static tables::DecoderTable {
        &self.tables().decoder
    }
}

impl runtime::HasProgram for Loaded {
    fn program_table(self) -> &'static tables::ProgramTable {
        &self.tables().program.table
    }
}

// The engines see `LACKS_HOOKS` first. If they did call these, each would refuse.

const NO_HOOKS: &str = "tables that are made at run time have no hooks";

impl runtime::MatchWith<()> for Loaded {
    fn match_hook((): &(), _: u16, _: &mut runtime::MatchContext<'_, Self>) -> bool {
        false
    }
}

impl runtime::PrintWith<()> for Loaded {
    fn print_hook((): &(), _: u16, _: &mut runtime::PrintContext<'_, Self>) -> fmt::Result {
        Err(fmt::Error)
    }
}

impl runtime::CheckWith<()> for Loaded {
    fn check(
        (): &(),
        _: u16,
        _: &Instruction<Self>,
        _: &Subtarget<Self>,
    ) -> Result<(), runtime::Rejection> {
        Err(runtime::Rejection { operand: None, reason: NO_HOOKS })
    }
}

impl runtime::EncodeWith<()> for Loaded {
    fn encode((): &(), _: u16, _: &runtime::EncodeContext<Self>) -> Result<u64, &'static str> {
        Err(NO_HOOKS)
    }
}

impl runtime::DecodeWith<()> for Loaded {
    fn decode(
        (): &(),
        _: u16,
        _: &mut runtime::DecodeContext<Self>,
    ) -> Result<(), runtime::DecodeError> {
        Err(runtime::DecodeError::Invalid)
    }
}

impl runtime::ExpandWith<()> for Loaded {
    fn expand((): &(), _: u16, _: &mut runtime::ExpandContext<Self>) -> Result<(), &'static str> {
        Err(NO_HOOKS)
    }
}

// Two markers are the same if they point at the same tables.

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Loaded {}

impl PartialOrd for Loaded {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Loaded {
    fn cmp(&self, other: &Self) -> Ordering {
        self.address().cmp(&other.address())
    }
}

impl Hash for Loaded {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Loaded").field(&self.tables().name).finish()
    }
}
