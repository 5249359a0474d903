//! From an expression in the syntax tree to a value: names looked up, types checked, and all that
//! can be folded, folded.
//!
//! `expected` is the type that the context wants. It gives a type to lists such as `[]`.

mod arguments;
mod call;
mod choices;
mod iteration;
mod lets;
mod literals;
mod names;
mod operators;
mod scope;
mod selectors;
mod state;
mod templates;
mod values;

pub(super) use self::arguments::Passing;
pub(super) use self::scope::{Draft, MulticlassId, Owner, Scopes, TemplateId};
pub(super) use self::state::Elaborator;
pub(super) use self::values::{Globals, leftmost};
