//! Follows `/* */` comments, which unlike the others can span lines.

use memchr::memchr;

use crate::input::{Line, Position};

/// No instruction is this long, so nothing is lost by refusing it at once.
const MAX_HELD_BYTES: usize = 4096;

#[derive(Default)]
pub(crate) struct BlockComments {
    /// Where the comment that is open began.
    open: Option<Position>,
    /// The last line that had a comment, without it.
    kept: String,
    /// If a comment has interrupted the instruction in `kept`, the number of its first line.
    held: Option<u64>,
}

impl BlockComments {
    pub(crate) fn open(&self) -> Option<Position> {
        self.open
    }

    /// `line` with blanks for its comments, so that columns stay as they are. An instruction is
    /// held back until a comment inside it ends, and then given whole.
    #[inline]
    pub(crate) fn strip<'a>(&'a mut self, line: Line<'a>) -> Option<Line<'a>> {
        if self.open.is_none() && memchr(b'*', line.text.as_bytes()).is_none() {
            return Some(line);
        }
        let (mut text, mut number) = (self.without_comments(line), line.number);
        if let Some(first) = self.held.take() {
            (text, number) = (format!("{} {}", self.kept.trim_end(), text.trim_start()), first);
        }
        self.kept = text;
        let is_blank = self.kept.trim().is_empty();
        if self.open.is_some() && (is_blank || self.kept.len() < MAX_HELD_BYTES) {
            self.held = (!is_blank).then_some(number);
            return None;
        }
        Some(Line { number, text: &self.kept })
    }

    fn without_comments(&mut self, Line { number, text: mut rest }: Line) -> String {
        let (mut kept, mut column) = (String::new(), 1);
        while let Some(next) = rest.chars().next() {
            let (text, is_hidden) = match self.open {
                None if rest.starts_with([';', '#']) || rest.starts_with("//") => (rest, false),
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
