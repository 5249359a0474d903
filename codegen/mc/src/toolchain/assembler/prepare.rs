//! What can be done with a block of lines without knowing what came before it.

use std::ops::Range;

use tdgen_runtime::{
    Assembler, Candidate, Candidates, Instruction, Modifier, Operator, Scope, Subtarget, Terms,
    tables::Effect,
};

use super::super::{
    Isa,
    input::{MAX_LINE_BYTES, lines},
    listing::Listing,
    selection::Selection,
};
use super::data::integer_size;
use super::instructions::Encoding;
use super::memo::{self, Key, Meaning, Memo};
use super::splitter::{Sequel, Splitter};
use crate::code::{Engine, number_bytes};

/// Prepares one block after another, for one subtarget.
pub(super) struct Preparer<'a, T: Isa<H>, H> {
    selection: &'a Selection<'a, T, H>,
    listing: Option<&'a Listing<'a, T, H>>,
    assembler: Assembler<T, H>,
    engine: Engine<T, H>,
    splitter: Splitter,
    memo: Memo,
    open: Candidates<T>,
    pub(super) block: Block<T>,
}

pub(super) struct Block<T: tdgen_runtime::HasMatcher> {
    pub(super) text: String,
    pub(super) parts: Vec<Part>,
    pub(super) bytes: Vec<u8>,
    pub(super) listing: String,
    /// Those of earlier blocks are kept as long as the memo is.
    pub(super) candidates: Vec<Candidate<T>>,
}

/// Some lines, and what they came to.
pub(super) struct Part {
    pub(super) text: Range<usize>,
    pub(super) lines: u64,
    pub(super) content: Content,
}

/// A span is that of the one statement of a line.
pub(super) enum Content {
    /// Blank lines, comments, and instructions and data without symbols: their bytes, and their listing.
    Plain(Range<usize>, Range<usize>),
    /// An instruction with symbols, and what it may be.
    Open(Range<usize>, Range<u32>),
    /// A label, without its colon.
    Label(Range<usize>),
    Statement(Range<usize>),
    /// One line of any other kind.
    Other,
}

/// So many candidates are kept for the memo, and as many as one more block has.
const MAX_KEPT_CANDIDATES: usize = 2_000;

impl<'a, T: Isa<H>, H: Clone> Preparer<'a, T, H> {
    pub(super) fn new(
        selection: &'a Selection<'a, T, H>,
        subtarget: Subtarget<T>,
        listing: Option<&'a Listing<'a, T, H>>,
    ) -> Self {
        Self {
            selection,
            listing,
            assembler: selection.assembler(subtarget),
            engine: Engine::new(subtarget, selection.program.hooks.clone()),
            splitter: Splitter::new(subtarget.target()),
            memo: Memo::default(),
            open: Candidates::default(),
            block: Block {
                text: String::new(),
                parts: Vec::new(),
                bytes: Vec::new(),
                listing: String::new(),
                candidates: Vec::new(),
            },
        }
    }

    pub(super) fn subtarget(&self) -> &Subtarget<T> {
        self.engine.subtarget()
    }

    pub(super) fn prepare(&mut self, text: String) {
        if memo::is_full(&self.memo) || self.block.candidates.len() > MAX_KEPT_CANDIDATES {
            self.memo.clear();
            self.block.candidates.clear();
        }
        self.block.parts.clear();
        self.block.bytes.clear();
        self.block.listing.clear();
        let mut start = 0;
        for line in lines(&text) {
            let (bytes, listed) = (self.block.bytes.len(), self.block.listing.len());
            let plain = |block: &Block<T>| {
                Content::Plain(bytes..block.bytes.len(), listed..block.listing.len())
            };
            let content = self
                .recall_line(line, &text.as_bytes()[start..])
                .unwrap_or_else(|| plain(&self.block));
            self.block.add(start..start + line.len(), content);
            start += line.len();
        }
        self.block.text = text;
    }

    /// As [`line`](Self::line), without so much as a look for a comment if the whole line is known.
    #[inline]
    fn recall_line(&mut self, line: &str, onward: &[u8]) -> Option<Content> {
        let key = Key::of(onward, line.len()).filter(|_| self.listing.is_none());
        if let Some(Meaning::Bytes(bytes)) = key.and_then(|key| self.memo.get(&key)) {
            self.block.bytes.extend(bytes);
            return None;
        }
        self.line(line, onward, key)
    }

    /// `None` if it is plain, and its bytes and listing have been added. `onward` starts with the line.
    #[inline]
    fn line(&mut self, line: &str, onward: &[u8], key: Option<Key>) -> Option<Content> {
        let start = line.len() - line.trim_ascii_start().len();
        let (end, sequel) = self.splitter.end(line, start);
        let statement = line[start..end].trim_ascii_end();
        let (span, target) = (start..start + statement.len(), self.selection.program.target);
        let is_label = |name: &[u8]| {
            target.matcher_table().has_mnemonic_first
                && target.program_table().symbol_length(name) == Some(name.len())
        };
        match statement.as_bytes() {
            _ if sequel != Sequel::Nothing || line.len() >= MAX_LINE_BYTES => Some(Content::Other),
            [] => {
                let listing = self.listing.filter(|_| start == line.len());
                listing.into_iter().for_each(|listing| listing.blank_line(&mut self.block.listing));
                None
            }
            [name @ .., b':'] if is_label(name) => Some(Content::Label(start..span.end - 1)),
            _ => match self.recall(statement, &onward[start..], key) {
                Some(Outcome::Added) => None,
                Some(Outcome::Open(candidates)) => Some(Content::Open(span, candidates)),
                None => Some(Content::Statement(span)),
            },
        }
    }

