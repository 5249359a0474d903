//! The bytes that are read but not yet decoded, and where each is written.

use std::mem;

use crate::input::Position;

/// The length of `0x2a,`.
const USUAL_LENGTH: usize = 5;

#[derive(Default)]
pub(crate) struct Pending {
    bytes: Vec<u8>,
    /// The index and the place of the first byte of each run. The others follow at the usual length.
    runs: Vec<(usize, Position)>,
}

impl Pending {
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn push(&mut self, byte: u8, position: Position) {
        self.runs.push((self.bytes.len(), position));
        self.bytes.push(byte);
    }

    /// Takes the bytes that `text` starts with, as long as they are written as tools write them, and
    /// gives the length of their text.
    #[inline]
    pub(crate) fn read_usual(&mut self, text: &[u8], position: Position) -> usize {
        let first = self.bytes.len();
        self.bytes.extend(text.as_chunks().0.iter().map_while(usual_byte));
        if self.bytes.len() > first {
            self.runs.push((first, position));
        }
        (self.bytes.len() - first) * USUAL_LENGTH
    }

    /// Where the byte at `index` is written.
    pub(crate) fn position(&self, index: usize) -> Position {
        let (first, start) = self.runs[self.runs.partition_point(|run| run.0 <= index) - 1];
        Position { column: start.column + (index - first) * USUAL_LENGTH, ..start }
    }

    /// Gives the first `count` bytes, and keeps the rest.
    pub(crate) fn take(&mut self, count: usize) -> Self {
        let mut rest = Self {
            bytes: Vec::with_capacity(self.bytes.capacity()),
            runs: Vec::with_capacity(self.runs.capacity()),
        };
        for index in count..self.bytes.len() {
            rest.push(self.bytes[index], self.position(index));
        }
        self.truncate(count);
        mem::replace(self, rest)
    }

    /// Drops all but the first `count` bytes.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.bytes.truncate(count);
        while self.runs.pop_if(|(first, _)| *first >= count).is_some() {}
    }
}

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    byte == b',' || byte.is_ascii_whitespace()
}

/// The byte that `text` stands for, if it is like `0x2a` and a separator.
#[inline]
fn usual_byte(text: &[u8; USUAL_LENGTH]) -> Option<u8> {
    let &[b'0', b'x', high, low, after] = text else {
        return None;
    };
    let value = HEX_DIGITS[usize::from(high)] << 4 | HEX_DIGITS[usize::from(low)];
    u8::try_from(value).ok().filter(|_| is_separator(after))
}

/// Each character's value as a hexadecimal digit, or one too large for a byte. Digits and letters
/// alternate at random, which a table takes in its stride and a comparison does not.
const HEX_DIGITS: [u16; 256] = {
    let (mut digits, mut code) = ([0x100; 256], 0);
    while code < digits.len() {
        if let Some(digit) = (code as u8 as char).to_digit(16) {
            digits[code] = digit as u16;
        }
        code += 1;
    }
    digits
};
