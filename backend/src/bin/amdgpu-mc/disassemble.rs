//! From bytes, written as numbers, to a listing.
//!
//! The input is one stream of bytes, however it is split into lines. Bytes in square brackets are a
//! stream of their own, so that a mistake in them spoils nothing after.

use std::ops::Range;

use amdgpu_backend::{Disassembler, Undecoded};
use anyhow::Result;
use tdgen_amdgpu::{Instruction, Processor, opcodes};
use tdgen_runtime::parse_integer;

use crate::{
    input::{Input, Line},
    listing::{Listing, Position},
    pending::{Pending, is_separator},
};

/// How many bytes may wait before they are decoded.
const MAX_PENDING: usize = 4096;

pub(crate) fn run(processor: Processor, input: &mut Input, listing: &mut Listing) -> Result<()> {
    let mut stream = Stream {
        disassembler: Disassembler::new(processor),
        listing,
        pending: Pending::default(),
        bracket: None,
        is_lost: false,
    };
    // What was read before a failure is still decoded.
    stream.read(input).or_else(|failure| stream.decode().and(Err(failure)))?;
    stream.finish()?;
    stream.bracket.map_or(Ok(()), |at| stream.listing.error(at, "this `[` is never closed"))
}

struct Stream<'a> {
    disassembler: Disassembler,
    listing: &'a mut Listing,
    pending: Pending,
    bracket: Option<Position>,
    /// Nothing tells where the next instruction starts, so the rest of this stream is dropped.
    is_lost: bool,
}

impl Stream<'_> {
    fn read(&mut self, input: &mut Input) -> Result<()> {
        while let Some(line) = input.next_line()? {
            self.read_line(line)?;
            if input.may_block() {
                self.decode()?;
                self.listing.flush()?;
            }
        }
        Ok(())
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
            (true, true) => self.listing.error(position, "brackets cannot be nested")?,
            (false, false) => self.listing.error(position, "this `]` has no `[`")?,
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
            self.listing.error_in(line, span, "expected a byte, such as 0x2a, 42 or 0b101010")?;
            self.lose()?;
        }
        Ok(())
    }

    fn lose(&mut self) -> Result<()> {
        self.is_lost = true;
        self.pending.clear();
        self.listing.note("nothing more is decoded, up to the next `[` or `]`")
    }

    /// Decodes every instruction that is whole.
    fn decode(&mut self) -> Result<()> {
        if self.is_lost {
            self.pending.clear();
        }
        let (mut instruction, mut done) = (Instruction::new(opcodes::DS_ADD_U32), 0);
        while let rest @ [_, ..] = &self.pending.bytes()[done..] {
            done += match self.disassembler.decode_into(rest, &mut instruction) {
                Ok(size) => self.listing.instruction(&instruction, &rest[..size]).map(|()| size)?,
                Err(Undecoded::Truncated) => break,
                Err(reason @ Undecoded::Unknown { size }) => {
                    let (at, bytes) = (self.pending.position(done), &rest[..size]);
                    self.listing.error(at, format_args!("{reason}: {bytes:02x?}"))?;
                    size
                }
                Err(reason @ Undecoded::NoFormat) => {
                    self.listing.error(self.pending.position(done), reason)?;
                    return self.lose();
                }
            };
        }
        self.pending.consume(done);
        Ok(())
    }

    /// Ends a stream.
    fn finish(&mut self) -> Result<()> {
        self.decode()?;
        if !self.pending.bytes().is_empty() {
            self.listing.error(self.pending.position(0), Undecoded::Truncated)?;
        }
        self.pending.clear();
        Ok(())
    }
}
