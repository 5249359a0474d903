//! The pass over a file's live text.

use super::cursor::{Cursor, is_word_byte, unescape};
use super::directive::{Conditions, Directive};
use super::files::Visit;
use super::{Preprocessor, Result};
use crate::{Diagnostic, limits};

/// Why copying stopped.
enum Pause {
    Trivia,
    Include,
    End,
}

impl Preprocessor<'_> {
    /// Appends the live text of a file to the stream.
    pub(super) fn scan(&mut self, visit: &Visit) -> Result {
        let mut cursor = Cursor::new(visit);
        let mut conditions = Conditions::default();
        loop {
            self.stream.separate();
            if cursor.skip_trivia()?
                && let Some(directive) = Directive::read(&mut cursor)?
            {
                self.obey(directive, &mut conditions, &mut cursor)?;
                continue;
            }
            match self.copy_tokens(&mut cursor, visit)? {
                Pause::Trivia => {}
                Pause::Include => self.include(&mut cursor, visit)?,
                Pause::End => return conditions.finish(&cursor),
            }
        }
    }

    fn copy_tokens(&mut self, cursor: &mut Cursor<'_>, visit: &Visit) -> Result<Pause> {
        let start = cursor.at;
        let pause = self.skip_tokens(cursor)?;
        let text = &cursor.text[start..cursor.at];
        if visit.file.malformed
            && let Some(offset) = text.find(char::REPLACEMENT_CHARACTER)
        {
            cursor.at = start + offset;
            let error = cursor.error_here("this is not valid UTF-8");
            return Err(error.help("save the file as UTF-8; only comments may hold other bytes"));
        }
        self.stream.copy(text, cursor.source_of(start));
        Ok(pause)
    }

    /// Steps over tokens for as long as they can be copied as they stand.
    fn skip_tokens(&mut self, cursor: &mut Cursor<'_>) -> Result<Pause> {
        let start = cursor.at;
        loop {
            let token_start = cursor.at;
            match *cursor.rest() {
                [first, ..] if is_word_byte(first) => match cursor.word() {
                    "include" => {
                        cursor.at = token_start;
                        return Ok(Pause::Include);
                    }
                    word if self.outline.word(word) => self.stream.offer_cut(token_start - start),
                    _ => {}
                },
                [b' ', b' ' | b'\t' | b'\n' | b'/', ..]
                | [b'\t' | b'\n', ..]
                | [b'/', b'/' | b'*', ..] => return Ok(Pause::Trivia),
                [b'"', ..] => cursor.string().map(|_| self.outline.literal())?,
                [b'[', b'{', ..] => cursor.code().map(|()| self.outline.literal())?,
                [b'(' | b'[' | b'{' | b'<', ..] => {
                    cursor.at += 1;
                    self.outline.open_bracket();
                }
                [b')' | b']' | b'}' | b'>', ..] => {
                    cursor.at += 1;
                    self.outline.close_bracket();
                }
                // What follows a sigil is never a keyword.
                [b'$' | b'!', ..] => {
                    cursor.at += 1;
                    cursor.word();
                    self.outline.literal();
                }
                [b'?' | b';', ..] => {
                    cursor.at += 1;
                    self.outline.literal();
                }
                [0, ..] => {
                    let help = "UTF-16 is read only when it starts with a byte-order mark";
                    return Err(cursor.error_here("unexpected NUL character").help(help));
                }
                [_, ..] => {
                    cursor.at += 1;
                    continue;
                }
                [] => return Ok(Pause::End),
            }
            if let Some(excess) = self.outline.excess() {
                return Err(Diagnostic::error(cursor.span_from(token_start), excess));
            }
        }
    }

    fn include(&mut self, cursor: &mut Cursor<'_>, visit: &Visit) -> Result {
        cursor.word();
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
        let included = self.files.open_include(&name, span, &visit.file.path)?;
        self.include_depth += 1;
        self.scan(&included)?;
        self.include_depth -= 1;
        Ok(())
    }
}
