//! Mistakes in the input, laid out as `llvm-mc` lays them out.

use std::{
    fmt::{self, Display, Write},
    ops::Range,
};

use super::input::{Line, Position};

/// Longer lines are not shown in errors.
const MAX_SHOWN_BYTES: usize = 400;

/// Some text on its way to the stream of errors.
pub(crate) struct Diagnostics<'a> {
    /// The input's name.
    source: &'a str,
    severity: &'static str,
    pub(crate) text: String,
}

impl<'a> Diagnostics<'a> {
    pub(crate) fn new(source: &'a str) -> Self {
        Self { source, severity: "error", text: String::new() }
    }

    /// These diagnostics, as warnings or as notes.
    pub(crate) fn of_severity(self, severity: &'static str) -> Self {
        Self { severity, ..self }
    }

    pub(crate) fn at(&mut self, at: Position, message: impl Display) {
        let Self { source, severity, .. } = *self;
        self.add(format_args!("{source}:{}:{}: {severity}: {message}", at.line, at.column));
    }

    /// An error with its line, and a mark under the bytes of `span`.
    pub(crate) fn within(&mut self, line: Line, span: Range<usize>, message: impl Display) {
        let (before, blamed) = (&line.text[..span.start], &line.text[span]);
        let at = |index| Position { line: line.number, column: index + 1 };
        if line.text.len() > MAX_SHOWN_BYTES {
            // In bytes, since counting characters for each of many errors would be quadratic.
            return self.at(at(before.len()), message);
        }
        self.at(at(before.chars().count()), message);
        let indent = before.replace(|c| c != '\t', " ");
        let tail = "~".repeat(blamed.chars().count().saturating_sub(1));
        let shown = line.text.trim_end().replace(|c: char| c.is_control() && c != '\t', "?");
        self.add(format_args!("{shown}\n{indent}^{tail}"));
    }

    pub(crate) fn note(&mut self, message: impl Display) {
        self.add(format_args!("note: {message}"));
    }

    fn add(&mut self, line: fmt::Arguments) {
        // A string takes any text.
        _ = writeln!(self.text, "{line}");
    }
}
