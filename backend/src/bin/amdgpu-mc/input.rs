//! The input, one line at a time, in memory that does not grow with it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    mem,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

const BUFFER_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 16 << 20;

pub(crate) struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    /// Some whole lines, and where the next of them starts.
    block: String,
    next: usize,
    /// The number of the last line that was given.
    number: u64,
}

/// A line with its ending, which is LF, CR LF or CR.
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
pub(crate) fn check_length(length: usize, source: &str, number: u64) -> Result<()> {
    let most = MAX_LINE_BYTES >> 20;
    ensure!(length < MAX_LINE_BYTES, "{source}:{number}: a line must be shorter than {most} MiB");
    Ok(())
}

impl Input {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
        let bytes: Box<dyn Read> = match path {
            Some(path) => {
                // It would open, and fail only after the output had been emptied.
                ensure!(!path.is_dir(), "cannot read {name}: it is a directory");
                Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?)
            }
            None => Box::new(io::stdin()),
        };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(BufReader::with_capacity(BUFFER_BYTES, bytes));
        let reader = BufReader::with_capacity(BUFFER_BYTES, Box::new(text) as _);
        Ok(Self { name, reader, block: String::new(), next: 0, number: 0 })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    #[inline]
    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        if self.next == self.block.len() {
            self.refill().with_context(|| format!("cannot read {}", self.name))?;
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
    fn refill(&mut self) -> Result<()> {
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
        if bytes.ends_with(b"\r") && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        (self.block, self.next) = (String::from_utf8(bytes)?, 0);
        Ok(())
    }

    /// Whether the next line may have to be waited for, as when someone is typing it.
    pub(crate) fn may_block(&self) -> bool {
        self.next == self.block.len() && memchr2(b'\n', b'\r', self.reader.buffer()).is_none()
    }
}
