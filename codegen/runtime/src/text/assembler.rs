//! From a line to its bytes.

use super::{AsmError, AsmProblem, AsmVariant, HasMatcher, MatchWith, Matcher};
use crate::{EncodeError, EncodeWith, Encoded, Encoder, HasEncodings, Instruction, Subtarget};

/// A [`Matcher`] and an [`Encoder`] together, so that the encoder's refusals point into the line.
#[derive(Clone, Copy, Debug)]
pub struct Assembler<T: HasMatcher + HasEncodings, H = ()> {
    matcher: Matcher<T, H>,
    encoder: Encoder<T, H>,
}

/// An instruction and its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assembled<T: HasEncodings> {
    /// The instruction.
    pub instruction: Instruction<T>,
    /// Its encoding.
    pub bytes: Encoded<T>,
}

impl<T: MatchWith<H> + EncodeWith<H>, H: Clone> Assembler<T, H> {
    /// An assembler for `subtarget`. A target without hooks takes `()` for them.
    pub fn new(subtarget: impl Into<Subtarget<T>>, hooks: H) -> Self {
        let subtarget = subtarget.into();
        Self {
            matcher: Matcher::new(subtarget, hooks.clone()),
            encoder: Encoder::new(subtarget, hooks),
        }
    }

    /// This assembler for another variant of the syntax.
    #[must_use]
    pub fn variant(self, variant: AsmVariant<T>) -> Self {
        Self { matcher: self.matcher.variant(variant), ..self }
    }

    /// Its matcher.
    pub fn matcher(&self) -> &Matcher<T, H> {
        &self.matcher
    }

    /// The instruction on `line`, or `None` if it has only blanks and a comment.
    ///
    /// # Errors
    /// If the line is not one instruction that the subtarget can encode.
    pub fn assemble<'a>(&self, line: &'a str) -> Result<Option<Assembled<T>>, AsmError<'a, T>> {
        self.matcher.parse_then(line, |instruction, statement| {
            let error = match self.encoder.encode(&instruction) {
                Ok(bytes) => return Ok(Assembled { instruction, bytes }),
                Err(error) => error,
            };
            let problem = AsmProblem::Unencodable(error);
            let source = match error {
                EncodeError::Operand { index, .. } => self.matcher.source_of(statement, index),
                _ => return Err(AsmError::new(line, statement.name, problem)),
            };
            Err(statement.error(source.unwrap_or(usize::MAX), problem))
        })
    }
}
