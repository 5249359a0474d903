//! Working out values and records, as far as the values of their variables allow.
//!
//! A [`Reducer`] [builds](build) operations, [substitutes](substitute) values for variables, lets
//! records [inherit] and [completes](complete) them. These call each other, since substituting in
//! `Class<arguments>` may make a whole def.

mod accumulate;
mod arguments;
mod arms;
mod assign;
mod build;
mod complete;
mod environment;
mod errors;
mod inherit;
mod instances;
mod iteration;
mod leftovers;
mod memo;
mod merges;
mod operands;
mod pass;
mod records;
mod rewrite;
mod state;
mod substitute;
mod unresolved;
mod variables;

pub(super) use self::arguments::{Given, GivenList, Parent, given_for};
pub(super) use self::arms::{Choice, Strategy};
pub(super) use self::assign::{Assignment, Stretch, Stretches};
pub(super) use self::environment::Bindings;
pub(super) use self::pass::Pass;
pub(super) use self::state::Reducer;
