//! Bit strings in which some bits may be anything.

use std::iter::{successors, zip};
use std::ops::Range;

/// The bits that identify an instruction, in 64-bit words with the least significant first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// Which bits are fixed.
    pub mask: Vec<u64>,
    /// Their values. The other bits are zero.
    pub bits: Vec<u64>,
}

impl Pattern {
    /// The pattern with these bits, least significant first.
    pub(super) fn new(bits: impl ExactSizeIterator<Item = Option<bool>>) -> Self {
        let words = vec![0; bits.len().div_ceil(64)];
        let mut pattern = Self { mask: words.clone(), bits: words };
        for (index, bit) in bits.enumerate() {
            pattern.mask[index / 64] |= u64::from(bit.is_some()) << (index % 64);
            pattern.bits[index / 64] |= u64::from(bit == Some(true)) << (index % 64);
        }
        pattern
    }

    pub(super) fn bit(&self, index: usize) -> Option<bool> {
        let is_set = |words: &[u64]| words[index / 64] >> (index % 64) & 1 != 0;
        is_set(&self.mask).then(|| is_set(&self.bits))
    }

    /// The position and the value of each fixed bit.
    pub(super) fn fixed_bits(&self) -> impl Iterator<Item = (usize, bool)> {
        zip(&self.mask, &self.bits).enumerate().flat_map(|(word, (&mask, &bits))| {
            let rests = successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0);
            rests.map(move |rest| {
                (64 * word + rest.trailing_zeros() as usize, bits >> rest.trailing_zeros() & 1 != 0)
            })
        })
    }

    pub(super) fn fixed_count(&self) -> u32 {
        self.mask.iter().map(|word| word.count_ones()).sum()
    }

    /// Whether some bit string fits both patterns.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let masks = zip(&self.mask, &other.mask);
        zip(masks, zip(&self.bits, &other.bits)).all(|((m, n), (a, b))| (a ^ b) & m & n == 0)
    }

    /// Whether it fixes every bit that `other` does, and more.
    pub(super) fn is_stricter_than(&self, other: &Self) -> bool {
        self.mask != other.mask && zip(&self.mask, &other.mask).all(|(m, n)| m & n == *n)
    }

    /// Keeps just the fixed bits on which `other` agrees.
    pub(super) fn generalise(&mut self, other: &Self) {
        for word in 0..self.mask.len() {
            self.mask[word] &= other.mask[word] & !(self.bits[word] ^ other.bits[word]);
            self.bits[word] &= self.mask[word];
        }
    }

    /// Every number that the bits in `runs` can make, the first of them least significant.
    pub(super) fn values(&self, runs: &[Range<usize>]) -> impl Iterator<Item = usize> + use<> {
        let (mut free, mut fixed) = (0_usize, 0);
        for (place, bit) in runs.iter().cloned().flatten().map(|bit| self.bit(bit)).enumerate() {
            free |= usize::from(bit.is_none()) << place;
            fixed |= usize::from(bit == Some(true)) << place;
        }
        let subsets = successors(Some(free), move |subset| Some(subset.checked_sub(1)? & free));
        subsets.map(move |subset| subset | fixed)
    }
}
