//! What can be wrong with a program, whatever it was made from.

use alloc::{
    format,
    string::{String, ToString},
};
use core::ops::RangeInclusive;

use tdgen_runtime::{EncodeError, HasInstructions, tables::ModifierRow};

use super::{MAX_BYTES, Symbol, expr::MAX_STEPS};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "toolchain"), allow(dead_code, reason = "a JIT has one subtarget"))]
pub(crate) enum Problem<T: HasInstructions> {
    Encode(EncodeError<T>),
    /// The encoder refuses the operand, which came to this number.
    Unfit(i64, EncodeError<T>),
    OutOfRange(i64, RangeInclusive<i64>),
    /// A distance is no multiple of its unit, which has so many bytes.
    Misaligned(u32),
    Arithmetic(&'static str),
    /// A number is needed, and this symbol is undefined or is left to a linker.
    NotANumber(Symbol),
    /// A linker would have to fill it in, and no relocation does.
    NoRelocation(Option<Symbol>),
    /// The modifier of this text needs a linker, or an instruction.
    MisplacedModifier(&'static str),
    /// The modifier of this text is not given the label of an instruction that takes a distance.
    Unpaired(&'static str),
    /// The definitions do not say how the operand refers to a place.
    UnknownReach,
    Circular(Symbol),
    TooInvolved,
    /// It would move back, from the first address to the second.
    Backwards(u64, u64),
    /// So many bytes are no multiple of the pattern that is to fill them.
    Uneven(u64),
    NoPadding,
    OnlyZeros,
    Unsettled,
    TooLarge,
    TooManySubtargets(usize),
}

impl<T: HasInstructions> From<EncodeError<T>> for Problem<T> {
    fn from(error: EncodeError<T>) -> Self {
        Self::Encode(error)
    }
}

impl<T: HasInstructions> Problem<T> {
    /// What `modifier` makes of `input`.
    pub(super) fn apply(modifier: &ModifierRow, input: i64) -> Result<i64, Self> {
        modifier.apply(input).ok_or(Self::OutOfRange(input, modifier.min..=modifier.max))
    }

    /// One sentence. `about` gives the name of a symbol, and whether it is defined.
    pub(crate) fn describe(&self, about: impl Fn(Symbol) -> (String, bool)) -> String {
        let unknown = |symbol, otherwise: &str| match about(symbol) {
            (name, false) => format!("{name} is not defined"),
            (name, true) => format!("{name} {otherwise}"),
        };
        match *self {
            Self::Encode(error) => error.to_string(),
            Self::Unfit(number, error) => format!("this comes to {number}, but {error}"),
            Self::OutOfRange(number, ref range) => {
                format!(
                    "this comes to {number}, but must be from {} to {}",
                    range.start(),
                    range.end()
                )
            }
            Self::Misaligned(unit) => {
                format!("the distance to this must be a multiple of {unit} bytes")
            }
            Self::Arithmetic(message) => message.into(),
            Self::NotANumber(symbol) => {
                unknown(symbol, "is an address that is not known here, and a number is needed")
            }
            Self::NoRelocation(Some(symbol)) => {
                unknown(symbol, "is placed by the linker") + ", and no relocation can fill this in"
            }
            Self::NoRelocation(None) => {
                "only a linker could fill this in, and no relocation does".into()
            }
            Self::MisplacedModifier(text) => {
                format!("`{text}` must be a whole operand, and may need a linker")
            }
            Self::Unpaired(text) => {
                format!("`{text}` needs the label of an instruction that takes a distance")
            }
            Self::UnknownReach => {
                "the definitions do not say how this operand refers to a place".into()
            }
            Self::Circular(symbol) => format!("{} is defined in terms of itself", about(symbol).0),
            Self::TooInvolved => format!(
                "this takes more than {MAX_STEPS} operations on symbols that were not known"
            ),
            Self::Backwards(from, to) => format!("this would move back from {from:#x} to {to:#x}"),
            Self::Uneven(size) => {
                format!("{size} bytes cannot be filled with whole copies of this value")
            }
            Self::NoPadding => {
                "the target declares no `NoOperation` to pad code with, so give a value to fill"
                    .into()
            }
            Self::OnlyZeros => "this section can hold only zeros".into(),
            Self::Unsettled => "the size of this depends on itself, and does not settle".into(),
            Self::TooLarge => format!("the output would be larger than {} GiB", MAX_BYTES >> 30),
            Self::TooManySubtargets(most) => {
                format!("a program may use at most {most} sets of features")
            }
        }
    }
}
