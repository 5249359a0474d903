//! Tokens to readable text.
//!
//! Code goes through syn and prettyplease. Data does not: a syntax tree for it would cost more
//! than the rest of the run, and a row reads best on one line. Data that stands inside code crosses
//! both as a single token, and is unwrapped afterwards.

use proc_macro2::{Literal, TokenStream};

use super::literal::new_line;

// No text of a user's can hold these, because strings and docs escape control characters.
const OPEN: &str = "r#\"\u{1}";
const CLOSE: &str = "\u{1}\"#";
/// Stands for `"` in between.
const QUOTE: &str = "\u{2}";

/// A token that [`format()`] replaces with the expression `source`, indented to fit.
pub(super) fn preformatted(source: &str) -> Literal {
    let token = [OPEN, &source.replace('"', QUOTE), CLOSE].concat();
    token.parse().expect("a raw string holds anything but a quote")
}

/// Formats `items`, with a blank line between those at the top level.
pub(super) fn format(items: TokenStream) -> String {
    // Users' names and strings only ever become single tokens, so they cannot break the syntax.
    let file: syn::File = syn::parse2(items).expect("emitters make valid Rust");
    let alone = |item| syn::File { items: vec![item], ..syn::parse_quote!() };
    let texts = file.items.into_iter().map(|item| prettyplease::unparse(&alone(item)));
    unwrap_preformatted(&texts.collect::<Vec<_>>().join("\n"))
}

fn unwrap_preformatted(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for piece in text.split(OPEN) {
        let (source, code) = piece.split_once(CLOSE).unwrap_or(("", piece));
        let new_line = new_line(&result);
        result += &source.replace('\n', &new_line).replace(QUOTE, "\"");
        result += code;
    }
    result
}
