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
    input::Input,
    listing::{Listing, Position},
};

/// How many bytes may wait before they are decoded, within one long line.
const MAX_PENDING: usize = 4096;

/// The length of `0x2a,`.
const USUAL_LENGTH: usize = 5;

pub(crate) fn run(processor: Processor, input: &mut Input, listing: &mut Listing) -> Result<()> {
    let mut stream = Stream {
        disassembler: Disassembler::new(processor),
        instruction: Instruction::new(opcodes::DS_ADD_U32),
        listing,
        bytes: Vec::new(),
        positions: Vec::new(),
        bracket: None,
        is_lost: false,
    };
    while input.advance()? {
        stream.read_line(input.number, &input.line)?;
        if input.may_block() {
            stream.listing.flush()?;
        }
    }
    stream.finish()?;
    stream.bracket.map_or(Ok(()), |at| stream.listing.error(at, "this `[` is never closed"))
}

struct Stream<'a> {
    disassembler: Disassembler,
    /// Refilled for each instruction.
    instruction: Instruction,
    listing: &'a mut Listing,
    /// The bytes that are not decoded yet, and where each is written.
    bytes: Vec<u8>,
    positions: Vec<Position>,
    bracket: Option<Position>,
    /// Nothing tells where the next instruction starts, so the rest of this stream is dropped.
    is_lost: bool,
}

impl Stream<'_> {
    fn read_line(&mut self, number: u64, line: &str) -> Result<()> {
        let mut at = 0;
        while let rest @ [next, ..] = &line.as_bytes()[at..] {
            let position = Position { line: number, column: at + 1 };
            at += match (usual_byte(rest), next) {
                (Some(byte), _) => self.push(byte, position).map(|()| USUAL_LENGTH)?,
                (_, b'#' | b';') => break,
                (_, b'[' | b']') => self.bracket(*next == b'[', position).map(|()| 1)?,
                _ if is_separator(*next) => 1,
                _ => self.read_word(line, position)?,
            };
        }
        self.decode()
    }

    /// Takes a byte in any notation, and gives the length of its text.
    fn read_word(&mut self, line: &str, position: Position) -> Result<usize> {
        let start = position.column - 1;
        let ends_word = |byte| is_separator(byte) || matches!(byte, b'[' | b']' | b'#' | b';');
        let length = line[start..].bytes().take_while(|&byte| !ends_word(byte)).count();
        match parse_integer(&line[start..start + length]).map(u8::try_from) {
            Ok(Ok(byte)) => self.push(byte, position)?,
            _ => self.refuse((position.line, line), start..start + length)?,
        }
        Ok(length)
    }

    #[inline]
    fn push(&mut self, byte: u8, position: Position) -> Result<()> {
        if !self.is_lost {
            self.bytes.push(byte);
            self.positions.push(position);
        }
        if self.bytes.len() < MAX_PENDING { Ok(()) } else { self.decode() }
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
    fn refuse(&mut self, line: (u64, &str), span: Range<usize>) -> Result<()> {
        self.decode()?;
        if !self.is_lost {
            self.listing.error_in(line, span, "expected a byte, such as 0x2a, 42 or 0b101010")?;
            self.lose()?;
        }
        Ok(())
    }

    fn lose(&mut self) -> Result<()> {
        self.is_lost = true;
        self.consume(self.bytes.len());
        self.listing.note("nothing more is decoded, up to the next `[` or `]`")
    }

    /// Decodes every instruction that is whole.
    fn decode(&mut self) -> Result<()> {
        let mut done = 0;
        while done < self.bytes.len() {
            let rest = &self.bytes[done..];
            done += match self.disassembler.decode_into(rest, &mut self.instruction) {
                Ok(size) => {
                    self.listing.instruction(&self.instruction, &rest[..size])?;
                    size
                }
                Err(Undecoded::Truncated) => break,
                Err(reason @ Undecoded::Unknown { size }) => {
                    let message = format!("{reason}: {:02x?}", &rest[..size]);
                    self.listing.error(self.positions[done], message)?;
                    size
                }
                Err(reason @ Undecoded::NoFormat) => {
                    self.listing.error(self.positions[done], reason)?;
                    return self.lose();
                }
            };
        }
        self.consume(done);
        Ok(())
    }

    /// Ends a stream.
    fn finish(&mut self) -> Result<()> {
        self.decode()?;
        if let Some(&position) = self.positions.first() {
            self.listing.error(position, Undecoded::Truncated)?;
        }
        self.consume(self.bytes.len());
        Ok(())
    }

    fn consume(&mut self, count: usize) {
        self.bytes.drain(..count);
        self.positions.drain(..count);
    }
}

#[inline]
fn is_separator(byte: u8) -> bool {
    byte == b',' || byte.is_ascii_whitespace()
}

/// The byte that `text` starts with, if it is written as tools write it: `0x2a` and a separator.
#[inline]
fn usual_byte(text: &[u8]) -> Option<u8> {
    let &[b'0', b'x', high, low, after] = text.first_chunk::<USUAL_LENGTH>()? else {
        return None;
    };
    let value = HEX_DIGITS[usize::from(high)] << 4 | HEX_DIGITS[usize::from(low)];
    u8::try_from(value).ok().filter(|_| is_separator(after))
}

/// Each character's value as a hexadecimal digit, or one too large for a byte. Digits and letters
/// alternate at random, which a table takes in its stride and a comparison does not.
const HEX_DIGITS: [u16; 256] = {
    let (mut digits, mut code) = ([0x100; 256], 0);
    while code < digits.len() {
        if let Some(digit) = (code as u8 as char).to_digit(16) {
            digits[code] = digit as u16;
        }
        code += 1;
    }
    digits
};
