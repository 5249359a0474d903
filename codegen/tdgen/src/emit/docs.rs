//! Doc comments in which users' text stays text.

use proc_macro2::TokenStream;
use quote::quote;

/// A doc comment of one line of Markdown.
pub(super) fn line(markdown: impl AsRef<str>) -> TokenStream {
    let text = format!(" {}", markdown.as_ref());
    quote!(#[doc = #text])
}

/// Markdown that shows `text` as code.
pub(super) fn code(text: &str) -> String {
    let text = one_line(text);
    match text.split(|c| c != '`').map(str::len).max() {
        Some(backticks @ 1..) => format!("{0} {text} {0}", "`".repeat(backticks + 1)),
        _ if text.is_empty() => "` `".to_owned(),
        _ => format!("`{text}`"),
    }
}

/// Markdown that shows `text` as it is, in the middle of a line.
pub(super) fn prose(text: &str) -> String {
    let mut markdown = String::new();
    for c in one_line(text).chars() {
        if r"\`*_[]<>&~|/".contains(c) {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}

/// `text` with single spaces for its blanks, and escapes for what cannot be seen.
fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            if c.is_ascii_graphic() {
                line.push(c);
            } else {
                line.extend(c.escape_debug());
            }
        }
    }
    line
}

/// Markdown that shows a piece of assembly syntax, or nothing if it is blank.
pub(super) fn syntax(text: &str) -> String {
    if text.trim().is_empty() { String::new() } else { code(text) }
}
