//! The layout of the generated tables: the contract between the generator and the engines.
//!
//! Only generated code should name these types. Rows hold small integers that index other tables
//! and pools, never references, so a table needs a handful of relocations however long it is.

mod dictionary;
mod encodings;
mod features;
mod format;
mod instructions;
mod matcher;
mod pool;
mod printer;
mod program;
mod registers;
mod search;
mod syntax;

use core::{fmt::Debug, hash::Hash};

pub use dictionary::{Dictionary, probes};
pub use encodings::{
    AlternativeRow, Codec, DecoderTable, EncodingTable, EscapeRow, FieldRow, LayoutRow, LengthRow,
    MAX_DECODER_TREES, MAX_EXTENSION_BYTES, MapEntry, RenumberedRow, Segment, ShortcutRow,
    SwitchRow, TreeRow,
};
pub use features::{Condition, FeatureTable, ProcessorRow};
pub use format::{FORMAT, HasFormat};
pub use instructions::{DescriptorRow, InstructionTable, OperandRow, debug_ts_flags};
pub use matcher::{
    BranchRow, ConvertStep, FormRow, GroupRow, GuardRow, MAX_MATCH_OPERANDS, MatcherTable,
    MnemonicAliasRow,
};
pub use pool::{Lists, Names, Strings};
pub use printer::{AliasTest, FormatRow, PieceRow, PrintAliasRow, PrinterTable, WriterRow};
pub use program::{
    DataEffect, DirectiveRow, Effect, ElfFlagsRow, ElfRow, FrameRow, ModifierInput, ModifierRow,
    Position, ProgramTable, RelocationRow, RuleKind, RuleRow, Site, Source, StepRow,
};
pub use registers::{AltNameRow, ClassRow, RegisterRow, RegisterTable, SubRegRangeRow};
pub use search::{MappingColumn, compare_text, search};
pub use syntax::{
    Accepts, ByteSet, DialectRow, ElementRow, Extent, Gap, NotationRow, NumberPrefixRow, Reference,
    SpellingRow, VariantRow, WordRow,
};

/// What a hook does. The hooks of each role are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookRole {
    /// It reads an operand, or converts a row's.
    Matcher,
    /// It prints an operand.
    Printer,
    /// It makes bits.
    Encoder,
    /// It reads bits.
    Decoder,
    /// It may refuse an instruction.
    Check,
    /// It gives the chain that a pseudo instruction stands for.
    Expander,
}

/// An array whose length the target chooses.
pub trait Array<E>: Copy + Debug + Eq + Hash + AsRef<[E]> + AsMut<[E]> + Send + Sync {
    /// The number of elements.
    const LEN: usize;

    /// An array with `element` in every place.
    fn filled(element: E) -> Self;
}

impl<E: Copy + Debug + Eq + Hash + Send + Sync, const N: usize> Array<E> for [E; N] {
    const LEN: usize = N;

    #[inline]
    fn filled(element: E) -> Self {
        [element; N]
    }
}
