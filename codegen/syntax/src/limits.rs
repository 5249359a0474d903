//! What the preprocessor and the parser refuse. `docs/limits.md` lists these.

/// Brackets of any kind open at once, and statements nested in each other.
pub const NESTING: usize = 1_000;

/// Files that are being included at once.
pub const INCLUDE_DEPTH: usize = 200;

/// `include` directives obeyed in one run.
pub const INCLUDES: usize = 100_000;

/// Bytes of source in one run. A file counts each time that it is included.
pub const SOURCE_BYTES: usize = 256 << 20;

/// Tokens in one top-level statement, whose whole tree is in memory at once.
pub const STATEMENT_TOKENS: usize = 10_000_000;
