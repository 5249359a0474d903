//! The output: instructions on their way to the writer, and errors.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
    mem,
    ops::Range,
};

use anyhow::Result;
use tdgen_amdgpu::Instruction;

use crate::{
    input::Line,
    writer::{Batch, Writer},
};

/// How much may gather before it is passed on.
const BATCH_LINES: usize = 512;
const ERROR_BYTES: usize = 64 << 10;

/// Longer lines are not shown in errors.
const MAX_SHOWN_BYTES: usize = 400;

/// A place in the input. Both numbers count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
}

pub(crate) struct Listing {
    writer: Writer,
    batch: Batch,
    source: String,
    errors: String,
    is_clean: bool,
}

impl Listing {
    pub(crate) fn new(source: &str, writer: Writer) -> Self {
        let (batch, source, errors) = (Batch::default(), source.to_owned(), String::new());
        Self { writer, batch, source, errors, is_clean: true }
    }

    #[inline]
    pub(crate) fn instruction(&mut self, instruction: &Instruction, bytes: &[u8]) -> Result<()> {
        self.batch.instructions.push(*instruction);
        self.batch.lines.push(Some(bytes.len()));
        self.batch.bytes.extend_from_slice(bytes);
        self.flush_if_full()
    }

    pub(crate) fn blank_line(&mut self) -> Result<()> {
        self.batch.lines.push(None);
        self.flush_if_full()
    }

    pub(crate) fn error(&mut self, at: Position, message: impl Display) -> Result<()> {
        self.is_clean = false;
        writeln!(self.errors, "{}:{}:{}: error: {message}", self.source, at.line, at.column)?;
        self.flush_if_full()
    }

    /// An error with its line, and a mark under the bytes of `span`.
    pub(crate) fn error_in(
        &mut self,
        Line { number, text: line }: Line,
        span: Range<usize>,
        message: impl Display,
    ) -> Result<()> {
        let (before, blamed) = (&line[..span.start], &line[span]);
        self.error(Position { line: number, column: before.chars().count() + 1 }, message)?;
        if line.len() <= MAX_SHOWN_BYTES {
            let indent = before.replace(|c| c != '\t', " ");
            let tail = "~".repeat(blamed.chars().count().saturating_sub(1));
            let line = line.trim_end().replace(|c: char| c.is_control() && c != '\t', "?");
            writeln!(self.errors, "{line}\n{indent}^{tail}")?;
        }
        Ok(())
    }

    pub(crate) fn note(&mut self, message: impl Display) -> Result<()> {
        Ok(writeln!(self.errors, "note: {message}")?)
    }

    #[inline]
    fn flush_if_full(&mut self) -> Result<()> {
        let has_room = self.batch.lines.len() < BATCH_LINES && self.errors.len() < ERROR_BYTES;
        if has_room { Ok(()) } else { self.flush() }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        // The exit status still tells of errors that could not be shown.
        _ = io::stderr().write_all(self.errors.as_bytes());
        self.errors.clear();
        let next = self.batch.with_same_room();
        self.writer.send(mem::replace(&mut self.batch, next))
    }

    /// Writes what is left, and tells whether there were no errors.
    pub(crate) fn finish(mut self) -> Result<bool> {
        let sent = self.flush();
        self.writer.finish().and(sent).map(|()| self.is_clean)
    }
}
