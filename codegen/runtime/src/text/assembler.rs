//! From a line to its bytes.

use super::{
    AsmError, AsmProblem, AsmVariant, HasMatcher, MatchWith, Matcher, statement::Statement,
};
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
            match self.encoder.encode(&instruction) {
                Ok(bytes) => Ok(Assembled { instruction, bytes }),
                Err(error) => Err(self.locate(error, statement)),
            }
        })
    }

    #[cold]
    fn locate<'a>(&self, error: EncodeError<T>, statement: &Statement<'a, T>) -> AsmError<'a, T> {
        let problem = AsmProblem::Unencodable(error);
        let EncodeError::Operand { opcode, index, .. } = error else {
            return statement.error(problem);
        };
        let source = self.matcher.source_of(statement, index).unwrap_or_default();
        // What a hook made of several parsed operands is best called by its name.
        let info = opcode.descriptor().operand(index).filter(|_| source.len() > 1);
        let error = statement.error_over(source, problem);
        let subject = info.map_or(&statement.line[error.span()], |info| info.name().name());
        error.mentioning(subject)
    }
}
