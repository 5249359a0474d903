//! Gathers a line's many short pieces, so that the caller's output is written once.

use core::{
    fmt::{self, Write},
    ops::Range,
};

use crate::tables::Strings;

const CAPACITY: usize = 192;

/// A pooled string of up to this many bytes is copied as one block, whatever its length.
const BLOCK: usize = 32;

/// It is aligned, and checked in whole blocks, because that is where `from_utf8` is quick.
#[repr(C, align(16))]
pub(super) struct Buffer<W: ?Sized> {
    bytes: [u8; CAPACITY + BLOCK],
    length: usize,
    out: W,
}

impl<W> Buffer<W> {
    #[inline]
    pub(super) fn new(out: W) -> Self {
        Self { bytes: [0; CAPACITY + BLOCK], length: 0, out }
    }
}

impl<W: Write + ?Sized> Buffer<W> {
    /// Adds the string at `index` in `pool`.
    #[inline(always)]
    pub(super) fn write_pooled(&mut self, pool: &Strings, index: usize) -> fmt::Result {
        let Range { start, end } = pool.span(index);
        match pool.text.as_bytes().get(start..start + BLOCK) {
            Some(block) if end - start <= BLOCK && self.length <= CAPACITY - BLOCK => {
                self.bytes[self.length..][..BLOCK].copy_from_slice(block);
                self.length += end - start;
                Ok(())
            }
            _ => self.write_str(pool.get(index)),
        }
    }

    #[inline]
    pub(super) fn flush(&mut self) -> fmt::Result {
        let length = core::mem::take(&mut self.length);
        self.bytes[length..][..BLOCK].fill(0);
        let padded = str::from_utf8(&self.bytes[..length.next_multiple_of(BLOCK)]);
        self.out.write_str(&padded.or(Err(fmt::Error))?[..length])
    }

    #[cold]
    fn overflow(&mut self, text: &str) -> fmt::Result {
        self.flush()?;
        self.out.write_str(text)
    }
}

impl<W: Write + ?Sized> Write for Buffer<W> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        if end > CAPACITY {
            return self.overflow(text);
        }
        self.bytes[self.length..end].copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }

    #[inline]
    fn write_char(&mut self, character: char) -> fmt::Result {
        self.write_str(character.encode_utf8(&mut [0; 4]))
    }
}

#[cfg(test)]
mod tests {
    use arrayvec::ArrayString;

    use super::{Buffer, Strings, Write};

    #[test]
    fn text_of_any_length_arrives_whole() {
        // The block of "a" ends inside a character.
        let pool =
            Strings { text: "a  ééééééééééééééééé z ", starts: &[0, 2, 38, 40] };
        for count in 0..100 {
            let mut buffer = Buffer::new(ArrayString::<4096>::new());
            let mut expected = ArrayString::<4096>::new();
            for index in (0..count).map(|turn| if turn % 7 == 6 { 1 + turn % 2 } else { 0 }) {
                buffer.write_pooled(&pool, index).unwrap();
                buffer.write_char('±').unwrap();
                write!(expected, "{}±", pool.get(index)).unwrap();
            }
            buffer.write_pooled(&pool, 0).and_then(|()| buffer.flush()).unwrap();
            assert_eq!(buffer.out.strip_suffix('a'), Some(&*expected));
        }
    }
}
