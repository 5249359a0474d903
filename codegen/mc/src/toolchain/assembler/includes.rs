//! `.include` and `.incbin`, and the limits on all text that is read on a statement's behalf.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use same_file::Handle;

use super::super::input::{Input, Source, lines};
use super::arguments::{Arguments, Mistake};
use super::origins::Entry;
use super::statements::{File, Interruption};
use super::{Error, Isa, Unit};
use crate::code::MAX_BYTES;

// `docs/limits.md` states these.
const MAX_DEPTH: usize = 100;
const MAX_LINES: u64 = 8_000_000;
const MAX_TEXT_BYTES: u64 = 256 << 20;
const MAX_FILES: u64 = 100_000;

/// How many errors the macros and includes of one statement may have before they are given up.
const MAX_NESTED_ERRORS: usize = 1_000;

/// What macros, repetitions and includes have used up.
#[derive(Default)]
pub(super) struct Expenses {
    depth: usize,
    lines: u64,
    bytes: u64,
    files: u64,
    /// How many errors there were when the outermost began.
    errors: usize,
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Has `read` take the lines of `file` that `whole` asks for.
    pub(super) fn nested(
        &mut self,
        file: Arc<str>,
        entry: Entry,
        whole: &Arguments,
        read: impl FnOnce(&mut Self) -> Result<(), Mistake>,
    ) -> Result<(), Mistake> {
        match self.macros.expenses.depth {
            MAX_DEPTH => {
                return Err(self.give_up(
                    whole,
                    format!("macros and includes may nest at most {MAX_DEPTH} deep"),
                ));
            }
            0 => self.macros.expenses.errors = self.origins.count(),
            _ => {}
        }
        self.spend(1, 0, whole)?;
        let context = self.origins.enter(file, whole.location(), entry);
        let outer = (std::mem::replace(&mut self.context, context), self.conditions.enter());
        self.macros.expenses.depth += 1;
        let outcome = read(self);
        self.macros.expenses.depth -= 1;
        self.close_blocks(outer.1);
        self.context = outer.0;
        outcome
    }

    /// Reports what a macro or a file has left open.
    pub(super) fn close_blocks(&mut self, outer_conditions: usize) {
        let (condition, body) =
            (self.conditions.leave(outer_conditions), self.macros.abandon_recording());
        if self.interruption.is_none() {
            let open = body.or(condition.map(|location| (location, ".endif")));
            open.into_iter().for_each(|(location, end)| {
                self.origins.report_at(location, format_args!("this has no `{end}`"))
            });
        }
    }

    /// Counts lines and bytes that `whole` is about to make.
    pub(super) fn spend(
        &mut self,
        lines: u64,
        bytes: u64,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        self.afford(lines, bytes, whole)?;
        let expenses = &mut self.macros.expenses;
        (expenses.lines, expenses.bytes) = (expenses.lines + lines, expenses.bytes + bytes);
        Ok(())
    }

    pub(super) fn afford(
        &mut self,
        lines: u64,
        bytes: u64,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        let spent = &self.macros.expenses;
        let excess = match () {
            () if spent.lines.saturating_add(lines) > MAX_LINES => {
                format!("macros, repetitions and includes may make at most {MAX_LINES} lines")
            }
            () if spent.bytes.saturating_add(bytes) > MAX_TEXT_BYTES => {
                format!(
                    "macros, repetitions and includes may make at most {} MiB of text",
                    MAX_TEXT_BYTES >> 20
                )
            }
            () if spent.depth > 0 && self.origins.count() - spent.errors > MAX_NESTED_ERRORS => {
                format!("this is given up after {MAX_NESTED_ERRORS} errors")
            }
            () => return Ok(()),
        };
        Err(self.give_up(whole, excess))
    }

    fn give_up(&mut self, whole: &Arguments, message: String) -> Mistake {
        self.interruption = Some(Interruption::Unwind);
        Mistake::new(whole.span(), message)
    }

    pub(super) fn include(
        &mut self,
        arguments: &mut Arguments,
        whole: &Arguments,
    ) -> Result<(), Mistake> {
        let (start, source) = (arguments.position(), self.open(arguments)?);
        arguments.expect_end()?;
        let unreadable = |error: Error| Mistake::new(arguments.since(start), error);
        let (mut input, mut file) =
            (Input::new(source).map_err(unreadable)?, File::new(self.target()));
        self.nested(input.name().into(), Entry::Include, whole, |unit| {
            while let Some(block) = input.next_block().map_err(unreadable)? {
                for line in lines(&block) {
                    unit.spend(1, line.len() as u64, whole)?;
                    unit.line(line, &mut file).map_err(unreadable)?;
                    if unit.interruption.is_some() {
                        return Ok(());
                    }
                }
            }
            unit.end_file(&file);
            Ok(())
        })
    }

    /// `"file"[, skipped[, count]]`.
    pub(super) fn include_bytes(&mut self, arguments: &mut Arguments) -> Result<(), Mistake> {
        let (start, source) = (arguments.position(), self.open(arguments)?);
        let mut optional = |arguments: &mut Arguments| {
            let is_given = arguments.eat(',') && !arguments.rest().starts_with(',');
            is_given
                .then(|| self.number_in(0..=MAX_BYTES as i64, arguments).map(i64::cast_unsigned))
                .transpose()
        };
        let (skipped, count) = (optional(arguments)?.unwrap_or(0), optional(arguments)?);
        let bytes = source.read(skipped, count.unwrap_or(MAX_BYTES + 1));
        match bytes.map_err(|error| Mistake::new(arguments.since(start), error))? {
            bytes if count.is_some_and(|count| count != bytes.len() as u64) => {
                Err(Mistake::new(arguments.since(start), "the file is not that long"))
            }
            bytes => self.bytes(&bytes, start, arguments),
        }
    }

    /// Looks in the working directory, in those of `-I`, and then beside the file that asks.
    fn open(&mut self, arguments: &mut Arguments) -> Result<Source, Mistake> {
        let (before, name) = (*arguments, arguments.text()?);
        let refuse = |message: String| Mistake::new(arguments.since(before.position()), message);
        self.macros.expenses.files += 1;
        if self.macros.expenses.files > MAX_FILES {
            return Err(
                self.give_up(&before, format!("a program may include at most {MAX_FILES} files"))
            );
        }
        let own = Path::new(&**self.origins.file_of(self.context)).parent();
        let dirs = [Path::new("")]
            .into_iter()
            .chain(self.options.include_dirs.iter().map(PathBuf::as_path))
            .chain(own);
        let path = dirs.map(|dir| dir.join(&name)).find(|path| path.is_file());
        let path =
            path.ok_or_else(|| refuse(format!("cannot find the file `{}`", name.escape_debug())))?;
        if self.streams.replaces(|| Handle::from_path(&path)) {
            return Err(refuse(Error::OutputIsInput(path).to_string()));
        }
        Source::open(Some(&path)).map_err(|error| refuse(error.to_string()))
    }
}
