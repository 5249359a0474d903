//! A message about the input, as a value.

use std::fmt;

use crate::Span;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but probably not what was meant.
    Warning,
    /// Plain information, such as the text of a `dump`.
    Note,
}

/// A further place that helps to understand a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The place.
    pub span: Span,
    /// What it has to do with the matter.
    pub message: String,
}

/// A message, the place that it is about, and the trail that led there.
///
/// It prints as its message alone. [`Errors`](crate::Errors) prints it with its source lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    span: Option<Span>,
    notes: Vec<Note>,
    help: Option<String>,
}

impl Diagnostic {
    /// A message of any severity.
    pub fn new(severity: Severity, span: Option<Span>, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Parts { severity, message, span, notes: Vec::new(), help: None }))
    }

    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(span), message)
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(span), message)
    }

    /// An error that belongs to no place in the source.
    pub fn unlocated(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message)
    }

    /// Adds a place to the trail.
    #[must_use]
    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.notes.push(Note { span, message: message.into() });
        self
    }

    /// Says how to put it right.
    #[must_use]
    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.0.help = Some(message.into());
        self
    }

    /// Suggests the one of `candidates` that `name` is a misspelling of, if there is one.
    #[must_use]
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match crate::nearest(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it is wrong.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The trail, innermost first.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// How to put it right.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Diagnostic {}
