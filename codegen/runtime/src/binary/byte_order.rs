//! Moving between an instruction's bytes and its words.

use crate::tables::Array;

/// How an instruction's bits are laid out in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    /// The least significant byte comes first.
    Little,
    /// The most significant byte comes first.
    Big,
    /// The most significant 16 bits come first, each half little-endian, as in Thumb-2.
    LittleHalfwords,
}

impl ByteOrder {
    /// The word and the shift of byte `offset` of an instruction of `size` bytes.
    #[inline]
    fn locate(self, offset: usize, size: usize) -> (usize, usize) {
        let from_end = size - 1 - offset;
        let significance = match self {
            Self::Little => offset,
            Self::Big => from_end,
            Self::LittleHalfwords => (from_end ^ 1).min(size - 1),
        };
        (significance / 8, significance % 8 * 8)
    }

    /// Reads an instruction of `size` bytes. Bytes that are missing read as zero, and the bits past
    /// `size` are unspecified.
    #[inline]
    pub(super) fn load<W: Array<u64>>(self, bytes: &[u8], size: usize) -> W {
        match bytes.get(..W::LEN * 8) {
            Some(bytes) if self == Self::Little => {
                let mut words = W::filled(0);
                for (word, &chunk) in words.as_mut().iter_mut().zip(bytes.as_chunks().0) {
                    *word = u64::from_le_bytes(chunk);
                }
                words
            }
            _ => self.gather(bytes.iter().copied(), size),
        }
    }

    /// Puts the first bytes of an instruction of `size` bytes in their places.
    pub(super) fn gather<W: Array<u64>>(self, bytes: impl Iterator<Item = u8>, size: usize) -> W {
        let mut words = W::filled(0);
        for (offset, byte) in bytes.take(size).enumerate() {
            let (word, shift) = self.locate(offset, size);
            words.as_mut()[word] |= u64::from(byte) << shift;
        }
        words
    }

    /// Writes an instruction of `bytes.len()` bytes.
    #[inline]
    pub(super) fn store(self, words: &[u64], bytes: &mut [u8]) {
        let size = bytes.len();
        for (offset, byte) in bytes.iter_mut().enumerate() {
            let (word, shift) = self.locate(offset, size);
            *byte = (words[word] >> shift) as u8;
        }
    }
}
