//! The preprocessor's output, and the way back from it to the source.

use std::ops::Range;

use crate::{Diagnostic, Span};

/// How much text is parsed in one go: enough to pay for the call, little enough that pest's token
/// queue stays in the cache.
const CHUNK_BYTES: usize = 4 << 10;

/// The live text of all files, in order, with each run of blanks and comments made one space.
#[derive(Debug, Default)]
pub struct Stream {
    text: String,
    anchors: Vec<Anchor>,
    /// Offsets where a statement starts, at least [`CHUNK_BYTES`] apart.
    cuts: Vec<usize>,
    /// Why the text ends early, if it does.
    pub(crate) failure: Option<Diagnostic>,
}

/// From `offset` up to the next anchor, the stream is a copy of the source at `source`.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    offset: u32,
    source: u32,
}

impl Stream {
    /// Appends `text`, whose first byte has the span offset `source`.
    pub(crate) fn copy(&mut self, text: &str, source: u32) {
        if !text.is_empty() {
            self.anchors.push(Anchor { offset: self.text.len() as u32, source });
            self.text.push_str(text);
        }
    }

    /// Keeps what follows apart from what came before.
    pub(crate) fn separate(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(' ') {
            self.text.push(' ');
        }
    }

    /// Tells that a statement will start after `pending` more bytes.
    pub(crate) fn offer_cut(&mut self, pending: usize) {
        let offset = self.text.len() + pending;
        if offset >= self.cuts.last().unwrap_or(&0) + CHUNK_BYTES {
            self.cuts.push(offset);
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// One of the pieces of the text that can be parsed on their own.
    pub(crate) fn chunk(&self, index: usize) -> Option<Range<usize>> {
        let start = match index.checked_sub(1) {
            Some(previous) => *self.cuts.get(previous)?,
            None => 0,
        };
        // After a failure, the last cuts may lie in text that was never copied.
        let end = self.cuts.get(index).map_or(self.text.len(), |&end| end.min(self.text.len()));
        (start <= end).then_some(start..end)
    }

    /// Whether a single statement is so long that parsing two at once could take too much memory.
    pub(crate) fn has_huge_chunk(&self) -> bool {
        (0..).map_while(|index| self.chunk(index)).any(|chunk| chunk.len() > 1 << 20)
    }

    pub(crate) fn locator(&self, near: usize) -> Locator<'_> {
        let after = self.anchors.partition_point(|anchor| anchor.offset as usize <= near);
        Locator { stream: self, anchor: after.saturating_sub(1) }
    }
}

/// Turns ranges of the stream into spans. Quick when each is near the one before.
pub(crate) struct Locator<'s> {
    stream: &'s Stream,
    anchor: usize,
}

impl Locator<'_> {
    /// The span offset of the byte at `offset`.
    pub(crate) fn source_of(&mut self, offset: usize) -> u32 {
        let anchors = &self.stream.anchors;
        let offset = offset as u32;
        while anchors.get(self.anchor + 1).is_some_and(|next| next.offset <= offset) {
            self.anchor += 1;
        }
        while self.anchor > 0 && anchors[self.anchor].offset > offset {
            self.anchor -= 1;
        }
        anchors.get(self.anchor).map_or(0, |anchor| anchor.source + (offset - anchor.offset))
    }

    /// The span offset at which text ends that stops short of `offset`, less a trailing space.
    pub(crate) fn end_of(&mut self, offset: usize) -> u32 {
        let text = &self.stream.text.as_bytes()[..offset];
        match text.strip_suffix(b" ").unwrap_or(text).len().checked_sub(1) {
            Some(last) => self.source_of(last) + 1,
            None => 0,
        }
    }

    pub(crate) fn span(&mut self, range: Range<usize>) -> Span {
        let (start, end) = (self.source_of(range.start), self.end_of(range.end));
        Span { start: if range.is_empty() { end } else { start }, end }
    }
}
