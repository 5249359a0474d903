//! Carrying out statements: defining classes and defs, and copying the bodies of multiclasses and loops.
//!
//! The text of a multiclass, a `foreach` or an `if` is evaluated once, to one of the [`bodies`], in
//! which its variables are still unknown. Each use then [expands](expand) that body with its own
//! [`variables`]. What reaches the top level is [defined](define).

mod blocks;
mod bodies;
mod define;
mod defs;
mod dispatch;
mod draft;
mod expand;
mod multiclasses;
mod recovery;
mod state;
mod templates;
mod variables;

pub(super) use self::state::Evaluator;
