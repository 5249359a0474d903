//! Notes that say where a refused line would be right.

use std::sync::OnceLock;

use tdgen_runtime::{AsmError, AsmProblem, Assembler, Processor};

use super::{Isa, selection::Selection};

/// A processor that a note may name, and its assembler.
type Candidate<T, H> = (Processor<T>, Assembler<T, H>);

pub(crate) struct Notes<'a, T: Isa<H>, H> {
    selection: &'a Selection<'a, T, H>,
    /// They are made at the first error.
    candidates: OnceLock<Vec<Candidate<T, H>>>,
}

impl<'a, T: Isa<H>, H: Clone> Notes<'a, T, H> {
    pub(crate) fn new(selection: &'a Selection<T, H>) -> Self {
        Self { selection, candidates: OnceLock::new() }
    }

    pub(crate) fn note(&self, line: &str, error: &AsmError<T>) -> Option<String> {
        match *error.problem() {
            AsmProblem::UnknownMnemonic(None) => {
                self.selection.program.unknown_mnemonic_note.map(str::to_owned)
            }
            AsmProblem::UnknownMnemonic(_) => None,
            AsmProblem::UnavailableMnemonic(mnemonic) => {
                let names = self.names(|other| other.matcher().rows(mnemonic).next().is_some())?;
                Some(format!("`{mnemonic}` exists on {names}"))
            }
            _ => {
                let names = self.names(|other| other.assemble(line).is_ok())?;
                Some(format!("the line is valid on {names}"))
            }
        }
    }

    fn names(&self, is_wanted: impl Fn(&Assembler<T, H>) -> bool) -> Option<String> {
        let candidates = self.candidates.get_or_init(|| self.candidates());
        let wanted = candidates.iter().filter(|(_, assembler)| is_wanted(assembler));
        let names = Vec::from_iter(wanted.map(|(processor, _)| processor.name()));
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// Shorter names come first, so that numbered ones are in the order of their numbers.
    fn candidates(&self) -> Vec<Candidate<T, H>> {
        let Selection { program, .. } = self.selection;
        let mut named = Vec::from_iter(Processor::all_in(program.target));
        named.retain(|&processor| (program.is_named_in_notes)(processor));
        named.sort_by_key(|processor| (processor.name().len(), processor.name()));
        named.into_iter().map(|one| (one, self.selection.assembler(one.subtarget()))).collect()
    }
}
