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
            .find(|&index| self.strings.bytes(index) == text.as_bytes())
    }
}

/// The slots in which `text` may be, in order and without end.
#[inline]
pub fn probes(text: &str, slots: usize) -> impl Iterator<Item = usize> + use<> {
    // 2^64 over the golden ratio: multiplying by it carries every bit into the high ones.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u64| (hash.rotate_left(32) ^ word).wrapping_mul(SPREAD);
    let bytes = text.as_bytes();
    // The last bytes are read as one number, though it may overlap the words before them.
    let end = match (bytes.last_chunk(), bytes.first_chunk().zip(bytes.last_chunk())) {
        (Some(&last), _) => u64::from_le_bytes(last),
        (_, Some((&low, &high))) => {
            u64::from(u32::from_le_bytes(high)) << 32 | u64::from(u32::from_le_bytes(low))
        }
        _ => bytes.iter().fold(0, |end, &byte| end << 8 | u64::from(byte)),
    };
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    let hash = words.fold(mix(bytes.len() as u64, end), mix);
    ((hash >> 40) as usize..).map(move |slot| slot & (slots - 1))
}
