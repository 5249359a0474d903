//! Where statements come from, through includes and macros, and the errors that point there.

use std::{fmt::Display, iter, mem, sync::Arc};

use super::super::{comments::Statement, diagnostics::Diagnostics, input::Position};
use super::Mistake;

/// How many of the includes and macros that lead to an error are shown.
const MAX_SHOWN_STEPS: usize = 10;

/// One reading of a file, or of the body of a macro or a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Context(u32);

impl Context {
    pub(super) const ROOT: Self = Self(0);
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    context: Context,
    line: u32,
    column: u32,
}

impl Location {
    pub(super) const START: Self = Self { context: Context::ROOT, line: 1, column: 1 };

    #[inline]
    pub(super) fn new(context: Context, Position { line, column }: Position) -> Self {
        Self { context, line: line.try_into().unwrap_or(u32::MAX), column: column as u32 }
    }

    fn position(self) -> Position {
        Position { line: self.line.into(), column: self.column as usize }
    }

    pub(super) fn context(self) -> Context {
        self.context
    }
}

/// How a context was entered.
pub(super) enum Entry {
    Include,
    Macro(Arc<str>),
    Repetition,
}

/// The statement that entered a context, and how it did.
type Entrance = (Location, Entry);

pub(super) struct Origins {
    /// For each context: the name of the file that has its text, and where it was entered.
    contexts: Vec<(Arc<str>, Option<Entrance>)>,
    errors: String,
    count: usize,
}

impl Origins {
    pub(super) fn new(root: &str) -> Self {
        Self { contexts: vec![(root.into(), None)], errors: String::new(), count: 0 }
    }

    pub(super) fn enter(&mut self, file: Arc<str>, from: Location, entry: Entry) -> Context {
        self.contexts.push((file, Some((from, entry))));
        Context(self.contexts.len() as u32 - 1)
    }

    pub(super) fn file_of(&self, context: Context) -> &Arc<str> {
        &self.contexts[context.0 as usize].0
    }

    /// How many errors there have been.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn take_errors(&mut self) -> String {
        mem::take(&mut self.errors)
    }

    #[cold]
    pub(super) fn report(&mut self, context: Context, statement: Statement, mistake: &Mistake) {
        let text = self.describe("error", context, statement, mistake);
        self.add(&text);
    }

    pub(super) fn describe(
        &self,
        severity: &'static str,
        context: Context,
        statement: Statement,
        mistake: &Mistake,
    ) -> String {
        let mut diagnostics = Diagnostics::new(self.file_of(context)).of_severity(severity);
        let (line, span) = statement.locate(mistake.span.clone());
        diagnostics.within(line, span, &mistake.message);
        mistake.note.iter().for_each(|note| diagnostics.note(note));
        diagnostics.text + &self.trail(context)
    }

    /// An error whose line is no longer at hand.
    #[cold]
    pub(super) fn report_at(&mut self, location: Location, message: impl Display) {
        let text = self.line("error", location, message) + &self.trail(location.context);
        self.add(&text);
    }

    fn add(&mut self, error: &str) {
        self.errors += error;
        self.count += 1;
    }

    /// `file:line:column`.
    pub(super) fn name(&self, Location { context, line, column }: Location) -> String {
        format!("{}:{line}:{column}", self.file_of(context))
    }

    fn line(&self, severity: &'static str, location: Location, message: impl Display) -> String {
        let mut diagnostics =
            Diagnostics::new(self.file_of(location.context)).of_severity(severity);
        diagnostics.at(location.position(), message);
        diagnostics.text
    }

    /// The innermost steps that led to `context`, and the outermost.
    fn trail(&self, context: Context) -> String {
        let entry = |context: Context| self.contexts[context.0 as usize].1.as_ref();
        let mut steps = iter::successors(entry(context), |(from, _)| entry(from.context));
        let shown = Vec::from_iter(steps.by_ref().take(MAX_SHOWN_STEPS - 1));
        let notes = shown.into_iter().chain(steps.last()).map(|(from, entry)| match entry {
            Entry::Include => self.line("note", *from, "included from here"),
            Entry::Macro(name) => {
                self.line("note", *from, format_args!("in this use of the macro `{name}`"))
            }
            Entry::Repetition => self.line("note", *from, "repeated from here"),
        });
        notes.collect()
    }
}
