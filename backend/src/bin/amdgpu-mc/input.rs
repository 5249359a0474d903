//! The input, one line at a time, in memory that does not grow with it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    mem,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memchr2;

const BUFFER_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 16 << 20;

pub(crate) struct Input {
    name: String,
    reader: BufReader<Box<dyn Read>>,
    /// The current line, with its ending.
    pub(crate) line: String,
    /// Its number, from 1.
    pub(crate) number: u64,
}

impl Input {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let name = path.map_or("<stdin>".to_owned(), |path| path.display().to_string());
        let bytes: Box<dyn Read> = match path {
            Some(path) => {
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
        Ok(Self { name, reader, line: String::new(), number: 0 })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Moves to the next line, and tells whether there is one.
    pub(crate) fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        let mut bytes = mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.read_line(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        ensure!(
            bytes.len() < MAX_LINE_BYTES,
            "{}:{}: a line must be shorter than {} MiB",
            self.name,
            self.number,
            MAX_LINE_BYTES >> 20
        );
        self.line = String::from_utf8(bytes)?;
        Ok(!self.line.is_empty())
    }

    /// A line ends in LF, CR LF or CR.
    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<()> {
        while line.len() < MAX_LINE_BYTES {
            let ready = self.reader.fill_buf()?;
            let end = memchr2(b'\n', b'\r', ready);
            let length = end.map_or(ready.len(), |end| end + 1);
            line.extend_from_slice(&ready[..length]);
            self.reader.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        if line.ends_with(b"\r") && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        Ok(())
    }

    /// Whether the next line may have to be waited for, as when someone is typing it.
    pub(crate) fn may_block(&self) -> bool {
        self.reader.buffer().is_empty()
    }
}
