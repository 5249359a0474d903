//! The types and engines behind the Rust that tdgen generates.
//!
//! Generated code is data: a marker type for the target, static tables, and a constant for every
//! opcode, register and feature. Everything that reads those tables lives here, generic over the
//! marker type, and needs neither `std` nor an allocator.
//!
//! Each table that was generated shows as a trait on the marker type, such as [`HasRegisters`] or
//! [`HasInstructions`], so using a table that was left out is a compile error.

#![no_std]

mod binary;
mod descriptor;
mod distance;
mod features;
mod flags;
mod id;
mod instruction;
mod opcode;
mod program;
mod registers;
mod set;
#[doc(hidden)]
pub mod tables;
mod text;

use core::{fmt::Debug, hash::Hash};

pub use binary::*;
pub use descriptor::{Descriptor, OperandInfo, OperandName, OperandType, SchedClass};
pub use distance::{Distance, Reach};
pub use features::{
    Feature, FeatureSet, HasFeatures, HwMode, Predicate, Processor, Requirements, Subtarget,
};
pub use flags::InstrFlags;
pub use id::Id;
pub use instruction::{Instruction, Operand, OperandError};
pub use opcode::{HasInstructions, Opcode};
pub use program::{ExpandContext, ExpandWith, Flow, HasProgram, Modifier, Rule, Step};
pub use registers::{
    HasRegisters, NameStyle, Register, RegisterByMode, RegisterClass, RegisterUnit, SubRegIndex,
};
pub use set::IdSet;
pub use text::*;

/// The marker of an instruction set. Every id and value carries it, so that those of two targets
/// cannot be mixed.
///
/// A generated marker takes no room. One for tables that are made at run time points at them, and
/// its ids come from the functions that end in `_in`.
pub trait Target:
    Copy + Debug + Default + Ord + Hash + Send + Sync + 'static + tables::HasFormat<{ tables::FORMAT }>
{
    /// The name of the `Target` def.
    const NAME: &'static str;

    /// The marker that functions such as [`Opcode::all`] speak of.
    const MARKER: Self;

    /// The name of this marker's `Target` def.
    fn name(self) -> &'static str {
        Self::NAME
    }

    /// Whether its hooks cannot be called, as when its tables are made at run time. The engines then
    /// refuse whatever needs one.
    #[doc(hidden)]
    const LACKS_HOOKS: bool = false;

    /// The name of a hook that it lacks.
    #[doc(hidden)]
    fn hook_name(self, _role: tables::HookRole, _hook: u16) -> &'static str {
        ""
    }
}
