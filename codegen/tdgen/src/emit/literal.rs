//! Values as Rust expressions.

use std::fmt::Write;

use proc_macro2::TokenStream;
use quote::ToTokens;

use super::layout;

/// How long a line of numbers or of pooled text may be, without its indentation.
const LINE_LENGTH: usize = 84;

/// A value that can be written into a table. Unlike with `ToTokens`, numbers get no suffix.
pub(super) trait Emit {
    /// Whether it takes a line of its own in a list.
    const IS_ROW: bool = false;

    /// Appends an expression for the value. Its further lines are indented like the current one.
    fn write(&self, source: &mut String);

    /// An expression for the value, to be placed among other tokens.
    fn emit(&self) -> TokenStream {
        let mut source = String::new();
        self.write(&mut source);
        match source.parse::<u64>() {
            Ok(number) => proc_macro2::Literal::u64_unsuffixed(number).into_token_stream(),
            Err(_) => layout::preformatted(&source).into_token_stream(),
        }
    }
}

macro_rules! emit_in_decimal {
    ($($number:ty),*) => {$(
        impl Emit for $number {
            fn write(&self, source: &mut String) {
                source.push_str(itoa::Buffer::new().format(*self));
            }
        }
    )*};
}
emit_in_decimal!(u8, u16, u32, usize, i16, i32, i64, i128);

/// The tables use `u64` for bit patterns alone, which read best in hexadecimal.
impl Emit for u64 {
    fn write(&self, source: &mut String) {
        // A string takes any text.
        _ = if *self < 10 { write!(source, "{self}") } else { write!(source, "{self:#x}") };
    }
}

impl Emit for bool {
    fn write(&self, source: &mut String) {
        source.push_str(if *self { "true" } else { "false" });
    }
}

/// A long string is continued over as many lines as it needs.
impl Emit for str {
    fn write(&self, source: &mut String) {
        let (new_line, mut line_start) = (new_line(source), source.len());
        source.push('"');
        for word in self.split_inclusive(' ') {
            // A continued line loses its leading blanks, so none may start with one.
            if source.len() - line_start + word.len() > LINE_LENGTH && word != " " {
                source.extend(["\\", &new_line, INDENT]);
                line_start = source.len();
            }
            match word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _.".contains(&byte)) {
                true => source.push_str(word),
                false => source.extend(word.escape_default()),
            }
        }
        source.push('"');
    }
}

impl<T: Emit + ?Sized> Emit for &T {
    fn write(&self, source: &mut String) {
        T::write(self, source);
    }
}

impl<T: Emit> Emit for Option<T> {
    fn write(&self, source: &mut String) {
        match self {
            Some(value) => enclose(source, "Some(", [value], ")"),
            None => source.push_str("None"),
        }
    }
}

impl<A: Emit, B: Emit> Emit for (A, B) {
    fn write(&self, source: &mut String) {
        enclose(source, "(", [&self.0], ", ");
        enclose(source, "", [&self.1], ")");
    }
}

impl<T: Emit, const N: usize> Emit for [T; N] {
    fn write(&self, source: &mut String) {
        enclose(source, "[", self, "]");
    }
}

/// Fills lines with numbers, and gives each row a line of its own.
impl<T: Emit> Emit for [T] {
    fn write(&self, source: &mut String) {
        let (start, new_line) = (source.len(), new_line(source));
        if !T::IS_ROW && self.len() < LINE_LENGTH / 3 || self.is_empty() {
            enclose(source, "&[", self, "]");
            if source.len() - start < LINE_LENGTH {
                return;
            }
            source.truncate(start);
        }
        source.push_str("&[");
        let mut line_end = 0;
        for element in self {
            if T::IS_ROW || source.len() >= line_end {
                source.extend([&new_line, INDENT]);
                line_end = source.len() + LINE_LENGTH;
            } else {
                source.push(' ');
            }
            element.write(source);
            source.push(',');
        }
        source.extend([&new_line, "]"]);
    }
}

pub(super) const INDENT: &str = "    ";

/// A line break, and the indentation of the line that `source` ends in.
pub(super) fn new_line(source: &str) -> String {
    let line = source.rsplit('\n').next().unwrap_or_default();
    format!("\n{}", &line[..line.len() - line.trim_start().len()])
}

fn enclose<T: Emit>(
    source: &mut String,
    open: &str,
    elements: impl IntoIterator<Item = T>,
    close: &str,
) {
    source.push_str(open);
    for (position, element) in elements.into_iter().enumerate() {
        source.push_str(if position == 0 { "" } else { ", " });
        element.write(source);
    }
    source.push_str(close);
}
