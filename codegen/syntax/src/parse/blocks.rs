//! Nesting clauses into statements.

use std::iter::{Flatten, Peekable};

use super::Result;
use super::ahead::Chunks;
use super::clauses::{Clause, Mark};
use crate::ast::{Block, Statement, StatementKind};
use crate::{Diagnostic, Span, Stream, limits};

/// The top-level statements of a stream, then its syntax errors. See [`parse`](crate::parse).
pub struct Statements<'s, 'p> {
    clauses: Peekable<Flatten<Chunks<'s, 'p>>>,
    /// Why the stream ends early, until that has been reported.
    failure: Option<Diagnostic>,
    /// The end of the input.
    end: Span,
    depth: usize,
    /// After an error the braces no longer pair up, so only further errors are of use.
    failed: bool,
}

impl<'s> Iterator for Statements<'s, '_> {
    type Item = Result<Statement<'s>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed || self.clauses.peek().is_none() {
            return self.clauses.find_map(Result::err).or_else(|| self.failure.take()).map(Err);
        }
        let statement = self.statement();
        self.failed = statement.is_err();
        Some(statement)
    }
}

impl<'s, 'p> Statements<'s, 'p> {
    pub(super) fn new(stream: &'s Stream, chunks: Chunks<'s, 'p>) -> Self {
        let length = stream.text().len();
        Self {
            clauses: chunks.flatten().peekable(),
            failure: stream.failure.clone(),
            end: stream.locator(length).span(length..length),
            depth: 0,
            failed: false,
        }
    }

    fn statement(&mut self) -> Result<Statement<'s>> {
        let mut statement = match self.clauses.next().transpose()? {
            Some(Clause::Statement(statement)) => statement,
            other => return Err(self.unexpected("a statement", other)),
        };
        if self.depth == limits::NESTING {
            let message = format!("statements nest more than {} deep", limits::NESTING);
            return Err(Diagnostic::error(statement.keyword, message));
        }
        self.depth += 1;
        self.fill_blocks(&mut statement.kind)?;
        self.depth -= 1;
        Ok(statement)
    }

    fn fill_blocks(&mut self, statement: &mut StatementKind<'s>) -> Result<()> {
        match statement {
            StatementKind::Let(_, block) | StatementKind::Foreach(_, _, block) => {
                *block = self.block()?;
            }
            StatementKind::If(_, then, otherwise) => {
                *then = self.block()?;
                *otherwise = self.eat(Mark::Else).map(|_| self.block()).transpose()?;
            }
            StatementKind::Defset(_, _, body) => *body = self.braced("`{`")?.0,
            StatementKind::Multiclass(header, body) => {
                *body = self.multiclass_body(!header.parents.is_empty())?;
            }
            _ => {}
        }
        Ok(())
    }

    fn multiclass_body(&mut self, inherits: bool) -> Result<Vec<Statement<'s>>> {
        if inherits && self.eat(Mark::Semicolon).is_some() {
            return Ok(Vec::new());
        }
        let (body, close) = self.braced(if inherits { "`{` or `;`" } else { "`:` or `{`" })?;
        if body.is_empty() {
            return Err(Diagnostic::error(close, "the body of a multiclass cannot be empty"));
        }
        Ok(body)
    }

    fn block(&mut self) -> Result<Block<'s>> {
        let braced = matches!(self.clauses.peek(), Some(Ok(Clause::Mark(Mark::OpenBrace, _))));
        let statements = if braced { self.braced("`{`")?.0 } else { vec![self.statement()?] };
        Ok(Block { braced, statements })
    }

    /// Statements in braces, and the place of the closing one.
    fn braced(&mut self, expected: &str) -> Result<(Vec<Statement<'s>>, Span)> {
        let Some(open) = self.eat(Mark::OpenBrace) else {
            let found = self.clauses.next().transpose()?;
            return Err(self.unexpected(expected, found));
        };
        let mut statements = Vec::new();
        loop {
            if let Some(close) = self.eat(Mark::CloseBrace) {
                return Ok((statements, close));
            }
            if self.clauses.peek().is_none() {
                return Err(self.unexpected("`}`", None).note(open, "this is still open"));
            }
            statements.push(self.statement()?);
        }
    }

    fn eat(&mut self, wanted: Mark) -> Option<Span> {
        let &Ok(Clause::Mark(mark, span)) = self.clauses.peek()? else { return None };
        (mark == wanted).then(|| {
            self.clauses.next();
            span
        })
    }

    fn unexpected(&mut self, expected: &str, found: Option<Clause<'s>>) -> Diagnostic {
        let error =
            |span, found| Diagnostic::error(span, format!("expected {expected}, found {found}"));
        match found {
            Some(Clause::Statement(statement)) => error(statement.keyword, "a statement"),
            Some(Clause::Mark(Mark::Else, span)) => error(span, "`else`"),
            Some(Clause::Mark(Mark::OpenBrace, span)) => error(span, "`{`"),
            Some(Clause::Mark(Mark::CloseBrace, span)) => error(span, "`}`"),
            Some(Clause::Mark(Mark::Semicolon, span)) => {
                error(span, "`;`").help("remove it: no `;` follows a closing brace")
            }
            None => self.failure.take().unwrap_or_else(|| error(self.end, "the end of the input")),
        }
    }
}
