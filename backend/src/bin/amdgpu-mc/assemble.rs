//! From assembly to a listing.

use std::cell::LazyCell;

use amdgpu_backend::{Assembler, Hooks};
use anyhow::Result;
use tdgen_amdgpu::{Amdgpu, Processor};
use tdgen_runtime::{AsmError, AsmProblem};

use crate::{comments::BlockComments, input::Input, listing::Listing};

pub(crate) fn run(processor: Processor, input: &mut Input, listing: &mut Listing) -> Result<()> {
    let assembler = Assembler::new(processor, Hooks);
    let others = LazyCell::new(EveryProcessor::new);
    let mut comments = BlockComments::default();
    while let Some(line) = input.next_line()? {
        let Some(line) = comments.strip(line) else { continue };
        match &assembler.assemble(line.text) {
            Ok(Some(made)) => listing.instruction(&made.instruction, &made.bytes)?,
            // Blank lines are kept, and lines of comment dropped.
            Ok(None) if line.text.trim().is_empty() => listing.blank_line()?,
            Ok(None) => {}
            Err(error) => {
                listing.error_in(line, error.span(), error)?;
                if let Some(note) = others.note(line.text, error) {
                    listing.note(note)?;
                }
            }
        }
        if input.may_block() {
            listing.flush()?;
        }
    }
    comments.open().map_or(Ok(()), |start| listing.error(start, "this comment is never closed"))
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
