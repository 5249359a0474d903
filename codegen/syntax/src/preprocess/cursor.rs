//! Stepping over the lexical elements of one file.

use std::borrow::Cow;

use super::Result;
use super::files::Visit;
use crate::{Diagnostic, Span};

/// Whether `byte` can be part of a name, a keyword or a number.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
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

/// What the escape `\c` stands for in a string.
fn escaped(c: char) -> Option<char> {
    match c {
        '\\' | '\'' | '"' => Some(c),
        'n' => Some('\n'),
        't' => Some('\t'),
        _ => None,
    }
}

/// The content of a string literal that the preprocessor has accepted.
pub(crate) fn unescape(literal: &str) -> Cow<'_, str> {
    let content = &literal[1..literal.len() - 1];
    if !content.contains('\\') {
        return content.into();
    }
    let mut chars = content.chars();
    let next = || match chars.next()? {
        '\\' => escaped(chars.next()?),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

pub(super) struct Cursor<'f> {
    pub text: &'f str,
    pub at: usize,
    base: u32,
}

impl<'f> Cursor<'f> {
    pub(super) fn new(visit: &'f Visit) -> Self {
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

    #[inline]
    pub(super) fn word(&mut self) -> &'f str {
        let (start, rest) = (self.at, self.rest());
        self.at += rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len());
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
                [b' ', b' ', b' ', b' ', ..] => self.at += 4,
                [b' ' | b'\t', ..] => self.at += 1,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    /// Skips blanks, comments and line ends. Tells whether the next token is first on its line.
    pub(super) fn skip_trivia(&mut self) -> Result<bool> {
        let mut starts_line = self.at == 0;
        self.skip_inline_trivia()?;
        while self.rest().first() == Some(&b'\n') {
            starts_line = true;
            self.at += 1;
            self.skip_inline_trivia()?;
        }
        Ok(starts_line)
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

    /// Steps over a string literal, and returns it with its quotes.
    pub(super) fn string(&mut self) -> Result<&'f str> {
        let start = self.at;
        self.at += 1;
        loop {
            let rest = self.rest();
            self.at += memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            match *self.rest() {
                [b'"', ..] => {
                    self.at += 1;
                    return Ok(&self.text[start..self.at]);
                }
                [b'\\', next, ..] if escaped(next.into()).is_some() => self.at += 2,
                [b'\\', _, ..] => {
                    let help = r#"the escapes are \\, \', \", \n and \t"#;
                    return Err(self.error_here("unknown escape in a string").help(help));
                }
                _ => {
                    let message = "this string is not closed on its line";
                    return Err(Diagnostic::error(self.span_from(start), message));
                }
            }
        }
    }

    /// Steps over a `[{ }]` literal.
    pub(super) fn code(&mut self) -> Result {
        let opening = self.span(self.at, self.at + 2);
        self.at += 2;
        // A `}` hides the byte after it, so `}}]` does not end the literal. Files rely on that.
        while let Some(brace) = memchr::memchr(b'}', self.rest()) {
            let Some(&next) = self.rest().get(brace + 1) else { break };
            self.at += brace + 2;
            if next == b']' {
                return Ok(());
            }
        }
        let error = Diagnostic::error(opening, "this `[{` is never closed");
        Err(error.help("it ends at `}]`; if the code itself ends in `}`, put a space after that"))
    }
}
