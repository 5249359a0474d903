//! Strings that are found by their hash, for the lookups that every line of assembly makes.

use super::Strings;

/// Distinct strings, with an open-addressed index.
#[derive(Debug)]
pub struct Dictionary {
    /// The strings, in the order of what they name.
    pub strings: Strings,
    /// For each string, its index plus one, in the first free slot of its [`probes`]. Free slots
    /// hold 0. Their number is a power of two, and some are free.
    pub slots: &'static [u16],
}

impl Dictionary {
    /// The number of strings.
    #[inline]
    pub const fn count(&self) -> usize {
        self.strings.count()
    }

    /// The string at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &'static str {
        self.strings.get(index)
    }

    /// The index of `text`.
    #[inline]
    pub fn position(&self, text: &str) -> Option<usize> {
        probes(text, self.slots.len())
            .map_while(|slot| usize::from(self.slots[slot]).checked_sub(1))
            .find(|&index| self.get(index) == text)
    }
}

/// The slots in which `text` may be, in order and without end.
#[inline]
pub fn probes(text: &str, slots: usize) -> impl Iterator<Item = usize> + use<> {
    // 2^64 over the golden ratio: multiplying by it carries every bit into the high ones.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = text.as_bytes().chunks(8).fold(0_u64, |hash, chunk| {
        let word = chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        (hash.rotate_left(32) ^ word).wrapping_mul(SPREAD)
    });
    ((hash >> 40) as usize..).map(move |slot| slot & (slots - 1))
}
