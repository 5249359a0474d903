//! A place in one file, and stepping over the blanks and comments there.

use super::Result;
use super::files::Visit;
use crate::{Diagnostic, Span};

/// Whether `byte` can be part of a name, a keyword or a number.
#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

pub(super) struct Cursor<'f> {
    pub text: &'f str,
    pub at: usize,
    base: u32,
}

impl<'f> Cursor<'f> {
    pub(super) fn new(visit: Visit<'f>) -> Self {
        Self { text: &visit.file.text, at: 0, base: visit.base }
    }

    pub(super) fn rest(&self) -> &'f [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The span offset of the byte at `offset`.
    pub(super) fn source_of(&self, offset: usize) -> u32 {
        self.base + offset as u32
    }

    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.source_of(start), end: self.source_of(end) }
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start, self.at)
    }

    pub(super) fn error_here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(self.at, self.at + 1), message)
    }

    #[inline(always)]
    pub(super) fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !is_skipped(byte)).unwrap_or(rest.len());
    }

    #[inline(always)]
    pub(super) fn word(&mut self) -> &'f str {
        let start = self.at;
        self.skip_while(is_word_byte);
        &self.text[start..self.at]
    }

    /// Stops before the line end.
    pub(super) fn skip_line(&mut self) {
        let rest = self.rest();
        self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
    }

    /// Skips blanks and comments up to the end of the line.
    pub(super) fn skip_inline_trivia(&mut self) -> Result {
        loop {
            match self.rest() {
                [b' ' | b'\t', ..] => self.at += 1,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    /// Skips blanks, comments and line ends.
    pub(super) fn skip_trivia(&mut self) -> Result {
        self.skip_inline_trivia()?;
        while self.rest().first() == Some(&b'\n') {
            self.at += 1;
            self.skip_inline_trivia()?;
        }
        Ok(())
    }

    fn skip_block_comment(&mut self) -> Result {
        let opening = self.span(self.at, self.at + 2);
        let mut depth = 0;
        loop {
            match self.rest() {
                [b'/', b'*', ..] => depth += 1,
                [b'*', b'/', ..] => depth -= 1,
                [_, ..] => {
                    self.at += 1;
                    continue;
                }
                [] => return Err(Diagnostic::error(opening, "this comment is never closed")),
            }
            self.at += 2;
            if depth == 0 {
                return Ok(());
            }
        }
    }
}
