//! From a line to its bytes.

use super::{AsmError, AsmVariant, HasMatcher, MatchWith, Matcher};
use crate::{EncodeWith, Encoded, Encoder, HasEncodings, Instruction, Subtarget};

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

    /// The instruction on `line`, or `None` if it has only blanks and a comment. Among the rows that
    /// match and encode, the fewest bytes win, and then the smallest range.
    ///
    /// # Errors
    /// If the line is not one instruction that the subtarget can encode.
    #[inline]
    pub fn assemble<'a>(&self, line: &'a str) -> Result<Option<Assembled<T>>, AsmError<'a, T>> {
        self.assemble_placed(line, None)
    }

    /// As [`assemble`](Self::assemble), for an instruction that lies at `address` and not at 0.
    ///
    /// # Errors
    /// As for `assemble`.
    #[inline]
    pub fn assemble_at<'a>(
        &self,
        line: &'a str,
        address: u64,
    ) -> Result<Option<Assembled<T>>, AsmError<'a, T>> {
        self.assemble_placed(line, Some(address))
    }

    fn assemble_placed<'a>(
        &self,
        line: &'a str,
        address: Option<u64>,
    ) -> Result<Option<Assembled<T>>, AsmError<'a, T>> {
        self.matcher.parse_then(line, address.unwrap_or(0), &|_, instruction: &Instruction<T>| {
            let bytes = self.encoder.encode_placed(instruction, address)?;
            Ok((bytes.len(), Assembled { instruction: *instruction, bytes }))
        })
    }
}
