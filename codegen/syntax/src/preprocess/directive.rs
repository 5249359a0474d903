//! `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use super::cursor::{Cursor, is_word_byte};
use super::{Preprocessor, Result};
use crate::{Diagnostic, Severity, Span};

pub(super) struct Directive<'f> {
    action: Action<'f>,
    span: Span,
}

enum Action<'f> {
    Define(&'f str),
    IfDefined(&'f str),
    IfUndefined(&'f str),
    Else,
    EndIf,
}

impl<'f> Directive<'f> {
    /// Reads the directive at the cursor, up to its line end. Any other `#` is a paste.
    pub(super) fn read(cursor: &mut Cursor<'f>) -> Result<Option<Self>> {
        if cursor.rest().first() != Some(&b'#') {
            return Ok(None);
        }
        let start = cursor.at;
        cursor.at += 1;
        let word = cursor.word();
        let ends =
            matches!(cursor.rest(), [] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/' | b'*', ..]);
        let action = match word {
            "define" if ends => Action::Define(macro_name(cursor)?),
            "ifdef" if ends => Action::IfDefined(macro_name(cursor)?),
            "ifndef" if ends => Action::IfUndefined(macro_name(cursor)?),
            "else" if ends => Action::Else,
            "endif" if ends => Action::EndIf,
            _ => {
                cursor.at = start;
                return Ok(None);
            }
        };
        let span = cursor.span_from(start);
        cursor.skip_inline_trivia()?;
        match cursor.rest() {
            [] | [b'\n', ..] => Ok(Some(Directive { action, span })),
            _ => Err(cursor.error_here(format!("only a comment may follow this `#{word}`"))),
        }
    }
}

fn macro_name<'f>(cursor: &mut Cursor<'f>) -> Result<&'f str> {
    cursor.skip_while(|byte| matches!(byte, b' ' | b'\t'));
    let missing = cursor.error_here("expected the name of a macro");
    Some(cursor.word()).filter(|name| is_macro_name(name)).ok_or(missing)
}

fn is_macro_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit()) && name.bytes().all(is_word_byte)
}

pub(super) fn check_macro_names(names: &[String]) -> Result {
    match names.iter().find(|name| !is_macro_name(name)) {
        Some(name) => Err(Diagnostic::unlocated(format!("`{name}` is not a valid macro name"))
            .help("a macro has no value; its name is letters, digits and `_`")),
        None => Ok(()),
    }
}

/// The conditionals that are open in one file.
#[derive(Default)]
pub(super) struct Conditions(Vec<Condition>);

struct Condition {
    /// The latest of its directives.
    span: Span,
    in_else: bool,
    /// Whether its current branch, and every branch around it, is taken.
    live: bool,
}

impl Conditions {
    fn live(&self) -> bool {
        self.0.last().is_none_or(|innermost| innermost.live)
    }

    fn open(&mut self, span: Span, holds: bool) {
        self.0.push(Condition { span, in_else: false, live: holds && self.live() });
    }

    fn close(&mut self, span: Span) -> Result<Condition> {
        self.0.pop().ok_or_else(|| Diagnostic::error(span, "no `#ifdef` or `#ifndef` is open here"))
    }

    fn switch(&mut self, span: Span) -> Result {
        let first = self.close(span)?;
        if first.in_else {
            let error = Diagnostic::error(span, "a second `#else` for one condition");
            return Err(error.note(first.span, "the first is here"));
        }
        self.0.push(Condition { span, in_else: true, live: !first.live && self.live() });
        Ok(())
    }

    /// Checks that the file, which ends at the cursor, has closed all of them.
    pub(super) fn finish(&self, cursor: &Cursor<'_>) -> Result {
        let Some(open) = self.0.last() else { return Ok(()) };
        let error = cursor.error_here("the file ends without an `#endif`");
        Err(error.note(open.span, "this is still open"))
    }
}

impl Preprocessor<'_, '_, '_> {
    /// Carries out `directive`, and skips any text that it switches off.
    pub(super) fn obey(
        &mut self,
        directive: Directive<'_>,
        conditions: &mut Conditions,
        cursor: &mut Cursor<'_>,
    ) -> Result {
        self.apply(directive, conditions)?;
        while !conditions.live() && !cursor.rest().is_empty() {
            cursor.skip_line();
            cursor.skip_trivia()?;
            // A `#define` in dead text need not even be well formed.
            if !cursor.rest().starts_with(b"#define")
                && let Some(directive) = Directive::read(cursor)?
            {
                self.apply(directive, conditions)?;
            }
        }
        Ok(())
    }

    fn apply(
        &mut self,
        Directive { action, span }: Directive<'_>,
        open: &mut Conditions,
    ) -> Result {
        match action {
            Action::Define(name) => {
                if !self.macros.insert(name.to_owned()) {
                    let message = format!("the macro `{name}` is already defined");
                    self.files.warnings.push(Diagnostic::new(
                        Severity::Warning,
                        Some(span),
                        message,
                    ));
                }
            }
            Action::IfDefined(name) => open.open(span, self.macros.contains(name)),
            Action::IfUndefined(name) => open.open(span, !self.macros.contains(name)),
            Action::Else => open.switch(span)?,
            Action::EndIf => _ = open.close(span)?,
        }
        Ok(())
    }
}
