//! Why an atomic cannot be lowered.

use std::{error::Error, fmt};

use crate::SelectError;

/// Why an atomic cannot be lowered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LowerError {
    /// There is no instruction for it.
    Select(SelectError),
    /// The constant has more bits than the type.
    ConstantTooWide(i64),
    /// The addressing form cannot reach so far, or cannot reach backwards.
    OffsetOutOfReach(i64),
    /// The result is to be stored, and `buffer_store_dword` is defined only up to gfx908.
    NoStore,
}

impl fmt::Display for LowerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Select(error) => error.fmt(f),
            Self::ConstantTooWide(value) => write!(f, "the value {value} does not fit in 32 bits"),
            Self::OffsetOutOfReach(offset) => write!(
                f,
                "the offset {offset} is out of reach: it must be from 0 to 2^32 - 1 in a buffer, \
                 and fit in 32 bits in local memory"
            ),
            Self::NoStore => write!(f, "storing the result needs gfx908 or earlier"),
        }
    }
}

impl Error for LowerError {}

impl<E: Into<SelectError>> From<E> for LowerError {
    fn from(error: E) -> Self {
        Self::Select(error.into())
    }
}
