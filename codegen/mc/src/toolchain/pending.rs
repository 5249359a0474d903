//! The bytes that are read but not yet decoded, and where each is written.

use std::mem;

use super::input::Position;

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
        let mut numerals = text.as_chunks().0;
        // Four at a time spare most of the tests for room.
        while let [a, b, c, d, rest @ ..] = numerals
            && let Some(a) = usual_byte(a)
            && let Some(b) = usual_byte(b)
            && let Some(c) = usual_byte(c)
            && let Some(d) = usual_byte(d)
        {
            self.bytes.extend_from_slice(&[a, b, c, d]);
            numerals = rest;
        }
        for byte in numerals.iter().map_while(usual_byte) {
            self.bytes.push(byte);
        }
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
pub(crate) const fn is_separator(byte: u8) -> bool {
    byte == b',' || byte.is_ascii_whitespace()
}

/// The byte that `text` stands for, if it is like `0x2a` and a separator.
#[inline]
fn usual_byte(text: &[u8; USUAL_LENGTH]) -> Option<u8> {
    let &[zero, x, high, low, after] = text;
    let value = HEX_DIGITS[usize::from(high)] << 4 | HEX_DIGITS[usize::from(low)];
    // Anything amiss makes the value too large, so that one test serves for all.
    let prefix = u16::from_le_bytes([zero, x]) ^ u16::from_le_bytes(*b"0x");
    u8::try_from(u32::from(value | SEPARATORS[usize::from(after)]) | u32::from(prefix) << 8).ok()
}

/// For each character, 0 if it is a separator, or a value too large for a byte.
const SEPARATORS: [u16; 256] = {
    let (mut values, mut code) = ([0x100; 256], 0);
    while code < values.len() {
        if is_separator(code as u8) {
            values[code] = 0;
        }
        code += 1;
    }
    values
};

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
