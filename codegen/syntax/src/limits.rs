//! What the preprocessor and the parser refuse. `docs/limits.md` lists these.

/// Brackets of any kind open at once, and statements nested in each other.
pub(crate) const NESTING: usize = 1_000;

/// Files that are being included at once.
pub(crate) const INCLUDE_DEPTH: usize = 200;

/// `include` directives obeyed in one run.
pub(crate) const INCLUDES: usize = 100_000;

/// Bytes of source in one run. A file counts each time that it is included.
pub const SOURCE_BYTES: usize = 256 << 20;

/// Words, literals and brackets in one top-level statement, whose whole tree is in memory at once.
pub(crate) const STATEMENT_WORDS: usize = 5_000_000;

/// Tokens of any kind in a row without a keyword that starts a statement.
pub(crate) const CLAUSE_TOKENS: usize = 3 * STATEMENT_WORDS;
