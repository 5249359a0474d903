//! What an attempt to carry out an operation comes to.

use crate::eval::report::Stop;
use crate::limits::Limit;
use crate::store::ValueId;

/// Why an operation can never be carried out.
pub(in crate::eval) enum Fault {
    Invalid(Box<Problem>),
    Stop(Stop),
}

pub(in crate::eval) struct Problem {
    pub message: String,
    pub suggestion: Option<String>,
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Self {
        Fault::Stop(stop)
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Fault::Stop(limit.into())
    }
}

#[cold]
pub(in crate::eval) fn invalid(message: impl Into<String>) -> Fault {
    Fault::Invalid(Box::new(Problem { message: message.into(), suggestion: None }))
}

pub(in crate::eval) type Folded = std::result::Result<Option<ValueId>, Fault>;

/// Unwraps what an operation needs, or leaves the operation for later.
macro_rules! known {
    ($operand:expr) => {
        match $operand {
            Some(known) => known,
            None => return Ok(None),
        }
    };
}
pub(in crate::eval) use known;
