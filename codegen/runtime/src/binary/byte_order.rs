//! Moving between an instruction's bytes and its words.

use crate::tables::Array;

/// How an instruction's bits are laid out in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    /// The least significant byte comes first.
    #[default]
    Little,
    /// The most significant byte comes first.
    Big,
    /// The most significant 16 bits come first, each half little-endian, as in Thumb-2.
    LittleHalfwords,
    /// The least significant 16 bits come first, each half big-endian, as on the 68000.
    BigHalfwords,
}

impl ByteOrder {
    /// Which byte of a number of `size` bytes lies at `offset`, counted from the least significant.
    #[inline]
    pub fn significance(self, offset: usize, size: usize) -> usize {
        let from_end = size - 1 - offset;
        match self {
            Self::Little => offset,
            Self::Big => from_end,
            Self::LittleHalfwords => (from_end ^ 1).min(size - 1),
            Self::BigHalfwords => (offset ^ 1).min(size - 1),
        }
    }

    /// The word and the shift of byte `offset` of an instruction of `size` bytes.
    #[inline]
    fn locate(self, offset: usize, size: usize) -> (usize, usize) {
        let significance = self.significance(offset, size);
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

    /// Writes an instruction of `size` bytes. If `words` has no more bits, zeros follow it.
    #[inline]
    pub(super) fn store<B: Array<u8>>(self, words: &[u64], size: usize) -> B {
        let mut bytes = B::filled(0);
        if self == Self::Little {
            for (chunk, word) in bytes.as_mut().chunks_mut(8).zip(words) {
                chunk.copy_from_slice(&word.to_le_bytes()[..chunk.len()]);
            }
            return bytes;
        }
        for (offset, byte) in bytes.as_mut()[..size].iter_mut().enumerate() {
            let (word, shift) = self.locate(offset, size);
            *byte = (words[word] >> shift) as u8;
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_order_stores_and_loads_its_bytes() {
        let cases: [(ByteOrder, &[u8]); 4] = [
            (ByteOrder::Little, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
            (ByteOrder::Big, &[10, 9, 8, 7, 6, 5, 4, 3, 2, 1]),
            (ByteOrder::LittleHalfwords, &[9, 10, 7, 8, 5, 6, 3, 4, 1, 2]),
            (ByteOrder::BigHalfwords, &[2, 1, 4, 3, 6, 5, 8, 7, 10, 9]),
        ];
        let words = [0x0807_0605_0403_0201, 0x0a09];
        for (order, bytes) in cases {
            assert_eq!(order.store::<[u8; 10]>(&words, 10), bytes, "{order:?}");
            assert_eq!(order.load::<[u64; 2]>(bytes, 10), words, "{order:?}");
        }
    }

    #[test]
    fn every_byte_has_a_place_of_its_own() {
        use ByteOrder::*;
        for order in [Little, Big, LittleHalfwords, BigHalfwords] {
            for size in 1..16 {
                let places = (0..size).map(|offset| 1 << order.significance(offset, size));
                assert_eq!(places.sum::<u32>(), (1 << size) - 1, "{order:?}, {size}");
            }
        }
    }
}
