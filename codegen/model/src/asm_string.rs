//! The choices in a syntax string: `mov{l|}` is `movl` in variant 0 and `mov` in variant 1.

use std::borrow::Cow;

/// Resolves the `{a|b}` choices of a syntax string for one variant.
///
/// `${name}` and `\{` open no choice, and neither does a brace that is never closed.
pub(crate) fn select_variant(asm_string: &str, variant: usize) -> Cow<'_, str> {
    let mut selected = String::new();
    let mut rest = asm_string;
    while let Some((before, choices, after)) = split_at_choice(rest) {
        selected.push_str(before);
        selected.push_str(choices.split('|').nth(variant).unwrap_or(""));
        rest = after;
    }
    if selected.is_empty() { Cow::Borrowed(rest) } else { Cow::Owned(selected + rest) }
}

fn split_at_choice(text: &str) -> Option<(&str, &str, &str)> {
    let (open, _) = text.match_indices('{').find(|&(at, _)| !text[..at].ends_with(['$', '\\']))?;
    let (before, inside) = (&text[..open], &text[open + 1..]);
    let mut depth = 1;
    let (close, _) = inside.match_indices(['{', '}']).find(|&(at, brace)| {
        match brace {
            "{" => depth += 1,
            _ if inside[..at].ends_with('\\') => {}
            _ => depth -= 1,
        }
        depth == 0
    })?;
    Some((before, &inside[..close], &inside[close + 1..]))
}
