//! Values as Rust expressions.

use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

use super::layout;

/// How long a line of numbers or of pooled text may be, without its indentation.
const LINE_LENGTH: usize = 84;

/// A value that can be written into a table. Unlike with `ToTokens`, numbers get no suffix.
pub(super) trait Emit {
    /// Appends the source of an expression for the value.
    fn write(&self, source: &mut String);

    /// The source of an expression for the value.
    fn source(&self) -> String {
        let mut source = String::new();
        self.write(&mut source);
        source
    }

    /// An expression for the value.
    fn emit(&self) -> TokenStream {
        self.source().parse().expect("values are valid Rust")
    }
}

macro_rules! emit_as_displayed {
    ($($number:ty),*) => {$(
        impl Emit for $number {
            fn write(&self, source: &mut String) {
                source.push_str(&self.to_string());
            }
        }
    )*};
}
emit_as_displayed!(bool, u8, u16, u32, usize, i16, i32, i64, i128);

/// The tables use `u64` for bit patterns alone, which read best in hexadecimal.
impl Emit for u64 {
    fn write(&self, source: &mut String) {
        source.push_str(&if *self < 10 { self.to_string() } else { format!("{self:#x}") });
    }
}

impl<T: Emit> Emit for Option<T> {
    fn write(&self, source: &mut String) {
        match self {
            Some(value) => source.extend(["Some(", &value.source(), ")"]),
            None => source.push_str("None"),
        }
    }
}

impl<T: Emit, const N: usize> Emit for [T; N] {
    fn write(&self, source: &mut String) {
        source.extend(["[", &self.each_ref().map(T::source).join(", "), "]"]);
    }
}

impl<T: Emit> Emit for [T] {
    fn write(&self, source: &mut String) {
        source.push_str(&slice_source(self));
    }

    fn emit(&self) -> TokenStream {
        slice(self)
    }
}

/// `&[...]` with these elements.
pub(super) fn slice<'a, T: Emit + 'a>(elements: impl IntoIterator<Item = &'a T>) -> TokenStream {
    layout::preformatted(&slice_source(elements)).into_token_stream()
}

/// Fills lines with numbers, and gives each row a line of its own.
fn slice_source<'a, T: Emit + 'a>(elements: impl IntoIterator<Item = &'a T>) -> String {
    let (mut lines, mut element_source) = (Vec::<String>::new(), String::new());
    for element in elements {
        element_source.clear();
        element.write(&mut element_source);
        match lines.last_mut() {
            Some(line)
                if line.len() + element_source.len() + 2 < LINE_LENGTH && !line.ends_with('}') =>
            {
                line.extend([", ", &element_source]);
            }
            _ => lines.push(element_source.clone()),
        }
    }
    match lines.as_slice() {
        [] => "&[]".to_owned(),
        [line] if line.len() < LINE_LENGTH => format!("&[{line}]"),
        _ => format!("&[\n    {},\n]", lines.join(",\n    ")),
    }
}

/// A string that may be long, continued over as many lines as it needs.
pub(super) fn long_text(text: &str) -> Literal {
    let mut source = String::from('"');
    let mut line_start = 0;
    for word in text.split_inclusive(' ') {
        // A continued line loses its leading blanks, so none may start with one.
        if source.len() - line_start + word.len() > LINE_LENGTH && word != " " {
            source += "\\\n    ";
            line_start = source.len();
        }
        source.extend(word.escape_default());
    }
    layout::preformatted(&(source + "\""))
}

/// Implements [`Emit`] for row types of `tdgen_runtime::tables`, given their fields.
macro_rules! emit_rows {
    ($($row:ident { $first:ident $(, $field:ident)* $(,)? })*) => {$(
        impl $crate::emit::literal::Emit for $row {
            fn write(&self, source: &mut String) {
                let Self { $first $(, $field)* } = self;
                source.push_str(concat!("tables::", stringify!($row), " { ", stringify!($first), ": "));
                $crate::emit::literal::Emit::write($first, source);
                $(
                    source.push_str(concat!(", ", stringify!($field), ": "));
                    $crate::emit::literal::Emit::write($field, source);
                )*
                source.push_str(" }");
            }
        }
    )*};
}
pub(super) use emit_rows;
