//! Why there is no instruction for a request.

use std::{error::Error, fmt};

use tdgen_amdgpu::{Amdgpu, OperandName, Processor};
use tdgen_runtime::{EncodeError, OperandError};

/// Why an atomic cannot be selected.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SelectError {
    /// The address space is never addressed in that form.
    WrongAddressing,
    /// An image was given an offset, or something else a dimension.
    WrongCoordinates,
    /// The operation takes two addresses, and a request has one.
    TwoAddresses,
    /// The processor has the operation, but not in that form.
    LacksAddressing(Vec<Processor>),
    /// The processor has the operation, but cannot return the old value.
    LacksResult(Vec<Processor>),
    /// The processor lacks the operation. Here and above, the list has those that could do it.
    LacksOperation(Vec<Processor>),
    /// The registers for this operand are too few, too many, or not consecutive.
    WrongRegisters(OperandName),
    /// The instruction has no place for an operand.
    Operand(OperandError<Amdgpu>),
    /// The encoder refuses an operand.
    Encode(EncodeError<Amdgpu>),
}

impl fmt::Display for SelectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lacks = |what: &str, others: &[Processor]| {
            let names = others.iter().map(|processor| processor.name());
            let mut names = Vec::from_iter(names.filter(|name| name.starts_with("gfx")));
            names.sort_by_key(|name| name.len());
            match names.as_slice() {
                [] => write!(f, "{what}, and no processor can do it"),
                names => write!(f, "{what}; these can do it: {}", names.join(", ")),
            }
        };
        match self {
            Self::LacksAddressing(others) => {
                lacks("the processor has this atomic, but not in this addressing form", others)
            }
            Self::LacksResult(others) => {
                lacks("the processor has this atomic, but cannot return the old value", others)
            }
            Self::LacksOperation(others) => {
                lacks("the processor has no such atomic for this type and address space", others)
            }
            Self::WrongAddressing => write!(f, "this address space has no such addressing form"),
            Self::WrongCoordinates => {
                write!(f, "only an image has a dimension, and an image has no offset")
            }
            Self::TwoAddresses => write!(f, "this operation takes two addresses"),
            Self::WrongRegisters(name) => {
                write!(f, "operand `{name}` needs consecutive registers of its own width")
            }
            Self::Operand(error) => error.fmt(f),
            Self::Encode(error) => error.fmt(f),
        }
    }
}

impl Error for SelectError {}

impl From<OperandError<Amdgpu>> for SelectError {
    fn from(error: OperandError<Amdgpu>) -> Self {
        Self::Operand(error)
    }
}

impl From<EncodeError<Amdgpu>> for SelectError {
    fn from(error: EncodeError<Amdgpu>) -> Self {
        Self::Encode(error)
    }
}
