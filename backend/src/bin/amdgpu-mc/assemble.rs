//! From assembly to a listing. Lines are read here, and assembled by the workers.

use std::{mem, sync::LazyLock};

use amdgpu_backend::{Assembler, Hooks};
use anyhow::Result;
use tdgen_amdgpu::{Amdgpu, Processor};
use tdgen_runtime::{AsmError, AsmProblem};

use crate::{
    comments::BlockComments,
    errors::Errors,
    input::{Input, Line, Position},
    listing::Listing,
    workers::{self, Output, Queue},
};

/// How much gathers before it is passed on.
const JOB_BYTES: usize = 48 << 10;
const JOB_LINES: usize = 1024;

/// Some lines, without their block comments.
#[derive(Default)]
struct Job {
    text: String,
    /// Each line's number and length.
    lines: Vec<(u64, usize)>,
    /// A comment that the input ends in.
    unclosed: Option<Position>,
}

/// Tells whether all of the input was good.
pub(crate) fn run(
    processor: Processor,
    input: Input,
    listing: &Listing,
    output: Output,
) -> Result<bool> {
    let worker = Worker {
        source: input.name().to_owned(),
        assembler: Assembler::new(processor, Hooks),
        others: LazyLock::new(EveryProcessor::new),
    };
    let work = |job, listing: &mut _| worker.assemble(&job, listing);
    workers::run(listing, output, |queue| read(input, queue), work)
}

fn read(mut input: Input, mut queue: Queue<Job>) -> Result<()> {
    let (mut comments, mut job) = (BlockComments::default(), Job::default());
    let source = input.name().to_owned();
    let mut read_all = || {
        while let Some(line) = input.next_line()? {
            if let Some(line) = comments.strip(line, &source)? {
                job.text.push_str(line.text);
                job.lines.push((line.number, line.text.len()));
            }
            if job.text.len() >= JOB_BYTES || job.lines.len() >= JOB_LINES || input.may_block() {
                queue.send(mem::take(&mut job))?;
            }
        }
        Ok(())
    };
    // What was read before a failure is still printed.
    let outcome = read_all();
    queue.send(Job { unclosed: comments.open().filter(|_| outcome.is_ok()), ..job })?;
    outcome
}

struct Worker {
    source: String,
    assembler: Assembler,
    others: LazyLock<EveryProcessor>,
}

impl Worker {
    /// Gives the job's errors.
    fn assemble(&self, job: &Job, listing: &mut Listing) -> Result<String> {
        let (mut errors, mut rest) = (Errors::new(&self.source), job.text.as_str());
        for &(number, length) in &job.lines {
            let text;
            (text, rest) = rest.split_at(length);
            match &self.assembler.assemble(text) {
                Ok(Some(made)) => listing.instruction(&made.instruction, &made.bytes)?,
                // Blank lines are kept, and lines of comment dropped.
                Ok(None) if text.trim().is_empty() => listing.blank_line(),
                Ok(None) => {}
                Err(error) => {
                    errors.within(Line { number, text }, error.span(), error)?;
                    self.others.note(text, error).map_or(Ok(()), |note| errors.note(note))?;
                }
            }
        }
        job.unclosed.map_or(Ok(()), |start| errors.at(start, "this comment is never closed"))?;
        Ok(errors.text)
    }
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
