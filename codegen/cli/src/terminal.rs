//! Messages on standard error.

use std::io::{self, IsTerminal, Write};

use tdgen::records::{Records, Style};

use crate::failure::Failure;

/// Colour for a terminal, unless `NO_COLOR` is set.
pub(crate) fn style_for(stream: &impl IsTerminal) -> Style {
    let is_declined = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if stream.is_terminal() && !is_declined { Style::Coloured } else { Style::Plain }
}

/// If standard error is closed, there is nowhere left to say so.
fn say(text: &str) {
    _ = writeln!(io::stderr(), "{text}");
}

/// Prints the warnings and notes of an evaluation that succeeded.
pub(crate) fn remark(records: &Records) {
    let style = style_for(&io::stderr());
    for message in records.messages() {
        say(&records.sources().render(message, style));
    }
}

pub(crate) fn complain(failure: &Failure) {
    match (failure, style_for(&io::stderr())) {
        (Failure::Library(tdgen::Error::Definitions(errors)), Style::Coloured) => {
            say(&errors.coloured())
        }
        (Failure::Library(tdgen::Error::Definitions(errors)), Style::Plain) => {
            say(&errors.to_string())
        }
        (Failure::Library(error), _) => say(&format!("error: {error}")),
        (Failure::Other(message), _) => say(&format!("error: {message}")),
        (Failure::PipeClosed, _) => {}
    }
}
