//! Statements that are instructions.

use std::ops::Range;

use tdgen_runtime::{
    AsmError, AsmProblem, Candidate, Candidates, EncodeError, Encoded, ExpandWith, Instruction,
    Scope, Subtarget,
};

use super::arguments::{Arguments, Mistake};
use super::{Isa, Unit};
use crate::code::{Engine, Hole};

/// An instruction that can be encoded.
pub(super) struct Encoding<T: tdgen_runtime::HasEncodings> {
    instruction: Instruction<T>,
    /// Unless it stands for a chain.
    bytes: Option<Encoded<T>>,
}

impl<T: tdgen_runtime::HasEncodings> Encoding<T> {
    /// What the matcher needs to choose between rows.
    #[inline]
    pub(super) fn by<H: Clone>(
        engine: &Engine<T, H>,
    ) -> impl Fn(&Instruction<T>) -> Result<(usize, Self), EncodeError<T>>
    where
        T: ExpandWith<H>,
    {
        |&instruction| match instruction.opcode().is_pseudo() {
            true => Ok((
                engine.encode(&instruction, &mut |_, _| {})?,
                Self { instruction, bytes: None },
            )),
            false => {
                let (instruction, bytes) = engine.shortest(&instruction)?;
                Ok((bytes.len(), Self { instruction, bytes: Some(bytes) }))
            }
        }
    }

    /// Gives `out` each instruction that it comes to, with its bytes.
    #[inline]
    pub(super) fn replay<H: Clone>(
        &self,
        engine: &Engine<T, H>,
        out: &mut impl FnMut(&Instruction<T>, &[u8]),
    ) where
        T: ExpandWith<H>,
    {
        match &self.bytes {
            Some(bytes) => out(&self.instruction, bytes),
            // It has been encoded before.
            None => _ = engine.encode(&self.instruction, out),
        }
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// The statement is all that `arguments` have left.
    pub(super) fn instruction(&mut self, arguments: &Arguments) -> Result<(), Mistake> {
        let (text, start, mut open) =
            (arguments.rest(), arguments.position(), Candidates::default());
        let constant = |name: &str| {
            self.assembly.constant(self.names.find(name, self.target().program_table())?)
        };
        let (scope, encode) =
            (Scope::new(self.target(), &constant), Encoding::by(self.assembly.engine()));
        let outcome = self.assembler.matcher().parse_in(text, scope, &mut open, &encode);
        drop(encode);
        match outcome.map_err(|error| self.refusal(text, start, &error))? {
            Some(encoding) => self.add_instruction(&encoding, arguments.span()),
            None => self.add_open(&open, arguments),
        }
    }

    #[cold]
    fn refusal(&self, text: &str, start: usize, error: &AsmError<T>) -> Mistake {
        let span = start + error.span().start..start + error.span().end;
        match error.problem() {
            AsmProblem::UnknownMnemonic(_) if text.starts_with('.') => {
                let name = text.split(|c: char| c.is_whitespace()).next().unwrap_or(text);
                super::directives::unknown(name, start)
            }
            _ => Mistake::new(span, error).with_note(self.notes.note(text, error)),
        }
    }

    pub(super) fn add_instruction(
        &mut self,
        encoding: &Encoding<T>,
        span: Range<usize>,
    ) -> Result<(), Mistake> {
        let (mut code, mut listed) = (Vec::new(), Ok(()));
        encoding.replay(self.assembly.engine(), &mut |instruction, bytes| {
            code.extend_from_slice(bytes);
            if let (Some(transcript), Ok(())) = (&mut self.transcript, &listed) {
                listed = transcript.instruction(instruction, bytes);
            }
        });
        listed.map_err(|error| Mistake::new(span.clone(), error))?;
        self.assembly.bytes(&code).map_err(|problem| self.mistake(span, &problem))
    }

    /// The spans of the holes count from the start of `arguments`.
    pub(super) fn add_open(
        &mut self,
        candidates: &[Candidate<T>],
        arguments: &Arguments,
    ) -> Result<(), Mistake> {
        let base = arguments.position();
        // The candidates mostly have the same text in their holes, which is then read once.
        let mut read = std::mem::take(&mut self.names.scratch);
        read.clear();
        for hole in candidates.iter().flat_map(Candidate::holes) {
            if !read.iter().any(|(span, _)| *span == hole.span) {
                let expr = self.expression(
                    &mut arguments.within(base + hole.span.start..base + hole.span.end),
                )?;
                read.push((hole.span.clone(), expr));
            }
        }
        let (start, choices) = (self.assembly.here(), self.assembly.begin_choices());
        for candidate in candidates {
            let holes = candidate.holes().iter().filter_map(|hole| {
                let &(_, expr) = read.iter().find(|(span, _)| *span == hole.span)?;
                let origin = arguments.location_of(base + hole.span.start);
                Some(Hole { operand: hole.operand, expr, range: hole.range.clone(), origin })
            });
            self.assembly.add_choice(&candidate.instruction, holes);
        }
        self.names.scratch = read;
        let added = self.assembly.end_choices(choices, arguments.location());
        added.map_err(|problem| self.mistake(arguments.span(), &problem))?;
        if let Some(transcript) = &mut self.transcript {
            transcript.defer(arguments.rest(), start..self.assembly.here());
        }
        Ok(())
    }

    /// Makes the instructions that follow those of `subtarget`.
    pub(super) fn use_subtarget(
        &mut self,
        subtarget: Subtarget<T>,
        span: Range<usize>,
    ) -> Result<(), Mistake> {
        self.assembly.use_subtarget(subtarget).map_err(|problem| self.mistake(span, &problem))?;
        self.assembler = self.selection.assembler(subtarget);
        Ok(())
    }
}
