//! Follows `/* */` comments, which unlike the others can span lines.

use anyhow::Result;
use memchr::memchr;

use crate::input::{Line, Position, check_length};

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
    pub(crate) fn strip<'a>(
        &'a mut self,
        line: Line<'a>,
        source: &str,
    ) -> Result<Option<Line<'a>>> {
        if self.open.is_none() && memchr(b'*', line.text.as_bytes()).is_none() {
            return Ok(Some(line));
        }
        let text = self.without_comments(line);
        let number = if let Some(first) = self.held.take() {
            self.kept.truncate(self.kept.trim_end().len());
            self.kept.extend([" ", text.trim_start()]);
            check_length(self.kept.len(), source, first)?;
            first
        } else {
            self.kept = text;
            line.number
        };
        if self.open.is_none() {
            return Ok(Some(Line { number, text: &self.kept }));
        }
        self.held = (!self.kept.trim_end().is_empty()).then_some(number);
        Ok(None)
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
