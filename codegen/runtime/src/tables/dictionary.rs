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

impl Default for Dictionary {
    fn default() -> Self {
        Self { strings: Strings::default(), slots: &[0] }
    }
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
    #[inline(always)]
    pub fn position(&self, text: impl AsRef<[u8]>) -> Option<usize> {
        let text = text.as_ref();
        for slot in probes(text, self.slots.len()) {
            let index = usize::from(self.slots[slot]).checked_sub(1)?;
            if self.strings.is(index, text) {
                return Some(index);
            }
        }
        None
    }
}

/// The last eight bytes or fewer, as one number.
#[inline(always)]
fn tail(bytes: &[u8]) -> u64 {
    match (bytes.last_chunk(), bytes.first_chunk().zip(bytes.last_chunk()), bytes) {
        (Some(&last), ..) => u64::from_le_bytes(last),
        (_, Some((&low, &high)), _) => {
            u64::from(u32::from_le_bytes(high)) << 32 | u64::from(u32::from_le_bytes(low))
        }
        (.., []) => 0,
        _ => {
            u32::from_le_bytes([bytes[0], bytes[bytes.len() / 2], bytes[bytes.len() - 1], 0]).into()
        }
    }
}

/// The slots in which the text `bytes` may be, in order and without end.
#[inline(always)]
pub fn probes(bytes: &[u8], slots: usize) -> impl Iterator<Item = usize> + use<> {
    // 2^64 over the golden ratio: multiplying by it carries every bit into the high ones.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, word: u64| (hash.rotate_left(32) ^ word).wrapping_mul(SPREAD);
    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    let hash = words.fold(mix(bytes.len() as u64, tail(bytes)), mix);
    ((hash >> 40) as usize..).map(move |slot| slot & (slots - 1))
}
