//! Finds where a statement ends.

use tdgen_runtime::{HasMatcher, HasProgram, tables::ByteSet};

use super::super::comments::quoted_length;

pub(super) struct Splitter {
    /// Each byte that could end a statement, or hide one that would.
    marks: ByteSet,
    comment_markers: &'static [&'static str],
    separator: Option<u8>,
}

/// What comes after a statement.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sequel {
    /// Nothing, or a comment that ends with the line.
    Nothing,
    Separator,
    BlockComment,
}

impl Splitter {
    pub(super) fn new(target: impl HasMatcher + HasProgram) -> Self {
        let (comment_markers, separator) =
            (target.comment_markers(), target.program_table().statement_separator);
        let firsts = comment_markers.iter().filter_map(|marker| marker.chars().next());
        let marks =
            String::from_iter(firsts.chain(separator.map(char::from)).chain(['"', '\'', '/']));
        Self { marks: ByteSet::of(&marks), comment_markers, separator }
    }

    /// Where the statement at `at` ends.
    #[inline]
    pub(super) fn end(&self, line: &str, mut at: usize) -> (usize, Sequel) {
        let bytes = line.as_bytes();
        while let Some(plain) = bytes[at..].iter().position(|&byte| self.marks.contains(byte)) {
            at += plain;
            let rest = &bytes[at..];
            if self
                .comment_markers
                .iter()
                .any(|marker| rest.iter().take(marker.len()).eq(marker.as_bytes()))
            {
                return (at, Sequel::Nothing);
            } else if Some(rest[0]) == self.separator {
                return (at, Sequel::Separator);
            } else if let [b'/', b'*', ..] = rest {
                return (at, Sequel::BlockComment);
            }
            at += quoted_length(rest).max(1);
        }
        (bytes.len(), Sequel::Nothing)
    }
}
