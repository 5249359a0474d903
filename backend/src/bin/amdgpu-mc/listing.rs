//! Instructions, laid out as `llvm-mc` lays them out.

use std::fmt;

use amdgpu_backend::{Hooks, Printer};
use tdgen_amdgpu::{Instruction, Processor};

/// An instruction follows a tab, and is padded to this length if its encoding is shown.
const PADDING: &str = "                                        ";

/// The length of `0x2a,`.
const NUMERAL_LENGTH: usize = 5;

/// Some text on its way to the output.
#[derive(Clone)]
pub(crate) struct Listing {
    printer: Printer,
    /// If encodings are shown, the numeral of every byte, end to end.
    numerals: Option<String>,
    pub(crate) text: String,
}

impl Listing {
    pub(crate) fn new(processor: Processor, show_encoding: bool) -> Self {
        let numerals = (0..=u8::MAX).map(|byte| format!("{byte:#04x},"));
        Self {
            printer: Printer::new(processor, Hooks),
            numerals: show_encoding.then(|| numerals.collect()),
            text: String::new(),
        }
    }

    pub(crate) fn instruction(&mut self, instruction: &Instruction, bytes: &[u8]) -> fmt::Result {
        let text = &mut self.text;
        text.push('\t');
        let start = text.len();
        self.printer.print(instruction, text)?;
        if let Some(numerals) = &self.numerals {
            let length = text.len() - start;
            text.push_str(&PADDING[length.min(PADDING.len() - 1)..]);
            text.push_str("; encoding: [");
            for &byte in bytes {
                let start = usize::from(byte) * NUMERAL_LENGTH;
                text.push_str(&numerals[start..start + NUMERAL_LENGTH]);
            }
            text.pop();
            text.push(']');
        }
        text.push('\n');
        Ok(())
    }

    pub(crate) fn blank_line(&mut self) {
        self.text.push('\n');
    }
}
