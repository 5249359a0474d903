//! Prints instructions as `llvm-mc` lays them out. That is a third of the work, so it has a thread.

use std::{
    io::Write,
    panic,
    sync::mpsc::{self, Receiver, SyncSender},
    thread::{self, JoinHandle},
};

use amdgpu_backend::{Hooks, Printer};
use anyhow::{Context, Result};
use tdgen_amdgpu::{Instruction, Processor};

/// An instruction follows a tab, and is padded to this length if its encoding is shown.
const PADDING: &str = "                                        ";

/// How many batches may wait, which bounds the memory.
const WAITING_BATCHES: usize = 4;

/// Some lines of output.
#[derive(Default)]
pub(crate) struct Batch {
    /// The size of each line's instruction, or `None` for a blank line.
    pub(crate) lines: Vec<Option<usize>>,
    pub(crate) instructions: Vec<Instruction>,
    /// The instructions' bytes, end to end.
    pub(crate) bytes: Vec<u8>,
}

impl Batch {
    pub(crate) fn with_same_room(&self) -> Self {
        Self {
            lines: Vec::with_capacity(self.lines.capacity()),
            instructions: Vec::with_capacity(self.instructions.capacity()),
            bytes: Vec::with_capacity(self.bytes.capacity()),
        }
    }
}

pub(crate) struct Writer {
    batches: SyncSender<Batch>,
    thread: JoinHandle<Result<()>>,
}

impl Writer {
    pub(crate) fn start(
        processor: Processor,
        show_encoding: bool,
        output: Box<dyn Write + Send>,
    ) -> Self {
        let (batches, received) = mpsc::sync_channel(WAITING_BATCHES);
        let layout = Layout {
            printer: Printer::new(processor, Hooks),
            numerals: show_encoding
                .then(|| (0..=u8::MAX).map(|byte| format!("{byte:#04x},")).collect()),
        };
        Self { batches, thread: thread::spawn(move || layout.write(&received, output)) }
    }

    /// If this fails, [`finish`](Self::finish) says why.
    pub(crate) fn send(&self, batch: Batch) -> Result<()> {
        self.batches.send(batch).ok().context("the output has stopped")
    }

    /// Waits until everything is written.
    pub(crate) fn finish(self) -> Result<()> {
        drop(self.batches);
        self.thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    }
}

struct Layout {
    printer: Printer,
    /// If encodings are shown, each byte as `0x00,`.
    numerals: Option<Vec<String>>,
}

impl Layout {
    fn write(&self, batches: &Receiver<Batch>, mut output: impl Write) -> Result<()> {
        let mut text = String::new();
        for batch in batches {
            text.clear();
            let (mut rest, mut instructions) = (&batch.bytes[..], batch.instructions.iter());
            for line in &batch.lines {
                if let Some(size) = line
                    && let Some(instruction) = instructions.next()
                {
                    self.instruction(instruction, &rest[..*size], &mut text)?;
                    rest = &rest[*size..];
                }
                text.push('\n');
            }
            let written = output.write_all(text.as_bytes()).and_then(|()| output.flush());
            written.context("cannot write the output")?;
        }
        Ok(())
    }

    fn instruction(
        &self,
        instruction: &Instruction,
        bytes: &[u8],
        text: &mut String,
    ) -> Result<()> {
        text.push('\t');
        let start = text.len();
        self.printer.print(instruction, text)?;
        if let Some(numerals) = &self.numerals {
            let length = text.len() - start;
            text.push_str(&PADDING[length.min(PADDING.len() - 1)..]);
            text.push_str("; encoding: [");
            for &byte in bytes {
                // A length that is constant makes the copy two moves.
                text.push_str(&numerals[usize::from(byte)][.."0x00,".len()]);
            }
            text.pop();
            text.push(']');
        }
        Ok(())
    }
}
