//! What can be done with a block of lines without knowing what came before it.

use std::ops::Range;

use tdgen_runtime::{Candidate, Candidates, HasMatcher, Instruction, Scope, Subtarget};

use super::super::{
    Isa,
    input::{MAX_LINE_BYTES, lines},
    listing::Listing,
    selection::Selection,
};
use super::instructions::Encoding;
use crate::code::Engine;

pub(super) struct Prepared<T: HasMatcher> {
    pub(super) text: String,
    /// What the instructions were matched for.
    pub(super) subtarget: Subtarget<T>,
    pub(super) parts: Vec<Part>,
    pub(super) bytes: Vec<u8>,
    pub(super) listing: String,
    pub(super) candidates: Vec<Candidate<T>>,
}

/// Some lines, and what they came to.
pub(super) struct Part {
    pub(super) text: Range<usize>,
    pub(super) lines: u64,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// Blank lines, comments and instructions without symbols: their bytes, and their listing.
    Plain(Range<usize>, Range<usize>),
    /// One instruction with symbols: what it may be.
    Open(Range<usize>),
    /// One line of any other kind.
    Other,
}

pub(super) fn prepare<T: Isa<H>, H: Clone>(
    selection: &Selection<T, H>,
    subtarget: Subtarget<T>,
    listing: Option<&Listing<T, H>>,
    text: String,
) -> Prepared<T> {
    let (assembler, engine) =
        (selection.assembler(subtarget), Engine::new(subtarget, selection.program.hooks.clone()));
    let (target, mut open, mut start) = (subtarget.target(), Candidates::default(), 0);
    let scope = Scope::new(target, &|_| None);
    let mut block = Prepared {
        text: String::new(),
        subtarget,
        parts: Vec::with_capacity(text.len() / 32),
        bytes: Vec::with_capacity(text.len() / 4),
        listing: String::with_capacity(listing.map_or(0, |_| 3 * text.len())),
        candidates: Vec::new(),
    };
    for line in lines(&text) {
        let (bytes, listed, trimmed) =
            (block.bytes.len(), block.listing.len(), line.trim_ascii_start());
        let mut encode = || match assembler.matcher().try_parse_in(
            line,
            scope,
            &mut open,
            &Encoding::by(&engine),
        )? {
            Some(encoding) => {
                let mut is_listed = true;
                encoding.replay(&engine, &mut |instruction: &Instruction<T>, bytes: &[u8]| {
                    block.bytes.extend_from_slice(bytes);
                    is_listed &= listing.is_none_or(|all| {
                        all.instruction(instruction, 0, bytes, &mut block.listing).is_ok()
                    });
                });
                is_listed.then_some(Content::Plain(
                    bytes..block.bytes.len(),
                    listed..block.listing.len(),
                ))
            }
            None => {
                block.candidates.extend_from_slice(&open);
                Some(Content::Open(block.candidates.len() - open.len()..block.candidates.len()))
            }
        };
        let content = match trimmed.as_bytes() {
            _ if line.len() >= MAX_LINE_BYTES => Content::Other,
            [] => {
                listing.into_iter().for_each(|listing| listing.blank_line(&mut block.listing));
                Content::Plain(bytes..bytes, listed..block.listing.len())
            }
            _ if target.comment_markers().iter().any(|marker| trimmed.starts_with(marker)) => {
                Content::Plain(bytes..bytes, listed..listed)
            }
            [b'.', ..] => Content::Other,
            _ => encode().unwrap_or(Content::Other),
        };
        block.add(start..start + line.len(), content);
        start += line.len();
    }
    Prepared { text, ..block }
}

impl<T: HasMatcher> Prepared<T> {
    #[inline]
    fn add(&mut self, text: Range<usize>, content: Content) {
        match (self.parts.last_mut(), content) {
            (
                Some(Part { text: all, lines, content: Content::Plain(bytes, listing) }),
                Content::Plain(more, listed),
            ) => {
                (all.end, bytes.end, listing.end, *lines) =
                    (text.end, more.end, listed.end, *lines + 1);
            }
            (_, content) => self.parts.push(Part { text, lines: 1, content }),
        }
    }
}
