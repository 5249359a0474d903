//! Stepping over one token.

use std::borrow::Cow;

use super::Result;
use super::cursor::{Cursor, is_word_byte};
use crate::Diagnostic;
use crate::token::{Kind, Token};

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

impl<'f> Cursor<'f> {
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
            (_, b"switch") => Kind::Switch,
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
