//! The operations that need nothing but their operands.
//!
//! Each function here gives `None` while it cannot tell, and the operation then stays as a value.

pub(super) mod cond;
pub(super) mod dags;
mod fault;
pub(super) mod lists;
pub(super) mod numbers;
mod patterns;
pub(super) mod strings;

pub(super) use self::cond::Conversion;
pub(super) use self::dags::Assembly;
pub(super) use self::fault::{Fault, Folded, Problem, invalid, known};
pub(super) use self::patterns::Patterns;
