//! Why an instruction cannot be encoded.

use core::fmt;

use crate::{HasInstructions, Opcode, OperandName, Predicate, RegisterClass};

/// Why an instruction cannot be encoded or patched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EncodeError<T: HasInstructions> {
    /// The opcode has no encoding, as with a pseudo instruction.
    NoEncoding(Opcode<T>),
    /// The subtarget lacks the instruction.
    Unavailable {
        /// The opcode.
        opcode: Opcode<T>,
        /// The first of its predicates that does not hold.
        needs: Predicate<T>,
    },
    /// An operand is wrong.
    Operand {
        /// The opcode.
        opcode: Opcode<T>,
        /// The operand's position.
        index: usize,
        /// What is wrong with it.
        problem: OperandProblem<T>,
    },
    /// A hook refused the instruction as a whole.
    Rejected {
        /// The opcode.
        opcode: Opcode<T>,
        /// What would be right.
        reason: &'static str,
    },
    /// It takes the hook with this name, and tables that are made at run time have none.
    NeedsHook(&'static str),
    /// The opcode has no pc-relative operand to patch.
    NotPcRelative(Opcode<T>),
    /// The bytes to patch do not start with an instruction of this opcode.
    NotThere(Opcode<T>),
}

/// What is wrong with an operand. It prints as the end of a sentence about the operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperandProblem<T: HasInstructions> {
    /// It is unset, and has no default.
    Missing,
    /// It is a register, and must be a number.
    NotAnImmediate,
    /// It must be a register of this class.
    NotInClass(RegisterClass<T>),
    /// It is a register that exists only where this predicate holds.
    Unavailable(Predicate<T>),
    /// It must equal the operand at this position.
    NotTiedTo(usize),
    /// It overlaps this result, which is written before the sources are read.
    Overlaps(OperandName<T>),
    /// It is too small or too large.
    OutOfRange {
        /// The least allowed.
        min: i64,
        /// The greatest allowed.
        max: i64,
    },
    /// It must be one of these.
    NotOneOf(&'static [i64]),
    /// It must be a multiple of this.
    NotAMultipleOf(u64),
    /// The instruction's bits cannot tell it from another value.
    NoEncoding,
    /// Its hook gave a value that its field, of so many bits, cannot hold.
    Overflow(u32),
    /// A hook refused it, for this reason.
    Rejected(&'static str),
}

impl<T: HasInstructions> fmt::Display for EncodeError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoEncoding(opcode) => write!(f, "{opcode} has no encoding"),
            Self::Unavailable { opcode, needs } => {
                write!(f, "{opcode} needs {}", needs.description())
            }
            Self::Operand { opcode, index, problem } => match opcode.descriptor().operand(index) {
                Some(info) => write!(f, "operand `{}` of {opcode} {problem}", info.name()),
                None => write!(f, "operand {index} of {opcode} {problem}"),
            },
            Self::Rejected { opcode, reason } => write!(f, "{opcode} is invalid: {reason}"),
            Self::NeedsHook(hook) => {
                write!(f, "this needs the hook `{hook}`, which only compiled code can have")
            }
            Self::NotPcRelative(opcode) => write!(f, "{opcode} has no pc-relative operand"),
            Self::NotThere(opcode) => write!(f, "the bytes to patch do not start with {opcode}"),
        }
    }
}

impl<T: HasInstructions> fmt::Display for OperandProblem<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Missing => write!(f, "is missing"),
            Self::NotAnImmediate => write!(f, "must be a number"),
            Self::NotInClass(class) => write!(f, "must be a register of class {class}"),
            Self::Unavailable(needs) => {
                write!(f, "is a register that needs {}", needs.description())
            }
            Self::NotTiedTo(other) => write!(f, "must be the same as operand {other}"),
            Self::Overlaps(result) => {
                write!(f, "must not overlap `{result}`, which is written early")
            }
            Self::Overflow(width) => write!(f, "does not fit its field of {width} bits"),
            Self::OutOfRange { min, max } if min == max => write!(f, "must be {min}"),
            Self::OutOfRange { min, max } => write!(f, "must be from {min} to {max}"),
            Self::NotOneOf(choices) => write!(f, "must be one of {choices:?}"),
            Self::NotAMultipleOf(step) => write!(f, "must be a multiple of {step}"),
            Self::NoEncoding => write!(f, "has a value that this instruction cannot encode"),
            Self::Rejected(reason) => write!(f, "is invalid: {reason}"),
        }
    }
}

impl<T: HasInstructions> core::error::Error for EncodeError<T> {}
