//! From bytes, written as numbers, to a listing. They are split into instructions here, and
//! decoded by the workers.
//!
//! The input is one stream of bytes, however it is split into lines. Bytes in square brackets are a
//! stream of their own, so that a mistake in them spoils nothing after.

use std::{mem, ops::Range};

use tdgen_runtime::{DecodeError, Decoder, Instruction, Opcode, parse_integer};

use super::{
    Isa,
    diagnostics::Diagnostics,
    input::{Input, Line, Position, check_length, lines},
    listing::Listing,
    output::Streams,
    pending::{Pending, is_separator},
    selection::Selection,
    workers::{self, Halt, Queue},
};

/// How many bytes gather before they are passed on.
const JOB_BYTES: usize = 16 << 10;

/// Some whole instructions, and the diagnostics of the text after them.
struct Job {
    code: Pending,
    /// How many bytes of instructions came before.
    address: u64,
    sizes: Vec<usize>,
    diagnostics: String,
}

pub(crate) fn run<T: Isa<H>, H: Clone + Send + Sync>(
    selection: &Selection<T, H>,
    mut input: Input,
    listing: &Listing<T, H>,
    streams: &mut Streams,
) -> Result<(), Halt> {
    let &Selection { program, subtarget, .. } = selection;
    let (decoder, source) =
        (Decoder::new(subtarget, program.hooks.clone()), input.name().to_owned());
    let read = |queue: Queue<'_, _>| {
        let mut stream = Stream {
            decoder: &decoder,
            pending: Pending::default(),
            sizes: Vec::new(),
            whole: 0,
            address: 0,
            bracket: None,
            is_lost: false,
            diagnostics: Diagnostics::new(&source),
            queue,
        };
        // What was read before a failure is still printed.
        let outcome = stream.read(&mut input);
        stream.flush().and(outcome)
    };
    let work = |job: Job| {
        let mut out = String::with_capacity(8 * job.code.bytes().len());
        let (mut diagnostics, mut start) = (Diagnostics::new(&source), 0);
        let mut instruction = Opcode::all_in(program.target).next().map(Instruction::new);
        for &size in &job.sizes {
            let rest = &job.code.bytes()[start..];
            let bytes = &rest[..size];
            // A decoder is quicker when it may load whole words. If it then takes bytes of the next
            // stream, it is given only the instruction's own.
            if let Some(instruction) = &mut instruction
                && [rest, bytes]
                    .iter()
                    .any(|code| decoder.decode_into(code, instruction) == Ok(size))
            {
                listing.instruction(instruction, job.address + start as u64, bytes, &mut out)?;
            } else {
                diagnostics.at(
                    job.code.position(start),
                    needed_hook(&decoder, bytes).unwrap_or_else(|| unknown(bytes)),
                );
            }
            start += size;
        }
        Ok((out, diagnostics.text + &job.diagnostics))
    };
    workers::run(read, &work, &mut |done: Result<_, Halt>| {
        let (out, errors) = done?;
        streams.report(&errors);
        streams.write(out.as_bytes())
    })
}

#[cold]
fn unknown(bytes: &[u8]) -> String {
    let numerals = Vec::from_iter(bytes.iter().map(|byte| format!("{byte:#04x}")));
    let unit = if bytes.len() == 1 { "byte" } else { "bytes" };
    format!("unknown instruction of {} {unit}: [{}]", bytes.len(), numerals.join(","))
}

#[cold]
fn needed_hook<T: Isa<H>, H>(decoder: &Decoder<T, H>, bytes: &[u8]) -> Option<String> {
    let hook = decoder.missing_hook(bytes)?;
    Some(format!("decoding this takes the hook `{hook}`, which only compiled tables can have"))
}

/// Whether more bytes may join those that are pending.
#[derive(Clone, Copy)]
enum Flow {
    Open,
    Ended,
}

struct Stream<'a, 'q, T: Isa<H>, H> {
    decoder: &'a Decoder<T, H>,
    pending: Pending,
    /// The sizes of the whole instructions that those bytes start with, and their sum.
    sizes: Vec<usize>,
    whole: usize,
    address: u64,
    bracket: Option<Position>,
    /// Nothing tells where the next instruction starts, so the rest of this stream is dropped.
    is_lost: bool,
    /// They are sent on before any more bytes are whole, to keep them in order with the workers'.
    diagnostics: Diagnostics<'a>,
    queue: Queue<'q, Job>,
}

