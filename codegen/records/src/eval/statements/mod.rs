//! Carrying out statements: defining classes and defs, and copying the bodies of multiclasses and loops.

mod blocks;
mod bodies;
mod define;
mod defs;
mod dispatch;
mod draft;
mod expand;
mod recovery;
mod state;
mod templates;

pub(super) use self::state::Evaluator;
