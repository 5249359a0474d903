//! Lays out instructions and their bytes.

use std::{
    array,
    fmt::{Display, Write},
    iter::zip,
};

use tdgen_runtime::Instruction;

use super::{Error, Isa, selection::Selection};

/// Enough to pad any instruction.
const BLANKS: &str = "                                        ";

/// The length of `0x2a,`.
const NUMERAL_LENGTH: usize = 5;

const DIGITS: &[u8] = b"0123456789abcdef";

/// How many numerals are added at once. They make whole blocks, on which `from_utf8` is quick.
const BATCH: usize = 16;

/// How a listing is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As by `llvm-mc`: a tab before each instruction, and its bytes if they are asked for. Blank
    /// lines are kept.
    Llvm,
    /// One line for each instruction, with no indent and always with its bytes.
    Compact,
}

impl Layout {
    /// What an instruction is padded with, from its own length on, before its bytes.
    fn padding(self) -> &'static str {
        match self {
            Self::Llvm => BLANKS,
            Self::Compact => &BLANKS[..32],
        }
    }
}

pub(crate) struct Listing<'a, T: Isa<H>, H> {
    selection: &'a Selection<'a, T, H>,
    layout: Layout,
    encodings: Option<Encodings>,
}

/// The text of the comments that show bytes.
struct Encodings {
    marker: &'static str,
    opening: String,
    /// The numeral of every byte.
    numerals: [[u8; NUMERAL_LENGTH]; 256],
    /// What ends the comment, if the end of the line does not.
    closing: Option<&'static str>,
}

impl<'a, T: Isa<H>, H: Clone> Listing<'a, T, H> {
    pub(crate) fn new(selection: &'a Selection<T, H>, show_encoding: bool) -> Self {
        let layout = selection.program.layout;
        let marker = selection.program.target.comment_markers().first().copied();
        let encodings =
            (show_encoding || layout == Layout::Compact).then(|| Encodings::new(marker));
        Self { selection, layout, encodings }
    }

    #[inline]
    pub(crate) fn instruction(
        &self,
        instruction: &Instruction<T>,
        address: u64,
        bytes: &[u8],
        text: &mut String,
    ) -> Result<(), Error> {
        let start = self.indent(text);
        self.selection.print(&self.selection.printer, instruction, address, text)?;
        self.end_line(start, bytes, text);
        Ok(())
    }

    /// A statement as it was written, with the bytes that it came to.
    pub(crate) fn statement(&self, statement: &str, bytes: &[u8], text: &mut String) {
        let start = self.indent(text);
        text.push_str(statement);
        self.end_line(start, bytes, text);
    }

    /// A line that says more of the bytes of the last, if those are shown.
    pub(crate) fn remark(&self, remark: impl Display, text: &mut String) {
        if let Some(Encodings { marker, closing, .. }) = &self.encodings {
            self.indent(text);
            let (padding, closing) = (self.layout.padding(), closing.unwrap_or_default());
            // A string takes any text.
            _ = writeln!(text, "{padding}{marker}   {remark}{closing}");
        }
    }

    pub(crate) fn directive(&self, statement: &str, text: &mut String) {
        self.indent(text);
        text.extend([statement, "\n"]);
    }

    /// Gives the position after the indentation.
    #[inline]
    fn indent(&self, text: &mut String) -> usize {
        if self.layout == Layout::Llvm {
            text.push('\t');
        }
        text.len()
    }

    #[inline]
    fn end_line(&self, start: usize, bytes: &[u8], text: &mut String) {
        if let Some(encodings) = &self.encodings {
            let padding = self.layout.padding();
            text.push_str(&padding[(text.len() - start).min(padding.len() - 1)..]);
            encodings.show(bytes, text);
        }
        text.push('\n');
    }

    pub(crate) fn blank_line(&self, text: &mut String) {
        if self.layout == Layout::Llvm {
            text.push('\n');
        }
    }
}

impl Encodings {
    /// A dialect without a `marker` of comments still has `/* */`.
    fn new(marker: Option<&'static str>) -> Self {
        Self {
            marker: marker.unwrap_or("/*"),
            opening: format!("{} encoding: [", marker.unwrap_or("/*")),
            numerals: array::from_fn(|byte| {
                [b'0', b'x', DIGITS[byte / 16], DIGITS[byte % 16], b',']
            }),
            closing: marker.is_none().then_some(" */"),
        }
    }

    #[inline]
    fn show(&self, bytes: &[u8], text: &mut String) {
        text.push_str(&self.opening);
        for bytes in bytes.chunks(BATCH) {
            let mut batch = [[0; NUMERAL_LENGTH]; BATCH];
            for (numeral, &byte) in zip(&mut batch, bytes) {
                *numeral = self.numerals[usize::from(byte)];
            }
            let numerals = str::from_utf8(batch.as_flattened()).unwrap_or_default();
            text.push_str(&numerals[..bytes.len() * NUMERAL_LENGTH]);
        }
        if !bytes.is_empty() {
            text.pop();
        }
        text.push(']');
        text.extend(self.closing);
    }
}
