//! What is left of a statement, and what can be wrong with it.

use std::{fmt::Display, ops::Range};

use tdgen_runtime::tables::ProgramTable;

use super::super::comments::{Statement, quoted_length};
use super::super::input::Position;
use super::origins::{Context, Location};

/// Columns further right are counted in bytes, since counting characters for each would be quadratic.
const MAX_COUNTED_BYTES: usize = 400;

/// What is wrong with a statement. It is reported at its place, and the rest is still assembled.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub(super) span: Range<usize>,
    pub(super) message: String,
    pub(super) note: Option<String>,
}

impl Mistake {
    #[cold]
    pub(super) fn new(span: Range<usize>, message: impl Display) -> Self {
        Self { span, message: message.to_string(), note: None }
    }

    pub(super) fn with_note(self, note: Option<String>) -> Self {
        Self { note, ..self }
    }
}

/// The text of one statement that is not read yet. It starts and ends with no blank.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'t> {
    line: Statement<'t>,
    context: Context,
    at: usize,
    end: usize,
}

impl<'t> Arguments<'t> {
    #[inline]
    pub(super) fn new(line: Statement<'t>, context: Context, span: Range<usize>) -> Self {
        let end = span.start + line.line.text[span.clone()].trim_ascii_end().len();
        let mut arguments = Self { line, context, at: span.start, end };
        arguments.advance(0);
        arguments
    }

    pub(super) fn within(&self, span: Range<usize>) -> Self {
        Self::new(self.line, self.context, span)
    }

    pub(super) fn statement(&self) -> Statement<'t> {
        self.line
    }

    #[inline]
    pub(super) fn rest(&self) -> &'t str {
        &self.line.line.text[self.at..self.end]
    }

    #[inline]
    pub(super) fn position(&self) -> usize {
        self.at
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.at..self.end
    }

    /// The text that has been read since `start`.
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..start + self.line.line.text[start..self.at].trim_ascii_end().len()
    }

    pub(super) fn location(&self) -> Location {
        self.location_of(self.at)
    }

    pub(super) fn location_of(&self, at: usize) -> Location {
        let (line, Range { start, .. }) = self.line.locate(at..at);
        let column = if start < MAX_COUNTED_BYTES && !line.text.as_bytes()[..start].is_ascii() {
            line.text[..start].chars().count()
        } else {
            start
        };
        Location::new(self.context, Position { line: line.number, column: column + 1 })
    }

    #[inline]
    pub(super) fn is_done(&self) -> bool {
        self.at == self.end
    }

    /// Takes `length` bytes, and any blanks after them.
    #[inline]
    pub(super) fn advance(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest().split_at(length);
        self.at = self.end - rest.trim_ascii_start().len();
        taken
    }

    pub(super) fn take_rest(&mut self) -> &'t str {
        self.advance(self.end - self.at)
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: char) -> bool {
        self.rest().starts_with(mark).then(|| self.advance(mark.len_utf8())).is_some()
    }

    #[inline]
    pub(super) fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<&'t str> {
        let length = self.rest().find(|c| !is_wanted(c)).unwrap_or(self.end - self.at);
        (length > 0).then(|| self.advance(length))
    }

    #[inline]
    pub(super) fn digits(&mut self) -> Option<&'t str> {
        self.take_while(|c| c.is_ascii_digit())
    }

    /// A symbol as it is written, with any quotes.
    #[inline]
    pub(super) fn name(&mut self, table: &ProgramTable) -> Option<&'t str> {
        table.symbol_length(self.rest().as_bytes()).map(|length| self.advance(length))
    }

    /// The text up to the next comma or blank.
    pub(super) fn word(&mut self) -> Option<&'t str> {
        self.take_while(|c| c != ',' && !c.is_ascii_whitespace())
    }

    /// An error at what comes next.
    #[cold]
    pub(super) fn expected(&self, what: &str) -> Mistake {
        let length = { *self }.word().map_or(self.rest().len().min(1), str::len);
        Mistake::new(self.at..self.at + length, format_args!("expected {what}"))
    }

    pub(super) fn expect(&mut self, mark: char) -> Result<(), Mistake> {
        self.eat(mark).then_some(()).ok_or_else(|| self.expected(&format!("`{mark}`")))
    }

    #[inline]
    pub(super) fn expect_end(&self) -> Result<(), Mistake> {
        self.is_done().then_some(()).ok_or_else(|| self.expected("the end of the statement"))
    }

    /// Calls `item` for each of some things that have commas between them.
    #[inline]
    pub(super) fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        let mut has_more = !self.is_done();
        while has_more {
            item(self)?;
            has_more = self.eat(',');
        }
        Ok(())
    }

    pub(super) fn has_string(&self) -> bool {
        self.rest().starts_with('"')
    }

    /// The bytes of a string, with the escapes of C.
    pub(super) fn string(&mut self) -> Result<Vec<u8>, Mistake> {
        if !self.has_string() {
            return Err(self.expected("a string"));
        }
        let (start, text) = (self.at, self.advance(quoted_length(self.rest().as_bytes())));
        let refuse = |message| Mistake::new(start..start + text.len(), message);
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(refuse(
                "this string is not UTF-8: save the file as UTF-8, or write its bytes as escapes",
            ));
        }
        unescape(&text.as_bytes()[1..]).map_err(refuse)
    }

    /// A string that is a name or a message.
    pub(super) fn text(&mut self) -> Result<String, Mistake> {
        let start = self.at;
        String::from_utf8(self.string()?)
            .map_err(|_| Mistake::new(self.since(start), "this must be UTF-8"))
    }

    /// A string, or else a word.
    pub(super) fn text_or_word(&mut self, what: &str) -> Result<String, Mistake> {
        if self.has_string() {
            self.text()
        } else {
            self.word().map(str::to_owned).ok_or_else(|| self.expected(what))
        }
    }
}

/// `text` is what follows the opening quote.
fn unescape(mut text: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut bytes = Vec::with_capacity(text.len());
    let number = |text: &mut &[u8], radix, most| {
        let length =
            text.iter().take(most).take_while(|&&byte| char::from(byte).is_digit(radix)).count();
        let digits =
            str::from_utf8(text.split_off(..length).unwrap_or_default()).unwrap_or_default();
        u8::from_str_radix(digits, radix).map_err(|_| "an escape in this string is not a byte")
    };
    loop {
        bytes.push(match *text.split_off_first().ok_or("this string is never closed")? {
            b'"' => return Ok(bytes),
            b'\\' if matches!(text.first(), Some(b'0'..=b'7')) => number(&mut text, 8, 3)?,
            b'\\' => match *text.split_off_first().ok_or("this string is never closed")? {
                b'x' | b'X' => number(&mut text, 16, usize::MAX)?,
                b'a' => 0x07,
                b'b' => 0x08,
                b't' => b'\t',
                b'n' => b'\n',
                b'v' => 0x0b,
                b'f' => 0x0c,
                b'r' => b'\r',
                mark @ (b'"' | b'\'' | b'\\') => mark,
                _ => return Err("this string has an unknown escape"),
            },
            byte => byte,
        });
    }
}
