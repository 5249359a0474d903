//! A changed copy of a line, made without allocating. It serves the rarer readings of a line, and
//! tests what a message is about to propose.

use core::ops::Range;

use arrayvec::{ArrayString, ArrayVec};

use crate::tables::MAX_MATCH_OPERANDS;

/// The longest instruction that can be changed, without its comment.
const CAPACITY: usize = 1024;

pub(super) struct Edit<'a> {
    original: &'a str,
    text: ArrayString<CAPACITY>,
    /// Where each piece of the original is in the copy, and where it comes from.
    pieces: ArrayVec<(usize, Range<usize>), { 2 * MAX_MATCH_OPERANDS + 2 }>,
}

impl<'a> Edit<'a> {
    pub(super) fn new(original: &'a str) -> Self {
        Self { original, text: ArrayString::new(), pieces: ArrayVec::new() }
    }

    /// The first `length` bytes of `original`, with `replacement` in place of those of `span`.
    pub(super) fn replacing(
        original: &'a str,
        length: usize,
        span: Range<usize>,
        replacement: &[&str],
    ) -> Option<Self> {
        let mut edit = Self::new(original);
        edit.keep(0..span.start)?;
        replacement.iter().try_for_each(|text| edit.insert(text))?;
        edit.keep(span.end..length.max(span.end))?;
        Some(edit)
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Adds these bytes of the original.
    pub(super) fn keep(&mut self, span: Range<usize>) -> Option<()> {
        self.pieces.try_push((self.text.len(), span.clone())).ok()?;
        self.insert(self.original.get(span)?)
    }

    pub(super) fn insert(&mut self, text: &str) -> Option<()> {
        self.text.try_push_str(text).ok()
    }

    /// The bytes of the original that those of `span` come from.
    pub(super) fn original(&self, span: Range<usize>) -> Range<usize> {
        let source = |at: usize, is_end: bool| {
            let mut pieces = self.pieces.iter();
            let piece = pieces.rfind(|(start, _)| *start < at || !is_end && *start == at);
            piece.map_or(0, |(start, from)| from.end.min(from.start + at - start))
        };
        let (start, end) = (source(span.start, span.is_empty()), source(span.end, true));
        start..end.max(start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_of_the_copy_leads_back_to_the_original() {
        let edit = Edit::replacing("add a, b ; note", 8, 4..5, &["long", "er"]).unwrap();
        assert_eq!(edit.text(), "add longer, b");
        assert_eq!([edit.original(0..3), edit.original(12..13)], [0..3, 7..8]);
    }
}
