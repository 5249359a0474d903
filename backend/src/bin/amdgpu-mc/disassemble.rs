//! From bytes, written as numbers, to a listing. They are decoded here, and printed by the workers.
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

/// How many bytes may wait before they are decoded, and how much may gather after that.
const MAX_PENDING: usize = 4096;
const JOB_INSTRUCTIONS: usize = 512;
const JOB_ERROR_BYTES: usize = 64 << 10;

/// Some instructions to print, and the errors that were found among them.
struct Job {
    /// Each with its size.
    instructions: Vec<(Instruction, usize)>,
    /// Their bytes, end to end.
    bytes: Vec<u8>,
    errors: String,
}

/// Tells whether all of the input was good.
pub(crate) fn run(
    processor: Processor,
    mut input: Input,
    listing: &Listing,
    output: Output,
) -> Result<bool> {
    let source = input.name().to_owned();
    let read = |queue| {
        let mut stream = Stream {
            disassembler: Disassembler::new(processor),
            pending: Pending::default(),
            bracket: None,
            is_lost: false,
            instructions: Vec::new(),
            bytes: Vec::new(),
            errors: Errors::new(&source),
            queue,
        };
        // What was read before a failure is still printed.
        let outcome = stream.read(&mut input);
        stream.decode()?;
        stream.send().and(outcome)
    };
    workers::run(listing, output, read, print)
}

/// Gives the job's errors.
fn print(job: Job, listing: &mut Listing) -> Result<String> {
    let mut rest = &job.bytes[..];
    for (instruction, size) in &job.instructions {
        listing.instruction(instruction, &rest[..*size])?;
        rest = &rest[*size..];
    }
    Ok(job.errors)
}

struct Stream<'a> {
    disassembler: Disassembler,
    pending: Pending,
    bracket: Option<Position>,
    /// Nothing tells where the next instruction starts, so the rest of this stream is dropped.
    is_lost: bool,
    // The parts of the next job.
    instructions: Vec<(Instruction, usize)>,
    bytes: Vec<u8>,
    errors: Errors<'a>,
    queue: Queue<Job>,
}

impl Stream<'_> {
    fn read(&mut self, input: &mut Input) -> Result<()> {
        while let Some(line) = input.next_line()? {
            self.read_line(line)?;
            if input.may_block() {
                self.decode()?;
                self.send()?;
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
            if self.pending.bytes().len() >= MAX_PENDING {
                self.decode()?;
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
        self.decode()?;
        if !self.is_lost {
            self.errors.within(line, span, "expected a byte, such as 0x2a, 42 or 0b101010")?;
            self.lose()?;
        }
        Ok(())
    }

    fn lose(&mut self) -> Result<()> {
        self.is_lost = true;
        self.pending.clear();
        Ok(self.errors.note("nothing more is decoded, up to the next `[` or `]`")?)
    }

    /// Decodes every instruction that is whole.
    fn decode(&mut self) -> Result<()> {
        if self.is_lost {
            self.pending.clear();
        }
        let (mut instruction, mut done) = (Instruction::new(opcodes::DS_ADD_U32), 0);
        while let rest @ [_, ..] = &self.pending.bytes()[done..] {
            done += match self.disassembler.decode_into(rest, &mut instruction) {
                Ok(size) => {
                    self.instructions.push((instruction, size));
                    self.bytes.extend_from_slice(&rest[..size]);
                    size
                }
                Err(Undecoded::Truncated) => break,
                Err(reason @ Undecoded::Unknown { size }) => {
                    let (at, bytes) = (self.pending.position(done), &rest[..size]);
                    self.errors.at(at, format_args!("{reason}: {bytes:02x?}"))?;
                    size
                }
                Err(reason @ Undecoded::NoFormat) => {
                    self.errors.at(self.pending.position(done), reason)?;
                    return self.lose();
                }
            };
        }
        self.pending.consume(done);
        let has_room =
            self.instructions.len() < JOB_INSTRUCTIONS && self.errors.text.len() < JOB_ERROR_BYTES;
        if has_room { Ok(()) } else { self.send() }
    }

    fn send(&mut self) -> Result<()> {
        self.queue.send(Job {
            instructions: refill(&mut self.instructions),
            bytes: refill(&mut self.bytes),
            errors: mem::take(&mut self.errors.text),
        })
    }

    /// Ends a stream.
    fn finish(&mut self) -> Result<()> {
        self.decode()?;
        if !self.pending.bytes().is_empty() {
            self.errors.at(self.pending.position(0), Undecoded::Truncated)?;
        }
        self.pending.clear();
        Ok(())
    }
}

/// Takes `list`, and leaves an empty one with as much room.
fn refill<E>(list: &mut Vec<E>) -> Vec<E> {
    mem::replace(list, Vec::with_capacity(list.capacity()))
}