impl<T: Isa<H>, H> Stream<'_, '_, T, H> {
    fn read(&mut self, input: &mut Input) -> Result<(), Halt> {
        let mut number = 0;
        while let Some(block) = input.next_block()? {
            for text in lines(&block) {
                number += 1;
                check_length(text.len(), input.name(), number)?;
                self.read_line(Line { number, text })?;
            }
            // The next line may have to be waited for, as when someone is typing it.
            self.flush()?;
        }
        self.finish()?;
        if let Some(opening) = self.bracket {
            self.diagnostics.at(opening, "this `[` is never closed");
        }
        Ok(())
    }

    fn read_line(&mut self, line: Line) -> Result<(), Halt> {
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
    fn read_word(&mut self, line: Line, position: Position) -> Result<usize, Halt> {
        let start = position.column - 1;
        let ends_word = |byte| is_separator(byte) || matches!(byte, b'[' | b']' | b'#' | b';');
        let length = line.text[start..].bytes().take_while(|&byte| !ends_word(byte)).count();
        match parse_integer(&line.text[start..start + length]).map(u8::try_from) {
            Ok(Ok(byte)) => self.pending.push(byte, position),
            _ => self.refuse(line, start..start + length)?,
        }
        Ok(length)
    }

    fn bracket(&mut self, opens: bool, position: Position) -> Result<(), Halt> {
        self.finish()?;
        match (self.bracket.is_some(), opens) {
            (true, true) => self.diagnostics.at(position, "brackets cannot be nested"),
            (false, false) => self.diagnostics.at(position, "this `]` has no `[`"),
            _ => {}
        }
        self.bracket = opens.then_some(position);
        self.is_lost = false;
        Ok(())
    }

    /// Something that is no byte may stand for any number of them.
    #[cold]
    fn refuse(&mut self, line: Line, span: Range<usize>) -> Result<(), Halt> {
        self.measure(Flow::Open)?;
        if !self.is_lost {
            self.diagnostics.within(line, span, "expected a byte, such as 0x2a, 42 or 0b101010");
            self.lose();
        }
        Ok(())
    }

    fn lose(&mut self) {
        self.is_lost = true;
        self.pending.truncate(self.whole);
        self.diagnostics.note("nothing more is decoded, up to the next `[` or `]`");
    }

    /// Steps over every instruction that is whole.
    fn measure(&mut self, flow: Flow) -> Result<(), Halt> {
        if self.is_lost {
            self.pending.truncate(self.whole);
        }
        if !self.diagnostics.text.is_empty() {
            self.send()?;
        }
        while let rest @ [_, ..] = &self.pending.bytes()[self.whole..] {
            let size = match flow {
                Flow::Open => self.decoder.size_in_stream(rest),
                Flow::Ended => self.decoder.size(rest),
            };
            match size {
                Ok(size) if (1..=rest.len()).contains(&size) => {
                    self.sizes.push(size);
                    self.whole += size;
                }
                Ok(1..) | Err(DecodeError::Truncated) => break,
                Ok(0) | Err(DecodeError::Invalid) => {
                    let invalid =
                        || "no instruction of this processor starts with these bytes".to_owned();
                    let message = needed_hook(self.decoder, rest).unwrap_or_else(invalid);
                    self.diagnostics.at(self.pending.position(self.whole), message);
                    self.lose();
                }
            }
        }
        Ok(())
    }

    /// Ends a stream.
    fn finish(&mut self) -> Result<(), Halt> {
        self.measure(Flow::Ended)?;
        if self.whole < self.pending.bytes().len() {
            self.diagnostics.at(self.pending.position(self.whole), DecodeError::Truncated);
            self.pending.truncate(self.whole);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Halt> {
        self.measure(Flow::Open)?;
        self.send()
    }

    fn send(&mut self) -> Result<(), Halt> {
        let code = self.pending.take(mem::take(&mut self.whole));
        let room = Vec::with_capacity(self.sizes.len());
        let sizes = mem::replace(&mut self.sizes, room);
        let address = self.address;
        self.address += code.bytes().len() as u64;
        self.queue.send(Job {
            code,
            address,
            sizes,
            diagnostics: mem::take(&mut self.diagnostics.text),
        })
    }
}
