//! Source files, and places in them.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use encoding_rs::UTF_8;

use crate::raw_bytes;

const UTF_8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A stretch of source text. [`Sources`] knows its file, line and column.
///
/// Each inclusion of a file has offsets of its own, so a span also tells how its file was reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// The place of `text`, whose first byte has the span offset `start`.
    #[inline]
    pub(crate) fn of(text: &str, start: u32) -> Span {
        Span { start, end: start + text.len() as u32 }
    }

    /// From the start of this span to the end of `last`.
    #[must_use]
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// Whether `other` starts inside it.
    pub fn contains(self, other: Span) -> bool {
        (self.start..self.end).contains(&other.start)
    }

    /// The last byte, which for a bracketed phrase is its closing bracket.
    #[must_use]
    pub fn last(self) -> Span {
        Span { start: self.end.saturating_sub(1), end: self.end }
    }
}

/// A place as people name it. Prints as `FILE:LINE:COLUMN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'s> {
    /// The file, spelled as it was found.
    pub path: &'s Path,
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

/// The text of one file, as UTF-8 with `\n` line ends.
#[derive(Debug)]
pub(crate) struct File {
    pub path: PathBuf,
    pub text: String,
    /// Whether `text` has [stand-ins](raw_bytes) for bytes that could not be decoded.
    pub malformed: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl File {
    pub(crate) fn decode(path: PathBuf, bytes: &[u8]) -> File {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let text = match (malformed, encoding == UTF_8) {
            (false, _) if memchr::memchr(raw_bytes::LEAD, text.as_bytes()).is_none() => text,
            (false, _) => raw_bytes::preserve(text.as_bytes()).into(),
            (true, true) => {
                raw_bytes::preserve(bytes.strip_prefix(UTF_8_MARK).unwrap_or(bytes)).into()
            }
            // Half a pair in UTF-16 has no bytes to keep, but must not pass for a character.
            (true, false) => {
                text.replace(char::REPLACEMENT_CHARACTER, &raw_bytes::preserve(b"\xff")).into()
            }
        };
        let text = match memchr::memchr(b'\r', text.as_bytes()) {
            Some(_) => text.replace("\r\n", "\n").replace('\r', "\n"),
            None => text.into_owned(),
        };
        File { path, text, malformed, line_starts: OnceLock::new() }
    }

    /// The number of the line that holds `offset`, and its bytes without the line end.
    fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let starts = self.line_starts.get_or_init(|| {
            let after_newlines = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(after_newlines).collect()
        });
        let number = starts.partition_point(|&start| start <= offset);
        let end = starts.get(number).map_or(self.text.len(), |next| next - 1);
        (number, starts[number - 1]..end)
    }
}

/// One visit of the preprocessor to a file.
#[derive(Debug)]
struct Inclusion {
    /// The span offset of the file's first byte.
    base: u32,
    file: Arc<File>,
    directive: Option<Span>,
}

/// The first line of a span, and the part of that line that the span covers.
pub(crate) struct Excerpt<'s> {
    pub path: &'s Path,
    pub number: usize,
    pub line: &'s str,
    pub marked: Range<usize>,
}

/// Every text that a run has read.
#[derive(Debug, Default)]
pub struct Sources {
    inclusions: Vec<Inclusion>,
    on_disk: Vec<PathBuf>,
    absent: Vec<PathBuf>,
}

impl Sources {
    /// The files that were read from disk, in the order in which they were first read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.on_disk.iter().map(PathBuf::as_path)
    }

    /// Where an `include` looked and found no file. A new file there would change the result.
    pub fn absent_files(&self) -> impl Iterator<Item = &Path> {
        self.absent.iter().map(PathBuf::as_path)
    }

    /// Where `span` starts. `None` if it belongs to other sources.
    pub fn locate(&self, span: Span) -> Option<Location<'_>> {
        let Excerpt { path, number, line, marked } = self.excerpt(span)?;
        Some(Location { path, line: number, column: line[..marked.start].chars().count() + 1 })
    }

    /// The file and the line where `span` starts. Unlike the column, they cost no scan of the line.
    pub fn file_and_line(&self, span: Span) -> Option<(&Path, usize)> {
        self.excerpt(span).map(|excerpt| (excerpt.path, excerpt.number))
    }

    /// The `include` directives that led to `span`, innermost first.
    pub(crate) fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        let directive = |span: &Span| self.inclusion(*span)?.directive;
        std::iter::successors(directive(&span), directive)
    }

    pub(crate) fn excerpt(&self, span: Span) -> Option<Excerpt<'_>> {
        let Inclusion { base, file, .. } = self.inclusion(span)?;
        let start = (span.start - base) as usize;
        let (number, range) = file.line_at(start);
        let line = &file.text[range.clone()];
        let from = start - range.start;
        let rest = line.get(from..)?;
        let length = span.end.saturating_sub(span.start) as usize;
        let length = rest.get(..length).map_or(rest.len(), str::len);
        Some(Excerpt { path: &file.path, number, line, marked: from..from + length })
    }

    fn inclusion(&self, span: Span) -> Option<&Inclusion> {
        let after = self.inclusions.partition_point(|inclusion| inclusion.base <= span.start);
        self.inclusions[..after].last()
    }

    /// The span offsets in use. Each file takes one more than its length, for its end.
    pub(crate) fn size(&self) -> usize {
        self.inclusions.last().map_or(0, |last| last.base as usize + last.file.text.len() + 1)
    }

    pub(crate) fn inclusion_count(&self) -> usize {
        self.inclusions.len()
    }

    /// Gives `file` fresh span offsets, and returns the first.
    pub(crate) fn include(&mut self, file: Arc<File>, directive: Option<Span>) -> u32 {
        let base = self.size() as u32;
        self.inclusions.push(Inclusion { base, file, directive });
        base
    }

    /// Makes way for another pass over the same files.
    pub(crate) fn forget_inclusions(&mut self) {
        self.inclusions.clear();
    }

    pub(crate) fn note_read(&mut self, path: &Path) {
        self.on_disk.push(path.to_owned());
    }

    pub(crate) fn note_absent(&mut self, path: PathBuf) {
        self.absent.push(path);
    }
}
