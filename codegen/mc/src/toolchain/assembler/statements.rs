//! Cuts lines into statements, and tells labels, directives, macros and instructions apart.

use std::ops::Range;

use tdgen_runtime::{Candidate, HasMatcher};

use super::super::comments::{BlockComments, Statement};
use super::super::input::{Line, check_length, lines};
use super::arguments::{Arguments, Mistake};
use super::origins::Location;
use super::prepare::{Block, Content, Preparer};
use super::splitter::Sequel;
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
    pub(super) fn commit(
        &mut self,
        preparer: &Preparer<T, H>,
        file: &mut File,
    ) -> Result<(), Halt> {
        let block = &preparer.block;
        for part in &block.parts {
            let line = Line { number: file.line + 1, text: &block.text[part.text.clone()] };
            let is_current = preparer.subtarget() == self.subtarget();
            if file.comments.open().is_none()
                && self.take_prepared(block, &part.content, line, is_current)
            {
                file.line += part.lines;
                self.resume()?;
                continue;
            }
            for text in lines(line.text) {
                self.line(text, file)?;
                self.resume()?;
            }
        }
        Ok(())
    }

    /// Only `.end` reaches beyond a line of the root file.
    #[inline]
    fn resume(&mut self) -> Result<(), Halt> {
        self.interruption.take_if(|why| *why != Interruption::End);
        self.interruption.map_or(Ok(()), |_| Err(Halt::Stopped))
    }

    /// Tells whether `content` holds. `is_current` is whether it is for the subtarget that is in force.
    #[inline]
    fn take_prepared(
        &mut self,
        block: &Block<T>,
        content: &Content,
        line: Line,
        is_current: bool,
    ) -> bool {
        let is_usual = self.macros.leave_instructions_alone() && self.conditions.all_hold();
        let (statement, context) = (Statement { line, continuations: &[] }, self.context);
        let arguments = |span: &Range<usize>| Arguments::new(statement, context, span.clone());
        let outcome = match content {
            Content::Statement(span) => self.statement(arguments(span)),
            Content::Label(span) if is_usual => {
                self.label(&line.text[span.clone()], span.clone(), &arguments(span))
            }
            Content::Plain(bytes, listed) if is_usual && is_current => {
                let is_added = self.assembly.bytes(&block.bytes[bytes.clone()]).is_ok();
                if let (true, Some(transcript)) = (is_added, &mut self.transcript) {
                    transcript.text.push_str(&block.listing[listed.clone()]);
                }
                return is_added;
            }
            Content::Open(span, range) if is_usual && is_current => {
                let candidates = &block.candidates[range.start as usize..range.end as usize];
                let mut holes = candidates
                    .iter()
                    .flat_map(Candidate::holes)
                    .map(|hole| &line.text[span.start..][hole.span.clone()]);
                // A symbol that is known to be a number may choose another row.
                if self.names.has_constants && holes.any(|text| self.mentions_constant(text)) {
                    return false;
                }
                self.add_open(candidates, &arguments(span))
            }
            _ => return false,
        };
        outcome.unwrap_or_else(|mistake| self.origins.report(context, statement, &mistake));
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
            let (end, sequel) = self.splitter.end(line.line.text, start);
            next = (sequel != Sequel::Nothing).then_some(end + 1);
            if let Err(mistake) = self.statement(Arguments::new(line, self.context, start..end)) {
                self.origins.report(self.context, line, &mistake);
            }
        }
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
        let is_assignment = !name.is_empty()
            && rest.rest().starts_with('=')
            && self.target().program_table().has_assignments;
        if is_assignment {
            self.assignment(name, &mut rest, &arguments)?;
        } else if !self.directive(name, rest, &arguments)? {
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
            !self.target().matcher_table().has_mnemonic_first && self.register(name).is_some();
        (rest.eat(':') && !is_operand).then(|| *arguments = rest)?;
        Some((name, start..start + name.len()))
    }

    /// The first register that `name` stands for.
    pub(super) fn register(&self, name: &str) -> Option<tdgen_runtime::Register<T>> {
        self.assembler.matcher().register(name)
    }
}
