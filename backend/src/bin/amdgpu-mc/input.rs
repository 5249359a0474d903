//! The input, one line at a time, in memory that does not grow with it.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: u64 = 16 << 20;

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
        self.line.clear();
        self.number += 1;
        let read = self.reader.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.line);
        let length = read.with_context(|| format!("cannot read {}", self.name))?;
        ensure!(
            (length as u64) < MAX_LINE_BYTES,
            "{}:{}: a line must be shorter than {} MiB",
            self.name,
            self.number,
            MAX_LINE_BYTES >> 20
        );
        Ok(length > 0)
    }

    /// Whether the next line may have to be waited for, as when someone is typing it.
    pub(crate) fn may_block(&self) -> bool {
        self.reader.buffer().is_empty()
    }
}
