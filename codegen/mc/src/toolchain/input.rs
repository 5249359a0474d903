//! The input, some whole lines at a time.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use super::Error;

const BUFFER_BYTES: usize = 64 << 10;
pub(crate) const MAX_LINE_BYTES: usize = 16 << 20;

pub(crate) struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    /// The last block ends in CR, so an LF that comes next belongs to its last line.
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

/// Bytes to read, and what messages call them.
pub(crate) struct Source {
    pub(crate) name: String,
    bytes: Box<dyn Read>,
}

impl Source {
    /// The file at `path`, or else standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Error> {
        match path.map(File::open) {
            Some(Ok(file)) => Ok(Self::of(path, file)),
            Some(Err(cause)) => Err(Error::Read(Self::of(path, io::empty()).name, cause)),
            None => Ok(Self::of(None, io::stdin())),
        }
    }

    pub(crate) fn of(path: Option<&Path>, bytes: impl Read + 'static) -> Self {
        Self {
            name: path.map_or("<stdin>".to_owned(), |path| path.display().to_string()),
            bytes: Box::new(bytes),
        }
    }

    /// At most `limit` bytes, after the first `skipped`.
    pub(crate) fn read(mut self, skipped: u64, limit: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let outcome = io::copy(&mut self.bytes.by_ref().take(skipped), &mut io::sink());
        let outcome = outcome.and_then(|_| self.bytes.take(limit).read_to_end(&mut bytes));
        outcome.map(|_| bytes).map_err(|cause| Error::Read(self.name, cause))
    }
}

impl Input {
    pub(crate) fn new(Source { name, bytes }: Source) -> Result<Self, Error> {
        // Lines are passed on whenever a buffer runs out, so the smallest one sets the size of jobs.
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(BufReader::with_capacity(BUFFER_BYTES, bytes), vec![0; BUFFER_BYTES])
            .map_err(|cause| Error::Read(name.clone(), cause))?;
        let reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(text) as _);
        Ok(Self { name, reader, ends_in_cr: false })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// All the whole lines that are ready, and at least one. A line that is too long is cut short, but
    /// not so short as to pass [`check_length`].
    pub(crate) fn next_block(&mut self) -> Result<Option<String>, Error> {
        let block = self.read_block().map_err(|cause| Error::Read(self.name.clone(), cause))?;
        Ok(Some(block).filter(|block| !block.is_empty()))
    }

    fn read_block(&mut self) -> io::Result<String> {
        if self.ends_in_cr && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        let mut bytes = Vec::new();
        while bytes.len() < MAX_LINE_BYTES + BUFFER_BYTES {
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
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}

/// The lines of `block`, each with its end.
#[inline]
pub(crate) fn lines(mut block: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match memchr2(b'\n', b'\r', block.as_bytes()) {
            Some(end) => end + 1 + usize::from(block.as_bytes()[end..].starts_with(b"\r\n")),
            None => block.len(),
        };
        let line;
        (line, block) = block.split_at(length);
        Some(line).filter(|line| !line.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_the_same_wherever_a_read_ends() {
        let bytes = b"one\r\ntwo\r\r\n\nfive\rsix\r\n";
        for cut in 0..bytes.len() {
            let mut input =
                Input::new(Source::of(None, bytes[..cut].chain(&bytes[cut..]))).unwrap();
            let mut all = Vec::new();
            while let Some(block) = input.next_block().unwrap() {
                all.extend(lines(&block).map(|line| line.trim_end().to_owned()));
            }
            assert_eq!(all, ["one", "two", "", "", "five", "six"], "cut at {cut}");
        }
    }
}
