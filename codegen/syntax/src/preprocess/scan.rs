//! The pass over a file's live text.

use super::cursor::Cursor;
use super::directive::{Conditions, Directive};
use super::files::Visit;
use super::{Preprocessor, Result, unescape};
use crate::batch::{Batch, Sequel};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Severity, Span, limits, raw_bytes};

/// How many tokens are parsed in one go: enough to pay for the call, few enough to stay in the cache.
const BATCH_TOKENS: usize = 1 << 10;

impl<'s> Preprocessor<'_, '_, 's> {
    /// Adds the tokens of a file's live text.
    pub(super) fn scan(&mut self, visit: Visit<'s>) -> Result {
        let mut cursor = Cursor::new(visit);
        let mut conditions = Conditions::default();
        let mut starts_line = true;
        loop {
            let first = match *cursor.rest() {
                [b' ' | b'\t', ..] => {
                    cursor.at += 1;
                    continue;
                }
                [b'\n', ..] => {
                    cursor.skip_while(|byte| matches!(byte, b'\n' | b' '));
                    starts_line = true;
                    continue;
                }
                [b'/', b'/' | b'*', ..] => {
                    cursor.skip_inline_trivia()?;
                    continue;
                }
                [first, ..] => first,
                [] => return conditions.finish(&cursor),
            };
            if first == b'#'
                && starts_line
                && let Some(directive) = Directive::read(&mut cursor)?
            {
                self.obey(directive, &mut conditions, &mut cursor)?;
                continue;
            }
            starts_line = false;
            let token = cursor.token(first)?;
            // Whether a space follows is hard to predict, so it is skipped without a branch.
            cursor.at += usize::from(cursor.rest().first() == Some(&b' '));
            if visit.file.malformed {
                self.check_decoded(token)?;
            }
            match token.kind {
                Kind::Include => self.include(&mut cursor, visit)?,
                _ => self.add(token)?,
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, token: Token<'s>) -> Result {
        if self.outline.starts_clause(token.kind) && self.tokens.len() >= BATCH_TOKENS {
            self.offer_cut(token);
        }
        if let Some(excess) = self.outline.excess(self.tokens.len()) {
            // So that the refusal is quick, only the start is searched for earlier errors.
            self.tokens.truncate(64 * BATCH_TOKENS);
            return Err(Diagnostic::error(token.span(), excess));
        }
        self.tokens.push(token);
        Ok(())
    }

    /// Ends the batch before the clause that `next` starts, unless the end of a top-level statement
    /// may be near. Without a second thread, only such an end lets the parser's memory be reused.
    fn offer_cut(&mut self, next: Token<'s>) {
        let ends_statement =
            self.tokens.last().is_some_and(|last| self.outline.is_between(last.kind, next.kind));
        if ends_statement || self.tokens.len() >= BATCH_TOKENS + BATCH_TOKENS / 4 {
            self.flush(Sequel::Token(next), ends_statement);
        }
    }

    pub(super) fn flush(&mut self, sequel: Sequel<'s>, ends_statement: bool) {
        (self.sink)(Batch { tokens: &self.tokens, sequel, ends_statement });
        self.tokens.clear();
    }

    /// Bytes that could not be decoded are suspect in a literal, and an error in any other token.
    #[cold]
    fn check_decoded(&mut self, token: Token<'_>) -> Result {
        let Some(offset) = token.text.find(raw_bytes::is_stand_in) else { return Ok(()) };
        let start = token.start + offset as u32;
        let complaint = |severity| {
            Diagnostic::new(
                severity,
                Some(Span { start, end: start + 1 }),
                "this is not valid UTF-8",
            )
            .help("save the file as UTF-8")
        };
        if !matches!(token.kind, Kind::String | Kind::Code) {
            return Err(complaint(Severity::Error));
        }
        // One warning does for a run.
        if !std::mem::replace(&mut self.has_raw_bytes, true) {
            self.files.warnings.push(complaint(Severity::Warning));
        }
        Ok(())
    }

    fn include(&mut self, cursor: &mut Cursor<'_>, visit: Visit<'s>) -> Result {
        cursor.skip_trivia()?;
        if cursor.rest().first() != Some(&b'"') {
            return Err(cursor.error_here("expected a file name in quotes after `include`"));
        }
        let start = cursor.at;
        let name = unescape(cursor.string()?);
        let span = cursor.span_from(start);
        if self.include_depth == limits::INCLUDE_DEPTH {
            let message = format!("includes nest more than {} deep", limits::INCLUDE_DEPTH);
            let help = "if a file includes itself, guard it with `#ifndef`";
            return Err(Diagnostic::error(span, message).help(help));
        }
        let included = self.files.open_include(&name, span, &visit.file.path, self.shelf)?;
        self.include_depth += 1;
        self.scan(included)?;
        self.include_depth -= 1;
        Ok(())
    }
}
