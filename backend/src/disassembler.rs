//! Steps through machine code in which most instructions are not ours.

use std::{error::Error, fmt};

use tdgen_amdgpu::{Amdgpu, Instruction, Subtarget};
use tdgen_runtime::{DecodeError, Decoded};

use crate::{Decoder, Hooks};

/// A [`Decoder`] whose errors tell how far to skip, so that it never finds an atomic in the middle
/// of another instruction.
#[derive(Clone, Copy, Debug)]
pub struct Disassembler {
    decoder: Decoder,
}

/// Why bytes do not start with an instruction that is defined here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecoded {
    /// They end in the middle of an instruction.
    Truncated,
    /// They start with another instruction, or an invalid one of a known format.
    Unknown {
        /// Its size in bytes, with any literal.
        size: usize,
    },
    /// They start with no format of the processor, so nothing tells where the next one starts.
    NoFormat,
}

impl Disassembler {
    /// A disassembler for `subtarget`.
    pub fn new(subtarget: impl Into<Subtarget>) -> Self {
        Self { decoder: Decoder::new(subtarget, Hooks) }
    }

    /// The instruction that `bytes` start with.
    ///
    /// # Errors
    /// If it is not one that is defined here, or is cut short.
    #[inline]
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded<Amdgpu>, Undecoded> {
        self.decoder.decode(bytes).map_err(|_| self.why_not(bytes))
    }

    /// As [`decode`](Self::decode), but refills `instruction` and returns its size.
    ///
    /// # Errors
    /// As for `decode`. `instruction` then holds nothing of use.
    #[inline]
    pub fn decode_into(
        &self,
        bytes: &[u8],
        instruction: &mut Instruction,
    ) -> Result<usize, Undecoded> {
        self.decoder.decode_into(bytes, instruction).map_err(|_| self.why_not(bytes))
    }

    /// The size of the instruction that `bytes` start with, whether or not it is defined here. This
    /// is much quicker than decoding it.
    ///
    /// # Errors
    /// If it is cut short, or of no format.
    #[inline]
    pub fn size(&self, bytes: &[u8]) -> Result<usize, Undecoded> {
        self.decoder.size(bytes).map_err(|error| match error {
            DecodeError::Truncated => Undecoded::Truncated,
            DecodeError::Invalid => Undecoded::NoFormat,
        })
    }

    fn why_not(&self, bytes: &[u8]) -> Undecoded {
        self.size(bytes).map_or_else(|reason| reason, |size| Undecoded::Unknown { size })
    }
}

impl fmt::Display for Undecoded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truncated => write!(f, "the input ends in the middle of an instruction"),
            Self::Unknown { size } => write!(f, "unknown instruction of {size} bytes"),
            Self::NoFormat => write!(f, "no instruction of this processor starts with these bytes"),
        }
    }
}

impl Error for Undecoded {}
