//! Syntax errors in the language's words.

use pest::Parser;
use pest::error::{ErrorVariant, InputLocation};

use super::grammar::{Grammar, Rule};
use crate::batch::{Batch, Sequel};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Operator, Span};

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

/// Why no clause starts at the first of `faulty`'s tokens, which `symbols` stand for.
///
/// There is no diagnostic if there are no tokens, or if they only stop because the preprocessor
/// has failed.
pub(super) fn diagnose(faulty: Batch<'_, '_>, symbols: &str) -> Option<Diagnostic> {
    let end = faulty.tokens.last()?.span().end;
    let (index, rules) = failure_in(symbols);
    // An operator that is newer than tdgen may have a syntax of its own.
    let is_unknown = |token: &&Token<'_>| {
        token.kind == Kind::Operator && Operator::named(&token.text[1..]).is_none()
    };
    if let Some(token) = faulty.tokens.iter().take(index + 1).find(is_unknown) {
        return Some(unknown_operator(token.text, token.span()));
    }
    let found = match (faulty.tokens.get(index).copied(), faulty.sequel) {
        (Some(token), _) | (None, Sequel::Token(token)) => Some(token),
        (None, Sequel::End) => None,
        (None, Sequel::Failure) => return None,
    };
    let expected: Vec<&str> = rules.iter().filter_map(|&rule| describe(rule)).collect();
    let message = match (expected.split_last(), describe_found(found)) {
        (None, found) => format!("did not expect {found}"),
        (Some((only, [])), found) => format!("expected {only}, found {found}"),
        (Some((last, rest)), found) => {
            format!("expected {} or {last}, found {found}", rest.join(", "))
        }
    };
    let Some(found) = found else {
        return Some(Diagnostic::error(Span { start: end, end }, message));
    };
    let error = Diagnostic::error(found.span(), message);
    Some(match found.kind {
        Kind::Paste => {
            error.help("`#define`, `#ifdef`, `#ifndef`, `#else` and `#endif` must start their line")
        }
        _ if rules.contains(&Rule::no_statement) => error.suggest(found.text, STATEMENTS),
        _ => error,
    })
}

#[cold]
pub(super) fn unknown_operator(text: &str, span: Span) -> Diagnostic {
    let known: Vec<String> = Operator::ALL.iter().map(Operator::to_string).collect();
    let meant = match text {
        "!getop" => "!getdagop",
        "!setop" => "!setdagop",
        misspelt => misspelt,
    };
    Diagnostic::error(span, format!("unknown operator `{text}`"))
        .suggest(meant, known.iter().map(String::as_str))
}

/// How far into `symbols` a clause gets, and what was expected there.
fn failure_in(symbols: &str) -> (usize, Vec<Rule>) {
    let Err(error) = Grammar::parse(Rule::faulty_clause, symbols) else {
        return (symbols.len(), Vec::new());
    };
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    match error.variant {
        ErrorVariant::ParsingError { positives, .. } => (offset, positives),
        ErrorVariant::CustomError { .. } => (offset, Vec::new()),
    }
}

fn describe_found(token: Option<Token<'_>>) -> String {
    let Some(Token { kind, text, .. }) = token else { return "the end of the input".to_owned() };
    match (kind, text.chars().next()) {
        (Kind::String | Kind::Code, _) => "a string".to_owned(),
        _ if kind.is_keyword() => format!("the keyword `{text}`"),
        (_, Some(stray)) if !stray.is_ascii_graphic() => {
            format!("the character U+{:04X}", u32::from(stray))
        }
        _ => format!("`{text}`"),
    }
}

/// pest names a rule in place of its parts, if several of those fail at its start.
fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_statement => "a statement",
        Rule::no_name => "a name",
        Rule::no_type => "a type",
        Rule::no_value => "a value",
        Rule::no_number => "a number",
        Rule::no_label => "a name that starts with `$`",
        Rule::no_field => "the name of a field",
        Rule::def => "a name, `:`, `;` or `{`",
        Rule::defm => "a name or `:`",
        Rule::members => "a type or `}`",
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
