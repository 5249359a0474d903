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
            match *cursor.rest() {
                [first, ..] if is_word_byte(first) => {
                    let word_start = cursor.at;
                    match cursor.word() {
                        "def" | "defm" | "class" | "multiclass" => {
                            self.stream.offer_cut(word_start - start);
                        }
                        "include" => {
                            cursor.at = word_start;
                            return Ok(Pause::Include);
                        }
                        _ => {}
                    }
                }
                [b' ', b' ' | b'\t' | b'\n' | b'/', ..]
                | [b'\t' | b'\n', ..]
                | [b'/', b'/' | b'*', ..] => return Ok(Pause::Trivia),
                [b'"', ..] => drop(cursor.string()?),
                [b'[', b'{', ..] => cursor.code()?,
                [b'(' | b'[' | b'{' | b'<', ..] => self.open_bracket(cursor)?,
                [b')' | b']' | b'}' | b'>', ..] => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    cursor.at += 1;
                }
                // What follows a sigil is never a keyword.
                [b'$' | b'!', ..] => {
                    cursor.at += 1;
                    cursor.word();
                }
                [0, ..] => {
                    let help = "UTF-16 is read only when it starts with a byte-order mark";
                    return Err(cursor.error_here("unexpected NUL character").help(help));
                }
                [_, ..] => cursor.at += 1,
                [] => return Ok(Pause::End),
            }
        }
    }

    fn open_bracket(&mut self, cursor: &mut Cursor<'_>) -> Result {
        self.open_brackets += 1;
        if self.open_brackets > limits::NESTING {
            let message = format!("brackets nest more than {} deep", limits::NESTING);
            return Err(cursor.error_here(message));
        }
        cursor.at += 1;
        Ok(())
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
