//! Cuts lines into statements, and tells labels, directives, macros and instructions apart.

use std::ops::Range;

use tdgen_runtime::{Candidate, HasMatcher};

use super::super::comments::{BlockComments, Statement, quoted_length};
use super::super::input::{Line, check_length, lines};
use super::arguments::{Arguments, Mistake};
use super::origins::Location;
use super::prepare::{Content, Prepared};
use super::{Error, Halt, Isa, Unit};

/// How far one file has been read.
pub(super) struct File {
    comments: BlockComments<'static>,
    /// The number of the last line.
    line: u64,
}

/// Why the lines that follow are not read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Interruption {
    /// `.exitm` ends one macro.
    Exit,
    /// A limit ends every macro and include.
    Unwind,
    /// `.end` ends the source.
    End,
}

impl File {
    pub(super) fn new(target: impl HasMatcher) -> Self {
        Self { comments: BlockComments::new(target.comment_markers()), line: 0 }
    }
}

impl<T: Isa<H>, H: Clone> Unit<'_, '_, T, H> {
    /// Takes some lines of the root file. What a worker made of them holds unless what came before gives
    /// them another meaning.
    pub(super) fn commit(&mut self, block: &Prepared<T>, file: &mut File) -> Result<(), Halt> {
        for part in &block.parts {
            let text = &block.text[part.text.clone()];
            let holds = file.comments.open().is_none()
                && self.macros.leave_instructions_alone()
                && self.conditions.all_hold()
                && block.subtarget == *self.subtarget();
            let is_taken = holds
                && match &part.content {
                    Content::Plain(bytes, listed) => {
                        let is_added = self.assembly.bytes(&block.bytes[bytes.clone()]).is_ok();
                        if let (true, Some(transcript)) = (is_added, &mut self.transcript) {
                            transcript.text.push_str(&block.listing[listed.clone()]);
                        }
                        is_added
                    }
                    Content::Open(range) => self.commit_open(
                        &block.candidates[range.clone()],
                        Line { number: file.line + 1, text },
                    ),
                    Content::Other => false,
                };
            if is_taken {
                file.line += part.lines;
                continue;
            }
            for text in lines(text) {
                self.line(text, file)?;
                if self.interruption.take_if(|why| *why != Interruption::End).is_none()
                    && self.interruption.is_some()
                {
                    return Err(Halt::Stopped);
                }
            }
        }
        Ok(())
    }

    /// A symbol that is known to be a number may choose another row, so then it tells that nothing was done.
    fn commit_open(&mut self, candidates: &[Candidate<T>], line: Line) -> bool {
        let names = || {
            candidates.iter().flat_map(Candidate::holes).map(|hole| &line.text[hole.span.clone()])
        };
        if self.names.has_constants && names().any(|text| self.mentions_constant(text)) {
            return false;
        }
        let statement = Statement { line, continuations: &[] };
        let end = if self.transcript.is_some() {
            self.end_of_statement(line.text, 0).0
        } else {
            line.text.len()
        };
        let arguments = Arguments::new(statement, self.context, 0..end);
        if let Err(mistake) = self.add_open(candidates, &arguments, 0) {
            self.origins.report(self.context, statement, &mistake);
        }
        true
    }

    /// Takes the next line of `file`.
    pub(super) fn line(&mut self, text: &str, file: &mut File) -> Result<(), Error> {
        file.line += 1;
        let (line, name) = (Line { number: file.line, text }, self.origins.file_of(self.context));
        check_length(text.len(), name, line.number)?;
        if let Some(statement) = file.comments.strip(line, name)? {
            self.statements(statement);
        }
        Ok(())
    }

    pub(super) fn end_file(&mut self, file: &File) {
        if let Some(start) = file.comments.open() {
            self.origins
                .report_at(Location::new(self.context, start), "this comment is never closed");
        }
    }

    /// Takes a line that has no block comment.
    pub(super) fn statements(&mut self, line: Statement) {
        if let (Some(transcript), "") = (&mut self.transcript, line.line.text.trim_ascii()) {
            transcript.blank_line();
        }
        let mut next = Some(0);
        while let Some(start) = next.filter(|_| self.interruption.is_none()) {
            let end;
            (end, next) = self.end_of_statement(line.line.text, start);
            if let Err(mistake) = self.statement(Arguments::new(line, self.context, start..end)) {
                self.origins.report(self.context, line, &mistake);
            }
        }
    }

    /// Where the statement at `at` ends, and where the next of its line starts.
    fn end_of_statement(&self, text: &str, mut at: usize) -> (usize, Option<usize>) {
        let (bytes, separator) =
            (text.as_bytes(), self.target().program_table().statement_separator);
        while let Some(&byte) = bytes.get(at) {
            let starts = |marker: &&str| {
                marker.as_bytes().first() == Some(&byte)
                    && bytes[at..].starts_with(marker.as_bytes())
            };
            if self.target().comment_markers().iter().any(starts) {
                break;
            } else if Some(byte) == separator {
                return (at, Some(at + 1));
            }
            at += quoted_length(&bytes[at..]).max(1);
        }
        (at, None)
    }

    fn statement(&mut self, mut arguments: Arguments) -> Result<(), Mistake> {
        let (whole, is_live) =
            (arguments, self.conditions.all_hold() && !self.macros.is_recording());
        while let Some((name, span)) = self.take_label(&mut arguments) {
            if is_live && let Err(mistake) = self.label(name, span, &arguments) {
                self.origins.report(self.context, arguments.statement(), &mistake);
            }
        }
        let mut rest = arguments;
        let name = rest.name(self.target().program_table()).unwrap_or_default();
        if self.macros.is_recording() {
            return self.record(name, &whole, &arguments);
        } else if self.conditional(name, &mut rest, &arguments)? || !is_live || arguments.is_done()
        {
            return Ok(());
        } else if let Some(found) = self.macros.find(name) {
            return self.invoke(&found, &mut rest, &arguments);
        }
        let is_assignment =
            !name.is_empty() && rest.rest().starts_with('=') && !self.is_register(name);
        if is_assignment {
            self.assignment(name, &mut rest, &arguments)?;
        } else if !self.directive(&arguments)? {
            return self.instruction(&arguments);
        }
        Ok(())
    }

    /// A name or a number, and a colon.
    #[inline]
    fn take_label<'t>(&self, arguments: &mut Arguments<'t>) -> Option<(&'t str, Range<usize>)> {
        let (mut rest, start) = (*arguments, arguments.position());
        let name = rest.digits().or_else(|| rest.name(self.target().program_table()))?;
        // In infix syntax, `r1:0 = ...` starts with a register.
        let is_operand =
            !self.target().matcher_table().has_mnemonic_first && self.is_register(name);
        (rest.eat(':') && !is_operand).then(|| *arguments = rest)?;
        Some((name, start..start + name.len()))
    }

    fn is_register(&self, name: &str) -> bool {
        !self.target().matcher_table().has_mnemonic_first && self.register(name).is_some()
    }

    /// The first register that `name` stands for.
    pub(super) fn register(&self, name: &str) -> Option<tdgen_runtime::Register<T>> {
        self.assembler.matcher().register(name)
    }
}
