//! From assembly to a listing. Lines are read here, and assembled by the workers.

use std::mem;

use tdgen_runtime::Assembler;

use crate::{
    Error, Isa, Outcome,
    comments::{BlockComments, Continuation, Statement},
    diagnostics::Diagnostics,
    input::{Input, Line, Position},
    listing::Listing,
    notes::Notes,
    selection::Selection,
    workers::{self, Halt, Queue, Streams},
};

/// How much gathers before it is passed on.
const JOB_BYTES: usize = 80 << 10;
const JOB_STATEMENTS: usize = 2048;

/// Some statements, without their block comments.
#[derive(Default)]
struct Job {
    text: String,
    /// The number of each statement's first line, and the statement's length.
    statements: Vec<(u64, usize)>,
    /// The further lines of statements, each after the number of the first.
    continuations: Vec<(u64, Continuation)>,
    /// A comment that the input ends in.
    unclosed: Option<Position>,
}

pub(crate) fn run<T: Isa<H>, H: Clone + Send + Sync>(
    selection: &Selection<T, H>,
    input: Input,
    listing: &Listing<T, H>,
    streams: Streams,
) -> Result<Outcome, Error> {
    let worker = Worker {
        source: input.name().to_owned(),
        assembler: selection.assembler(selection.subtarget),
        notes: Notes::new(selection),
        listing,
    };
    let comments = BlockComments::new(selection.program.target.comment_markers());
    let work = |job, text: &mut _| worker.assemble(&job, text);
    workers::run(streams, |queue| read(input, comments, queue), &work)
}

fn read(mut input: Input, mut comments: BlockComments, mut queue: Queue<Job>) -> Result<(), Halt> {
    let (mut job, source) = (Job::default(), input.name().to_owned());
    let mut read_all = || {
        while let Some(line) = input.next_line()? {
            if let Some(statement) = comments.strip(line, &source)? {
                job.push(statement);
            }
            if job.is_full() || input.may_block() {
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

impl Job {
    #[inline]
    fn push(&mut self, Statement { line, continuations }: Statement) {
        self.text.push_str(line.text);
        self.statements.push((line.number, line.text.len()));
        for &continuation in continuations {
            self.continuations.push((line.number, continuation));
        }
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.text.len() >= JOB_BYTES || self.statements.len() >= JOB_STATEMENTS
    }

    /// The continuations of the statement that starts on the line with this `number`.
    fn continuations_of(&self, number: u64) -> Vec<Continuation> {
        let own = self.continuations.iter().filter(|&&(first, _)| first == number);
        own.map(|&(_, continuation)| continuation).collect()
    }
}

struct Worker<'a, T: Isa<H>, H> {
    source: String,
    assembler: Assembler<T, H>,
    notes: Notes<'a, T, H>,
    listing: &'a Listing<'a, T, H>,
}

impl<T: Isa<H>, H: Clone> Worker<'_, T, H> {
    /// Adds the job's listing to `out`, and gives its diagnostics.
    fn assemble(&self, job: &Job, out: &mut String) -> Result<String, Error> {
        let (mut diagnostics, mut rest) = (Diagnostics::new(&self.source), job.text.as_str());
        for &(number, length) in &job.statements {
            let text;
            (text, rest) = rest.split_at(length);
            match &self.assembler.assemble(text) {
                Ok(Some(made)) => self.listing.instruction(&made.instruction, &made.bytes, out)?,
                Ok(None) if text.trim().is_empty() => self.listing.blank_line(out),
                Ok(None) => {}
                Err(error) => {
                    let continuations = &job.continuations_of(number);
                    let statement = Statement { line: Line { number, text }, continuations };
                    let (line, span) = statement.locate(error.span());
                    diagnostics.within(line, span, error);
                    if let Some(note) = self.notes.note(text, error) {
                        diagnostics.note(note);
                    }
                }
            }
        }
        if let Some(start) = job.unclosed {
            diagnostics.at(start, "this comment is never closed");
        }
        Ok(diagnostics.text)
    }
}
