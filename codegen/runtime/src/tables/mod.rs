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
mod registers;
mod search;

use core::{fmt::Debug, hash::Hash};

pub use dictionary::{Dictionary, probes};
pub use encodings::{
    Codec, DecoderTable, EncodingTable, FieldRow, LayoutRow, MapEntry, Segment, ShortcutRow,
    SwitchRow, TreeRow,
};
pub use features::{Condition, FeatureTable, ProcessorRow};
pub use format::{FORMAT, HasFormat};
pub use instructions::{DescriptorRow, InstructionTable, OperandRow, debug_ts_flags};
pub use matcher::{
    Accepts, ByteSet, ConvertStep, DeclaredRow, DialectRow, FormRow, GroupRow, GuardRow,
    MAX_MATCH_OPERANDS, MatchClassRow, MatcherTable, MnemonicAliasRow, SpellingRow, VariantRow,
};
pub use pool::{Lists, Names, Strings};
pub use printer::{AliasTest, FormatRow, PieceRow, PrintAliasRow, PrinterTable, WriterRow};
pub use registers::{AltNameRow, ClassRow, RegisterRow, RegisterTable, SubRegRangeRow};
pub use search::{MappingColumn, compare_text, search};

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