    /// As [`statement`](Self::statement). A listing needs more than the memo has.
    #[inline]
    fn recall(
        &mut self,
        statement: &str,
        onward: &[u8],
        key_of_line: Option<Key>,
    ) -> Option<Outcome> {
        if self.listing.is_some() {
            return self.statement(statement);
        }
        let label = memo::last_label(statement);
        let key = label.as_ref().map_or_else(
            || Key::of(onward, statement.len()),
            |label| Key::with_label(onward, label),
        );
        match key.and_then(|key| self.memo.get(&key)) {
            Some(Meaning::Bytes(bytes)) => {
                self.block.bytes.extend(bytes);
                return Some(Outcome::Added);
            }
            Some(Meaning::Open(candidates)) => return Some(Outcome::Open(candidates.clone())),
            None => {}
        }
        let (start, outcome) = (self.block.bytes.len(), self.statement(statement)?);
        let entry = match (&outcome, label) {
            (Outcome::Added, None) => key_of_line
                .or(key)
                .zip(self.block.bytes[start..].try_into().ok().map(Meaning::Bytes)),
            (Outcome::Open(candidates), label)
                if label.iter().all(|span| memo::is_distance(span, &self.open)) =>
            {
                key.zip(Some(Meaning::Open(candidates.clone())))
            }
            _ => None,
        };
        self.memo.extend(entry);
        Some(outcome)
    }

    /// `None` if it is wrong, or needs what came before it.
    fn statement(&mut self, statement: &str) -> Option<Outcome> {
        if statement.starts_with('.') {
            return self.integer(statement).map(|()| Outcome::Added);
        }
        let Self { selection, assembler, engine, block, open, listing, .. } = self;
        let (matcher, scope) =
            (assembler.matcher(), Scope::new(selection.program.target, &|_| None));
        let Some(encoding) = matcher.try_parse_in(statement, scope, open, &Encoding::by(engine))?
        else {
            let first = block.candidates.len() as u32;
            block.candidates.extend_from_slice(open);
            return Some(Outcome::Open(first..block.candidates.len() as u32));
        };
        let mut is_listed = true;
        encoding.replay(engine, &mut |instruction: &Instruction<T>, bytes: &[u8]| {
            block.bytes.extend_from_slice(bytes);
            is_listed &= listing.is_none_or(|all| {
                all.instruction(instruction, 0, bytes, &mut block.listing).is_ok()
            });
        });
        is_listed.then_some(Outcome::Added)
    }

    /// Adds the bytes of a directive such as `.byte 1`, which is most of what debugging information is.
    fn integer(&mut self, statement: &str) -> Option<()> {
        let (program, end) = (
            self.selection.program,
            statement.bytes().position(|byte| byte.is_ascii_whitespace())?,
        );
        let name = Some(&statement[..end])
            .filter(|&name| program.directives.iter().all(|own| own.name != name))?;
        let declared = program
            .target
            .program_table()
            .directives
            .iter()
            .find(|row| row.words[0].eq_ignore_ascii_case(name));
        let size = match declared.map(|row| (row.words, row.effect)) {
            _ if self.listing.is_some() => None,
            Some(([_], Effect::Alias(meaning))) => integer_size(meaning),
            Some(_) => None,
            None => integer_size(name),
        }?;
        let scope = Scope::new(program.target, &|_| None);
        let read = self.assembler.matcher().expression(statement, end, scope, &mut Literals).ok();
        let (number, _) = read.filter(|&(_, end)| end == statement.len())?;
        let bytes = number_bytes(program.target, number?, size).ok()?;
        self.block.bytes.extend_from_slice(&bytes[..size.into()]);
        Some(())
    }
}

enum Outcome {
    /// Its bytes are in the block.
    Added,
    Open(Range<u32>),
}

/// Gives the value of an expression that has no symbol.
struct Literals;

impl Terms for Literals {
    type Value = Option<i64>;

    fn number(&mut self, number: i64) -> Option<i64> {
        Some(number)
    }

    fn symbol(&mut self, _: &str) -> Result<Option<i64>, &'static str> {
        Ok(None)
    }

    fn modify(&mut self, _: Modifier, _: Option<i64>) -> Result<Option<i64>, &'static str> {
        Ok(None)
    }

    fn apply(
        &mut self,
        operator: Operator,
        left: Option<i64>,
        right: Option<i64>,
    ) -> Result<Option<i64>, &'static str> {
        left.zip(right).map(|(left, right)| operator.apply(left, right)).transpose()
    }
}

impl<T: tdgen_runtime::HasMatcher> Block<T> {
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
