//! The `main` of a scratch crate that holds one target's generated code. It lets xtask question the
//! compiled tables, over standard input and output.

mod describe;
mod identify;

pub use describe::{describe, describe_matcher};
pub use identify::identify;

/// The outcome of a probe.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;
