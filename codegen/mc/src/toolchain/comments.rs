//! Follows `/* */` comments, which unlike the others can span lines.

use std::ops::Range;

use memchr::memchr;

use super::{
    Error,
    input::{Line, Position, check_length},
};

/// One line, or several that a comment has joined.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    /// All of the text, under the number of its first line.
    pub(crate) line: Line<'a>,
    pub(crate) continuations: &'a [Continuation],
}

/// A further line of a statement.
#[derive(Clone, Copy)]
pub(crate) struct Continuation {
    number: u64,
    /// Where it starts in the statement's text.
    start: usize,
}

impl<'a> Statement<'a> {
    /// The line of the input in which `span` starts, and the part of `span` that is in that line.
    pub(crate) fn locate(&self, span: Range<usize>) -> (Line<'a>, Range<usize>) {
        let count = self.continuations.partition_point(|line| line.start <= span.start);
        let (begun, later) = self.continuations.split_at(count);
        let first = Continuation { number: self.line.number, start: 0 };
        let &Continuation { number, start } = begun.last().unwrap_or(&first);
        let end = later.first().map_or(self.line.text.len(), |next| next.start);
        let line = Line { number, text: &self.line.text[start..end] };
        (line, span.start - start..span.end.min(end) - start)
    }
}

/// The length of the string or the character in quotes that `text` starts with, or else 0. A string
/// that is never closed takes the rest.
#[inline]
pub(crate) fn quoted_length(text: &[u8]) -> usize {
    match *text {
        [b'"', ..] => {
            let mut at = 1;
            while let Some(&byte) = text.get(at).filter(|&&byte| byte != b'"') {
                at += 1 + usize::from(byte == b'\\');
            }
            text.len().min(at + 1)
        }
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', _, b'\'', ..] => 3,
        _ => 0,
    }
}

pub(crate) struct BlockComments<'a> {
    /// What starts a comment that ends with its line, and in which `/*` means nothing.
    markers: &'a [&'a str],
    /// Where the comment that is open began.
    open: Option<Position>,
    /// The last statement that had a comment, without it.
    kept: String,
    continuations: Vec<Continuation>,
    /// If a comment has interrupted that statement, the number of its first line.
    held: Option<u64>,
}

impl<'m> BlockComments<'m> {
    pub(crate) fn new(markers: &'m [&'m str]) -> Self {
        Self { markers, open: None, kept: String::new(), continuations: Vec::new(), held: None }
    }

    pub(crate) fn open(&self) -> Option<Position> {
        self.open
    }

    /// `line` with blanks for its comments, so that columns stay as they are. A statement is held
    /// back until a comment inside it ends, and then given whole.
    #[inline]
    pub(crate) fn strip<'a>(
        &'a mut self,
        line: Line<'a>,
        source: &str,
    ) -> Result<Option<Statement<'a>>, Error> {
        if self.open.is_none() && memchr(b'*', line.text.as_bytes()).is_none() {
            return Ok(Some(Statement { line, continuations: &[] }));
        }
        let text = self.without_comments(line);
        let number = if let Some(first) = self.held.take() {
            self.append(Line { text: &text, ..line });
            check_length(self.kept.len(), source, first)?;
            first
        } else {
            self.kept = text;
            self.continuations.clear();
            line.number
        };
        if self.open.is_none() {
            let line = Line { number, text: &self.kept };
            return Ok(Some(Statement { line, continuations: &self.continuations }));
        }
        self.kept.truncate(self.kept.trim_end().len());
        self.held = (!self.kept.is_empty()).then_some(number);
        Ok(None)
    }

    fn append(&mut self, Line { number, text }: Line) {
        if !text.trim().is_empty() {
            self.kept.push(' ');
            self.continuations.push(Continuation { number, start: self.kept.len() });
            self.kept.push_str(text);
        }
    }

    fn without_comments(&mut self, Line { number, text: mut rest }: Line) -> String {
        let (mut kept, mut column) = (String::new(), 1);
        while let Some(next) = rest.chars().next() {
            let quoted = if self.open.is_none() { quoted_length(rest.as_bytes()) } else { 0 };
            let (text, is_hidden) = match self.open {
                None if self.markers.iter().any(|marker| rest.starts_with(marker)) => (rest, false),
                None if quoted > 0 => (&rest[..quoted], false),
                None if rest.starts_with("/*") => {
                    self.open = Some(Position { line: number, column });
                    (&rest[..2], true)
                }
                Some(_) if rest.starts_with("*/") => {
                    self.open = None;
                    (&rest[..2], true)
                }
                open => (&rest[..next.len_utf8()], open.is_some()),
            };
            kept.extend(text.chars().map(|c| if is_hidden { ' ' } else { c }));
            column += text.chars().count();
            rest = &rest[text.len()..];
        }
        kept
    }
}
