//! The output: instructions as `llvm-mc` lays them out, and errors.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
    ops::Range,
};

use amdgpu_backend::{Hooks, Printer};
use anyhow::{Context, Result};
use tdgen_amdgpu::{Instruction, Processor};

/// An instruction follows a tab, and is padded to this length if its encoding is shown.
const PADDING: &str = "                                        ";

const FLUSH_BYTES: usize = 64 << 10;

/// Longer lines are not shown in errors.
const MAX_SHOWN_BYTES: usize = 400;

/// A place in the input. Both numbers count from 1.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: usize,
}

pub(crate) struct Listing {
    printer: Printer,
    show_encoding: bool,
    source: String,
    output: Box<dyn Write>,
    text: String,
    errors: String,
    is_clean: bool,
    /// Each byte as `0x00,`.
    numerals: Vec<String>,
}

impl Listing {
    pub(crate) fn new(
        processor: Processor,
        show_encoding: bool,
        source: &str,
        output: Box<dyn Write>,
    ) -> Self {
        Self {
            printer: Printer::new(processor, Hooks),
            show_encoding,
            source: source.to_owned(),
            output,
            text: String::new(),
            errors: String::new(),
            is_clean: true,
            numerals: (0..=u8::MAX).map(|byte| format!("{byte:#04x},")).collect(),
        }
    }

    pub(crate) fn instruction(&mut self, instruction: &Instruction, bytes: &[u8]) -> Result<()> {
        self.text.push('\t');
        let start = self.text.len();
        self.printer.print(instruction, &mut self.text)?;
        if self.show_encoding {
            let length = self.text.len() - start;
            self.text.push_str(&PADDING[length.min(PADDING.len() - 1)..]);
            self.text.push_str("; encoding: [");
            for &byte in bytes {
                self.text.push_str(&self.numerals[usize::from(byte)][..5]);
            }
            self.text.pop();
            self.text.push(']');
        }
        self.end_line()
    }

    pub(crate) fn end_line(&mut self) -> Result<()> {
        self.text.push('\n');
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
        (number, line): (u64, &str),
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

    pub(crate) fn is_clean(&self) -> bool {
        self.is_clean
    }

    fn flush_if_full(&mut self) -> Result<()> {
        if self.text.len() + self.errors.len() < FLUSH_BYTES { Ok(()) } else { self.flush() }
    }

    pub(crate) fn flush(&mut self) -> Result<()> {
        // The exit status still tells of errors that could not be shown.
        _ = io::stderr().write_all(self.errors.as_bytes());
        self.errors.clear();
        let written = self.output.write_all(self.text.as_bytes());
        self.text.clear();
        written.and_then(|()| self.output.flush()).context("cannot write the output")
    }
}
