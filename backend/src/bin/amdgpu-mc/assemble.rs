//! From assembly to a listing.

use std::cell::LazyCell;

use amdgpu_backend::{Assembler, Hooks};
use anyhow::Result;
use tdgen_amdgpu::{Amdgpu, Processor};
use tdgen_runtime::{AsmError, AsmProblem};

use crate::{
    input::Input,
    listing::{Listing, Position},
};

/// No instruction is this long, so nothing is lost by refusing it at once.
const MAX_HELD_BYTES: usize = 4096;

pub(crate) fn run(processor: Processor, input: &mut Input, listing: &mut Listing) -> Result<()> {
    let assembler = Assembler::new(processor, Hooks);
    let others = LazyCell::new(EveryProcessor::new);
    let mut comments = BlockComments::default();
    while input.advance()? {
        comments.blank_out(&mut input.line, input.number);
        let Some(number) = comments.join_lines(&mut input.line, input.number) else { continue };
        let line = input.line.as_str();
        match &assembler.assemble(line) {
            Ok(Some(made)) => listing.instruction(&made.instruction, &made.bytes)?,
            // Blank lines are kept, and lines of comment dropped.
            Ok(None) if comments.open.is_none() && line.trim().is_empty() => {
                listing.blank_line()?
            }
            Ok(None) => {}
            Err(error) => {
                listing.error_in((number, line), error.span(), error)?;
                if let Some(note) = others.note(line, error) {
                    listing.note(note)?;
                }
            }
        }
        if input.may_block() {
            listing.flush()?;
        }
    }
    comments.open.map_or(Ok(()), |start| listing.error(start, "this comment is never closed"))
}

/// An assembler for each processor, under its gfx name, from the oldest.
struct EveryProcessor(Vec<(&'static str, Assembler)>);

impl EveryProcessor {
    fn new() -> Self {
        let numbered = Processor::all().filter(|processor| processor.name().starts_with("gfx"));
        let mut all = Vec::from_iter(numbered.map(|one| (one.name(), Assembler::new(one, Hooks))));
        all.sort_by_key(|&(name, _)| (name.len(), name));
        Self(all)
    }

    /// Where a line that was refused would be right.
    fn note(&self, line: &str, error: &AsmError<Amdgpu>) -> Option<String> {
        match *error.problem() {
            AsmProblem::UnknownMnemonic(None) => {
                Some("amdgpu-mc knows the atomic instructions, and few others".to_owned())
            }
            AsmProblem::UnavailableMnemonic(mnemonic) => {
                let names = self.names(|other| other.matcher().rows(mnemonic).next().is_some())?;
                Some(format!("`{mnemonic}` exists on {names}"))
            }
            AsmProblem::UnknownMnemonic(_) => None,
            _ => {
                let names = self.names(|other| other.assemble(line).is_ok())?;
                Some(format!("the line is valid on {names}"))
            }
        }
    }

    fn names(&self, is_wanted: impl Fn(&Assembler) -> bool) -> Option<String> {
        let wanted = self.0.iter().filter(|(_, assembler)| is_wanted(assembler));
        let names = Vec::from_iter(wanted.map(|&(name, _)| name));
        (!names.is_empty()).then(|| names.join(", "))
    }
}

/// Follows `/* */` comments, which unlike the others can span lines.
#[derive(Default)]
struct BlockComments {
    /// Where the comment that is open began.
    open: Option<Position>,
    /// The start of an instruction that a comment has interrupted, and its line's number.
    held: Option<(String, u64)>,
}

impl BlockComments {
    /// Replaces the comments in `line` with blanks, so that columns stay as they are.
    #[inline]
    fn blank_out(&mut self, line: &mut String, number: u64) {
        if self.open.is_some() || line.contains('*') {
            *line = self.without_comments(line, number);
        }
    }

    /// Holds an instruction back until a comment inside it ends, and then puts all of it in `line`.
    /// Gives the number of the line on which it starts, or `None` while it is held.
    #[inline]
    fn join_lines(&mut self, line: &mut String, mut number: u64) -> Option<u64> {
        if let Some((start, first)) = self.held.take() {
            (*line, number) = (format!("{} {}", start.trim_end(), line.trim_start()), first);
        }
        if self.open.is_some() && !line.trim().is_empty() && line.len() < MAX_HELD_BYTES {
            self.held = Some((std::mem::take(line), number));
            return None;
        }
        Some(number)
    }

    fn without_comments(&mut self, mut rest: &str, number: u64) -> String {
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
