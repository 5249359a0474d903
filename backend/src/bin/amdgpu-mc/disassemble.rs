//! From bytes, written as numbers, to a listing. They are split into instructions here, and
//! decoded by the workers.
//!
//! The input is one stream of bytes, however it is split into lines. Bytes in square brackets are a
//! stream of their own, so that a mistake in them spoils nothing after.

use std::{mem, ops::Range};

use amdgpu_backend::{Disassembler, Undecoded};
use anyhow::Result;
use tdgen_amdgpu::{Instruction, Processor, opcodes};
use tdgen_runtime::parse_integer;

use crate::{
    errors::Errors,
    input::{Input, Line, Position},
    listing::Listing,
    pending::{Pending, is_separator},
    workers::{self, Output, Queue},
};

/// How many bytes gather before they are passed on.
const JOB_BYTES: usize = 16 << 10;

/// Some whole instructions, and the errors in the text after them.
struct Job {
    code: Pending,
    errors: String,
}

/// Tells whether all of the input was good.
pub(crate) fn run(
    processor: Processor,
    mut input: Input,
    listing: &Listing,
    output: Output,
) -> Result<bool> {
    let (disassembler, source) = (Disassembler::new(processor), input.name().to_owned());
    let read = |queue| {
        let (pending, errors) = (Pending::default(), Errors::new(&source));
        let mut stream = Stream {
            disassembler,
            pending,
            whole: 0,
            bracket: None,
            is_lost: false,
            errors,
            queue,
        };
        // What was read before a failure is still printed.
        let outcome = stream.read(&mut input);
        stream.flush().and(outcome)
    };
    let work = |job, listing: &mut _| decode(&disassembler, &job, listing, Errors::new(&source));
    workers::run(listing, output, read, work)
}

/// Gives the job's errors.
fn decode(
    disassembler: &Disassembler,
    job: &Job,
    listing: &mut Listing,
    mut errors: Errors,
) -> Result<String> {
    let (mut instruction, mut done) = (Instruction::new(opcodes::DS_ADD_U32), 0);
    while let rest @ [_, ..] = &job.code.bytes()[done..] {
        done += match disassembler.decode_into(rest, &mut instruction) {
            Ok(size) => listing.instruction(&instruction, &rest[..size]).map(|()| size)?,
            Err(reason) => {
                let (at, bytes) = (job.code.position(done), &rest[..disassembler.size(rest)?]);
                let numerals = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}")));
                errors.at(at, format_args!("{reason}: [{}]", numerals.join(",")))?;
                bytes.len()
            }
        };
    }
    Ok(errors.text + &job.errors)
}

struct Stream<'a> {
    disassembler: Disassembler,
    pending: Pending,
    /// How many of those bytes are known to be whole instructions.
    whole: usize,
    bracket: Option<Position>,
    /// Nothing tells where the next instruction starts, so the rest of this stream is dropped.
    is_lost: bool,
    /// They are sent on before any more bytes are whole, to keep them in order with the workers'.
    errors: Errors<'a>,
    queue: Queue<Job>,
}

impl Stream<'_> {
    fn read(&mut self, input: &mut Input) -> Result<()> {
        while let Some(line) = input.next_line()? {
            self.read_line(line)?;
            if input.may_block() {
                self.flush()?;
            }
        }
        self.finish()?;
        Ok(self.bracket.map_or(Ok(()), |at| self.errors.at(at, "this `[` is never closed"))?)
    }

    fn read_line(&mut self, line: Line) -> Result<()> {
        let mut at = 0;
        while let rest @ [next, ..] = &line.text.as_bytes()[at..] {
            let position = Position { line: line.number, column: at + 1 };
            at += match (self.pending.read_usual(rest, position), next) {
                (length @ 1.., _) => length,
                (_, b'#' | b';') => break,
                (_, b'[' | b']') => self.bracket(*next == b'[', position).map(|()| 1)?,
                _ if is_separator(*next) => 1,
                _ => self.read_word(line, position)?,
            };
            if self.pending.bytes().len() >= JOB_BYTES {
                self.flush()?;
            }
        }
        Ok(())
    }

    /// Takes a byte in any notation, and gives the length of its text.
    fn read_word(&mut self, line: Line, position: Position) -> Result<usize> {
        let start = position.column - 1;
        let ends_word = |byte| is_separator(byte) || matches!(byte, b'[' | b']' | b'#' | b';');
        let length = line.text[start..].bytes().take_while(|&byte| !ends_word(byte)).count();
        match parse_integer(&line.text[start..start + length]).map(u8::try_from) {
            Ok(Ok(byte)) => self.pending.push(byte, position),
            _ => self.refuse(line, start..start + length)?,
        }
        Ok(length)
    }

    fn bracket(&mut self, opens: bool, position: Position) -> Result<()> {
        self.finish()?;
        match (self.bracket.is_some(), opens) {
            (true, true) => self.errors.at(position, "brackets cannot be nested")?,
            (false, false) => self.errors.at(position, "this `]` has no `[`")?,
            _ => {}
        }
        self.bracket = opens.then_some(position);
        self.is_lost = false;
        Ok(())
    }

    /// Something that is no byte may stand for any number of them.
    #[cold]
    fn refuse(&mut self, line: Line, span: Range<usize>) -> Result<()> {
        self.measure()?;
        if !self.is_lost {
            self.errors.within(line, span, "expected a byte, such as 0x2a, 42 or 0b101010")?;
            self.lose()?;
        }
        Ok(())
    }

    fn lose(&mut self) -> Result<()> {
        self.is_lost = true;
        self.pending.truncate(self.whole);
        Ok(self.errors.note("nothing more is decoded, up to the next `[` or `]`")?)
    }

    /// Steps over every instruction that is whole.
    fn measure(&mut self) -> Result<()> {
        if self.is_lost {
            self.pending.truncate(self.whole);
        }
        if !self.errors.text.is_empty() {
            self.send()?;
        }
        loop {
            match self.disassembler.size(&self.pending.bytes()[self.whole..]) {
                Ok(size) => self.whole += size,
                Err(Undecoded::Truncated) => return Ok(()),
                Err(reason) => {
                    self.errors.at(self.pending.position(self.whole), reason)?;
                    return self.lose();
                }
            }
        }
    }

    /// Ends a stream.
    fn finish(&mut self) -> Result<()> {
        self.measure()?;
        if self.whole < self.pending.bytes().len() {
            self.errors.at(self.pending.position(self.whole), Undecoded::Truncated)?;
            self.pending.truncate(self.whole);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.measure()?;
        self.send()
    }

    fn send(&mut self) -> Result<()> {
        let code = self.pending.take(mem::take(&mut self.whole));
        self.queue.send(Job { code, errors: mem::take(&mut self.errors.text) })
    }
}
