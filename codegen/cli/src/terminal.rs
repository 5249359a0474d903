//! Messages on standard error.

use std::io::{self, Write};

use tdgen::records::{Diagnostic, Records, Style};

use crate::failure::Failure;

/// Colour if `--color` says so or, without that, for a terminal unless `NO_COLOR` is set.
pub(crate) fn style(color: Option<bool>, is_terminal: bool) -> Style {
    let is_declined = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    match color.unwrap_or_else(|| is_terminal && !is_declined()) {
        true => Style::Coloured,
        false => Style::Plain,
    }
}

/// If standard error is closed, there is nowhere left to say so.
fn say(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints the warnings and notes of a stage that succeeded.
pub(crate) fn remark(records: &Records, messages: &[Diagnostic], style: Style) {
    for message in messages {
        say(&records.sources().render(message, style));
    }
}

pub(crate) fn complain(failure: &Failure, style: Style) {
    match (failure, style) {
        (Failure::Definitions(errors), Style::Coloured) => say(&errors.coloured()),
        (Failure::Definitions(errors), Style::Plain) => say(&errors.to_string()),
        (Failure::Other(message), _) => say(&format!("error: {message}")),
        (Failure::PipeClosed, _) => {}
    }
}
