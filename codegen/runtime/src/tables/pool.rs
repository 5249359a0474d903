//! Many strings, or many lists, in one allocation-free run.

use core::ops::Range;

/// Strings laid end to end, each followed by one space that keeps the source readable.
#[derive(Debug)]
pub struct Strings {
    /// All the strings.
    pub text: &'static str,
    /// Where each string starts, and then the length of `text`.
    pub starts: &'static [u32],
}

impl Strings {
    /// The number of strings.
    #[inline]
    pub const fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The string at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &'static str {
        &self.text[self.span(index)]
    }

    /// The string at `index`, without the check that it is whole characters.
    #[inline(always)]
    pub(crate) fn bytes(&self, index: usize) -> &'static [u8] {
        &self.text.as_bytes()[self.span(index)]
    }

    /// Whether the string at `index` is `text`. Most are so short that calling `memcmp` costs more.
    #[inline(always)]
    pub(crate) fn is(&self, index: usize, text: &[u8]) -> bool {
        fn ends<const N: usize>(bytes: &[u8]) -> Option<([u8; N], [u8; N])> {
            Some((*bytes.first_chunk()?, *bytes.last_chunk()?))
        }
        let own = self.bytes(index);
        own.len() == text.len()
            && match own.len() {
                1 => own[0] == text[0],
                2..=4 => ends::<2>(own) == ends(text),
                5..=8 => ends::<4>(own) == ends(text),
                9..=16 => ends::<8>(own) == ends(text),
                17..=32 => ends::<16>(own) == ends(text),
                _ => own == text,
            }
    }

    #[inline(always)]
    pub(crate) fn span(&self, index: usize) -> Range<usize> {
        self.starts[index] as usize..self.starts[index + 1] as usize - 1
    }
}

/// Strings that can also be searched.
#[derive(Debug, Default)]
pub struct Names {
    /// The names, in the order of what they name.
    pub strings: Strings,
    /// Their indices in bytewise order of name; empty if they are in that order already.
    pub sorted: &'static [u32],
}

impl Names {
    /// The number of names.
    #[inline]
    pub const fn count(&self) -> usize {
        self.strings.count()
    }

    /// The name at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> &'static str {
        self.strings.get(index)
    }

    /// The index of `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        super::search(self.count(), self.sorted, |index| self.get(index).cmp(name)).next()
    }
}

/// Lists laid end to end.
#[derive(Debug)]
pub struct Lists<E: 'static> {
    /// The elements of all the lists.
    pub items: &'static [E],
    /// Where each list starts, and then the length of `items`.
    pub starts: &'static [u32],
}

impl<E> Lists<E> {
    /// The number of lists.
    #[inline]
    pub const fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The list at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> &'static [E] {
        &self.items[self.starts[index] as usize..self.starts[index + 1] as usize]
    }
}

impl Lists<u8> {
    /// Whether the list at `set`, whose lowest bit stands for `first`, has the bit of `member`.
    #[inline(always)]
    pub(crate) fn has_bit(&self, set: u16, first: u16, member: usize) -> bool {
        let bit = member.wrapping_sub(first.into());
        self.get(set.into()).get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }
}

impl Default for Strings {
    fn default() -> Self {
        Self { text: "", starts: &[0] }
    }
}

impl<E> Default for Lists<E> {
    fn default() -> Self {
        Self { items: &[], starts: &[0] }
    }
}
