//! Syntax errors in the language's words.

use std::ops::Range;

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use super::grammar::{Grammar, Rule};
use crate::preprocess::is_word_byte;
use crate::{Diagnostic, Stream};

const STATEMENTS: [&str; 12] = [
    "assert",
    "class",
    "def",
    "defm",
    "defset",
    "deftype",
    "defvar",
    "dump",
    "foreach",
    "if",
    "let",
    "multiclass",
];

/// Where and why no clause starts at `range`.
///
/// There is no diagnostic if the text merely stops because the preprocessor failed.
pub(super) fn diagnose(stream: &Stream, range: Range<usize>) -> (usize, Option<Diagnostic>) {
    let text = stream.text();
    let (mut length, mut rules) = failure_in(&text[range.clone()]);
    let read = &text[range.start..][..length];
    if let Ok(sound) = Grammar::parse(Rule::before_keyword, read).map(|pairs| pairs.as_str())
        && sound.len() < length
    {
        (length, rules) = failure_in(sound);
    }
    let offset = range.start + length;
    let found = first_token(&text[offset..]);
    if found.is_empty() && stream.failure.is_some() {
        return (offset, None);
    }
    let span = stream.locator(offset).span(offset..offset + found.len());
    let expected: Vec<&str> = rules.iter().filter_map(|&rule| describe(rule)).collect();
    let message = match (expected.split_last(), describe_found(found)) {
        (None, found) => format!("did not expect {found}"),
        (Some((only, [])), found) => format!("expected {only}, found {found}"),
        (Some((last, rest)), found) => {
            format!("expected {} or {last}, found {found}", rest.join(", "))
        }
    };
    let error = Diagnostic::error(span, message);
    let error = match found {
        "#" => {
            error.help("`#define`, `#ifdef`, `#ifndef`, `#else` and `#endif` must start their line")
        }
        _ if rules.contains(&Rule::no_statement) => error.suggest(found, STATEMENTS),
        _ => error,
    };
    (offset, Some(error))
}

/// How far into `text` a clause gets, and what was expected there.
fn failure_in(text: &str) -> (usize, Vec<Rule>) {
    let Err(error) = Grammar::parse(Rule::faulty_clause, text) else {
        return (text.len(), Vec::new());
    };
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    match error.variant {
        ErrorVariant::ParsingError { positives, .. } => (offset, positives),
        ErrorVariant::CustomError { .. } => (offset, Vec::new()),
    }
}

/// Where in `range` the next `def` or `class` seems to start.
pub(super) fn next_statement(text: &str, range: Range<usize>) -> Option<usize> {
    let bytes = text.as_bytes();
    range.into_iter().find(|&offset| {
        let before = &bytes[..offset];
        (before.ends_with(b"; ") || before.ends_with(b"} "))
            && matches!(first_token(&text[offset..]), "def" | "defm" | "class" | "multiclass")
    })
}

fn first_token(text: &str) -> &str {
    let Some(first) = text.chars().next() else { return "" };
    let continues = matches!(first, '$' | '!') || u8::try_from(first).is_ok_and(is_word_byte);
    let rest = text.bytes().skip(1).take_while(|&byte| continues && is_word_byte(byte));
    &text[..first.len_utf8() + rest.count()]
}

fn describe_found(token: &str) -> String {
    match token.chars().next() {
        None => "the end of the input".to_owned(),
        Some('"') => "a string".to_owned(),
        Some(first) if first.is_ascii_graphic() => format!("`{token}`"),
        Some(first) => format!("the character U+{:04X}", u32::from(first)),
    }
}

fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_statement => "a statement",
        Rule::no_name => "a name",
        Rule::no_type | Rule::ty | Rule::declaration => "a type",
        Rule::no_value | Rule::range_end | Rule::named_value => "a value",
        Rule::no_variable | Rule::bare_label => "a name that starts with `$`",
        Rule::assignment | Rule::field => "the name of a field",
        Rule::no_in => "`in`",
        Rule::no_then => "`then`",
        Rule::no_equals => "`=`",
        Rule::no_colon => "`:`",
        Rule::no_comma => "`,`",
        Rule::no_semicolon => "`;`",
        Rule::no_greater => "`>`",
        Rule::no_open_paren => "`(`",
        Rule::no_close_paren => "`)`",
        Rule::no_open_brace => "`{`",
        Rule::no_close_brace => "`}`",
        Rule::no_close_bracket => "`]`",
        _ => return None,
    })
}
