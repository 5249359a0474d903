//! Diagnostics as text, with their source lines.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use crate::source::Excerpt;
use crate::{Diagnostic, Severity, Sources, Span};

/// Of a line with more bytes than this, only [`CONTEXT`] either side of the place is shown.
const LONG_LINE: usize = 500;
const CONTEXT: usize = 60;

/// Whether text is for a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Text alone.
    Plain,
    /// With ANSI colours.
    Coloured,
}

impl Sources {
    /// `diagnostic` with its source line, its trail and the includes that led to it.
    pub fn render(&self, diagnostic: &Diagnostic, style: Style) -> String {
        let level = match diagnostic.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        // Only a secondary title may have several lines, as the `dump` of a record has.
        let title = match diagnostic.severity() {
            Severity::Note => level.secondary_title(diagnostic.message()),
            _ => level.primary_title(diagnostic.message()),
        };
        let main = title
            .elements(diagnostic.span().into_iter().flat_map(|span| self.snippet(span)))
            .elements(diagnostic.advice().map(|advice| Level::HELP.message(advice)));
        let trail = diagnostic
            .notes()
            .iter()
            .map(|note| Level::NOTE.primary_title(&note.message).elements(self.snippet(note.span)));
        let groups: Vec<Group<'_>> =
            [main].into_iter().chain(trail).chain(self.includes(diagnostic)).collect();
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&groups)
    }

    fn snippet(&self, span: Span) -> Vec<Element<'_>> {
        let Some((excerpt, place)) = self.excerpt(span).zip(self.locate(span)) else {
            return Vec::new();
        };
        let (Excerpt { line, number, marked, .. }, path) = (excerpt, place.path.to_string_lossy());
        let show = |text, marked| {
            Snippet::source(text)
                .line_start(number)
                .annotation(AnnotationKind::Primary.span(marked))
        };
        if line.len() <= LONG_LINE {
            return vec![show(line, marked).path(path).into()];
        }
        // Rendering takes time for all of a line, though it shows only a part.
        let boundaries =
            |offsets: Range<usize>| offsets.filter(|&offset| line.is_char_boundary(offset));
        let start = boundaries(marked.start.saturating_sub(CONTEXT)..marked.start)
            .next()
            .unwrap_or(marked.start);
        let end =
            boundaries(marked.start..marked.start + CONTEXT).next_back().unwrap_or(marked.start);
        let origin = Origin::path(path).line(number).char_column(place.column);
        vec![
            origin.into(),
            show(&line[start..end], marked.start - start..marked.end.min(end) - start).into(),
        ]
    }

    fn includes(&self, diagnostic: &Diagnostic) -> impl Iterator<Item = Group<'_>> {
        let chain = diagnostic.span().into_iter().flat_map(|span| self.include_chain(span));
        let mut locations: Vec<_> = chain.filter_map(|span| self.locate(span)).collect();
        // A file that includes itself would fill the screen.
        locations.dedup();
        locations.into_iter().map(|location| {
            Group::with_title(Level::NOTE.primary_title(format!("included from {location}")))
        })
    }
}

/// Diagnostics together with their sources, so that they can be printed unaided.
///
/// `Debug` prints the same text as `Display`, so an error returned from `main` reads well.
#[derive(Clone)]
pub struct Errors {
    sources: Arc<Sources>,
    diagnostics: Vec<Diagnostic>,
}

impl Errors {
    /// Joins diagnostics to the sources that their spans are in.
    pub fn new(sources: Arc<Sources>, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Self {
        Self { sources, diagnostics: diagnostics.into_iter().collect() }
    }

    /// The errors, and any warnings and notes among them, in the order in which they arose.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The sources, for locating spans.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The files that were read from disk before the run failed.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.sources.files()
    }

    /// The text of `Display`, with colours for a terminal.
    pub fn coloured(&self) -> String {
        self.render(Style::Coloured)
    }

    fn render(&self, style: Style) -> String {
        let each = self.diagnostics.iter().map(|diagnostic| self.sources.render(diagnostic, style));
        each.collect::<Vec<_>>().join("\n\n")
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(Style::Plain))
    }
}

impl fmt::Debug for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Errors {}
