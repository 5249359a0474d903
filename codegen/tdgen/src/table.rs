//! The tables that can be generated.

use std::{collections::BTreeSet, fmt, str::FromStr};

macro_rules! tables {
    ($($(#[$doc:meta])* $table:ident = $module:ident needs [$($needed:ident),*];)*) => {
        /// A part of the generated code, which becomes one file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Table {
            $($(#[$doc])* $table,)*
        }

        impl Table {
            /// Every table, each after those that it needs.
            pub const ALL: &[Self] = &[$(Self::$table),*];

            /// Its name in `--tables`, and its file's.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$table => stringify!($module),)*
                }
            }

            /// The tables that its code refers to directly.
            pub(crate) fn needs(self) -> &'static [Self] {
                match self {
                    $(Self::$table => &[$(Self::$needed),*],)*
                }
            }
        }
    };
}

tables! {
    /// Features, processors, predicates and hardware modes.
    Features = features needs [];
    /// Registers and their classes.
    Registers = registers needs [Features];
    /// Opcodes, descriptors and operand info.
    Instructions = instructions needs [Registers];
    /// The `InstrMapping` defs.
    Mappings = mappings needs [Instructions];
    /// The `GenericTable` and `GenericEnum` defs.
    Searchable = searchable needs [Instructions];
    /// Parsed operands, or a line of text, to instructions.
    Matcher = matcher needs [Instructions];
    /// Instructions to text.
    Printer = printer needs [Instructions];
    /// Instructions to bytes.
    Encoder = encoder needs [Instructions];
    /// Bytes to instructions.
    Decoder = decoder needs [Encoder];
    /// What whole programs need: short forms, chains, modifiers, directives and relocations.
    Program = program needs [Encoder];
    /// A typed method for each instruction, for a JIT. It is generated only on request, and its code
    /// needs the crate `tdgen-mc`.
    Builder = builder needs [Matcher, Program];
}

impl Table {
    /// Those that a target gets unless others are asked for.
    pub(crate) fn usual() -> Vec<Self> {
        Self::ALL.iter().copied().filter(|&table| table != Self::Builder).collect()
    }

    /// `tables`, and all that they need.
    pub(crate) fn with_needed(tables: &[Self]) -> BTreeSet<Self> {
        let needed = tables.iter().flat_map(|table| Self::with_needed(table.needs()));
        needed.chain(tables.iter().copied()).collect()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not a [`Table`]'s.
#[derive(Clone, Debug, thiserror::Error)]
#[error("there is no table `{0}`; the tables are {names}", names = all_names())]
pub struct UnknownTable(String);

fn all_names() -> String {
    Table::ALL.iter().map(|table| table.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Table {
    type Err = UnknownTable;

    fn from_str(name: &str) -> Result<Self, UnknownTable> {
        let table = Self::ALL.iter().find(|table| table.name() == name);
        table.copied().ok_or_else(|| UnknownTable(name.to_owned()))
    }
}
