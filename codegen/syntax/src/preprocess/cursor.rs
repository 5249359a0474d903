//! Stepping over the lexical elements of one file.

use std::borrow::Cow;

use super::Result;
use super::files::Visit;
use crate::token::{Kind, Token};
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

    /// Steps over the token at the cursor, whose first byte is `first`.
    #[inline(always)]
    pub(super) fn token(&mut self, first: u8) -> Result<Token<'f>> {
        let start = self.at;
        let kind = match first {
            _ if is_word_byte(first) => Kind::of_word(self.word().as_bytes()),
            b'"' => self.string().map(|_| Kind::String)?,
            b'[' if self.rest().starts_with(b"[{") => self.code().map(|()| Kind::Code)?,
            b'!' | b'$' => self.sigil_and_word(first),
            _ => self.punctuation(first)?,
        };
        Ok(Token { kind, text: &self.text[start..self.at], start: self.source_of(start) })
    }

    /// What follows a sigil is never a keyword.
    #[inline]
    fn sigil_and_word(&mut self, sigil: u8) -> Kind {
        self.at += 1;
        match (sigil, self.word().as_bytes()) {
            (_, []) | (b'$', [b'0'..=b'9', ..]) => Kind::Stray,
            (b'$', _) => Kind::Label,
            (_, b"cond") => Kind::Cond,
            _ => Kind::Operator,
        }
    }

    #[inline(always)]
    fn punctuation(&mut self, first: u8) -> Result<Kind> {
        self.at += 1;
        let is_sign = |cursor: &Self| cursor.rest().first().is_some_and(u8::is_ascii_digit);
        Ok(match (Kind::of_punctuation(first), first) {
            (Some(kind), _) => kind,
            (_, b'.') if self.rest().starts_with(b"..") => {
                self.at += 2;
                Kind::Through
            }
            (_, b'.') => Kind::Dot,
            (_, b'+') if is_sign(self) => Kind::Plus,
            (_, b'-') if is_sign(self) => Kind::Minus,
            (_, b'-') => Kind::Through,
            _ => self.stray(first)?,
        })
    }

    /// Steps over the rest of a character that starts no token.
    #[cold]
    fn stray(&mut self, first: u8) -> Result<Kind> {
        if first == 0 {
            let error = Diagnostic::error(self.span_from(self.at - 1), "unexpected NUL character");
            return Err(error.help("UTF-16 is read only when it starts with a byte-order mark"));
        }
        while !self.text.is_char_boundary(self.at) {
            self.at += 1;
        }
        Ok(Kind::Stray)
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
    fn code(&mut self) -> Result {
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
