//! The input, one line at a time, in memory that does not grow with it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    mem,
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::Error;

const BUFFER_BYTES: usize = 64 << 10;
pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;

pub(crate) struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    /// Some whole lines, and where the next of them starts.
    block: String,
    next: usize,
    /// The number of the last line that was given.
    number: u64,
    /// The block ends in CR, so an LF that comes next belongs to its last line.
    ends_in_cr: bool,
}

/// A line, which ends at LF, CR LF or CR.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) text: &'a str,
}

/// A place in the input. Both numbers count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
}

/// Refuses the line with this `number` in `source`, if it is too long.
#[inline]
pub(crate) fn check_length(length: usize, source: &str, number: u64) -> Result<(), Error> {
    if length < MAX_LINE_BYTES { Ok(()) } else { Err(Error::LongLine(source.to_owned(), number)) }
}

fn open_file(path: &Path) -> io::Result<File> {
    // A directory would open, and fail only after the output had been emptied.
    if path.is_dir() { Err(io::Error::other("it is a directory")) } else { File::open(path) }
}

impl Input {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Error> {
        let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
        let input = match path {
            Some(path) => open_file(path).and_then(|file| Self::new(name.clone(), file)),
            None => Self::new(name.clone(), io::stdin()),
        };
        input.map_err(|cause| Error::Read(name, cause))
    }

    fn new(name: String, bytes: impl Read + 'static) -> io::Result<Self> {
        // Lines are passed on whenever a buffer runs out, so the smallest one sets the size of jobs.
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(
                BufReader::with_capacity(BUFFER_BYTES, bytes),
                vec![0; BUFFER_BYTES],
            )?;
        let reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(text) as _);
        Ok(Self { name, reader, block: String::new(), next: 0, number: 0, ends_in_cr: false })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    #[inline]
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>, Error> {
        if self.next == self.block.len() {
            self.refill().map_err(|cause| Error::Read(self.name.clone(), cause))?;
        }
        let rest = &self.block[self.next..];
        let length = match memchr2(b'\n', b'\r', rest.as_bytes()) {
            Some(end) => end + 1 + usize::from(rest.as_bytes()[end..].starts_with(b"\r\n")),
            None => rest.len(),
        };
        self.next += length;
        self.number += 1;
        check_length(length, &self.name, self.number)?;
        Ok((length != 0).then(|| Line { number: self.number, text: &rest[..length] }))
    }

    /// Reads all the whole lines that are ready, and at least one.
    fn refill(&mut self) -> io::Result<()> {
        if self.ends_in_cr && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut bytes = mem::take(&mut self.block).into_bytes();
        bytes.clear();
        while bytes.len() < MAX_LINE_BYTES {
            let ready = self.reader.fill_buf()?;
            let end = memrchr2(b'\n', b'\r', ready);
            let length = end.map_or(ready.len(), |end| end + 1);
            bytes.extend_from_slice(&ready[..length]);
            self.reader.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        self.ends_in_cr = bytes.ends_with(b"\r");
        (self.block, self.next) = (String::from_utf8(bytes).map_err(io::Error::other)?, 0);
        Ok(())
    }

    /// Whether the next line may have to be waited for, as when someone is typing it.
    #[inline]
    pub(crate) fn may_block(&self) -> bool {
        self.next == self.block.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_a_read_ends() {
        let bytes = b"one\r\ntwo\r\r\n\nfive\rsix\r\n";
        for cut in 0..bytes.len() {
            let mut input = Input::new(String::new(), bytes[..cut].chain(&bytes[cut..])).unwrap();
            let mut lines = Vec::new();
            while let Some(line) = input.next_line().unwrap() {
                lines.push(format!("{}:{}", line.number, line.text.trim_end()));
            }
            assert_eq!(lines, ["1:one", "2:two", "3:", "4:", "5:five", "6:six"], "cut at {cut}");
        }
    }
}
