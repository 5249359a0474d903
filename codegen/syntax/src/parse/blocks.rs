//! Nesting clauses into statements.

use bumpalo::Bump;

use super::Result;
use super::chunk::{Chunk, Node, Part};
use super::grammar::Rule;
use super::reader::Reader;
use crate::ast::{Block, Statement, StatementKind};
use crate::{Diagnostic, Span, limits};

/// The top-level statements of the input, then its errors.
pub(crate) struct Statements<'s, I> {
    chunks: I,
    chunk: Chunk<'s>,
    /// The index in `chunk` of the next clause.
    at: usize,
    /// The place of the latest clause.
    latest: Span,
    depth: usize,
    /// After an error the braces no longer pair up, so only further errors are of use.
    failed: bool,
}

/// How to name a clause that is no statement.
fn describe_mark(clause: Part) -> Option<&'static str> {
    match clause {
        Part::Pair(Rule::otherwise) => Some("`else`"),
        Part::Pair(Rule::open_brace) => Some("`{`"),
        Part::Pair(Rule::close_brace) => Some("`}`"),
        Part::Pair(Rule::semicolon) => Some("`;`"),
        _ => None,
    }
}

impl<'s, I: Iterator<Item = Chunk<'s>>> Statements<'s, I> {
    /// `failed` tells whether there has been an error before `chunks`.
    pub(crate) fn new(chunks: I, failed: bool) -> Self {
        let (chunk, latest) = Default::default();
        Self { chunks, chunk, at: 0, latest, depth: 0, failed }
    }

    /// Hands `visit` each statement or error, until it fails. Tells whether there has been an error.
    pub(crate) fn visit_all<E>(
        mut self,
        visit: &mut impl FnMut(Result<&Statement<'_>>) -> std::result::Result<(), E>,
    ) -> std::result::Result<bool, E> {
        let mut arena = Bump::new();
        while let Some(statement) = self.next(&arena) {
            match statement {
                Ok(statement) => visit(Ok(&statement))?,
                Err(error) => visit(Err(error))?,
            }
            arena.reset();
        }
        Ok(self.failed)
    }
}

impl<'s: 'a, 'a, I: Iterator<Item = Chunk<'s>>> Statements<'s, I> {
    /// The next statement or error. What is returned has its nodes in `arena`.
    fn next(&mut self, arena: &'a Bump) -> Option<Result<Statement<'a>>> {
        if self.failed || self.peek().is_none() {
            return self.next_error().inspect(|_| self.failed = true).map(Err);
        }
        let statement = self.statement(arena);
        self.failed = statement.is_err();
        Some(statement)
    }

    fn next_error(&mut self) -> Option<Diagnostic> {
        let mut arena = Bump::new();
        while let Some(clause) = self.peek() {
            let nodes = self.take();
            if describe_mark(clause).is_none()
                && let Err(error) = Reader::new(nodes, &arena).statement()
            {
                return Some(error);
            }
            arena.reset();
        }
        self.chunk.error.take()
    }

    /// The rule of the next clause. `None` at an error, or at the end of the input.
    fn peek(&mut self) -> Option<Part> {
        while self.at == self.chunk.nodes.len() && self.chunk.error.is_none() {
            (self.chunk, self.at) = (self.chunks.next()?, 0);
        }
        self.chunk.nodes.get(self.at).map(|node| node.part)
    }

    /// The nodes of the clause that [`peek`](Self::peek) has seen.
    fn take(&mut self) -> &[Node<'s>] {
        let Node { span, descendants, .. } = self.chunk.nodes[self.at];
        let nodes = &self.chunk.nodes[self.at..][..=descendants as usize];
        (self.at, self.latest) = (self.at + nodes.len(), span);
        nodes
    }

    fn eat(&mut self, mark: Rule) -> Option<Span> {
        (self.peek() == Some(Part::Pair(mark))).then(|| self.take()[0].span)
    }

    fn statement(&mut self, arena: &'a Bump) -> Result<Statement<'a>> {
        if self.peek().is_none_or(|clause| describe_mark(clause).is_some()) {
            return Err(self.unexpected("a statement"));
        }
        let mut statement = Reader::new(self.take(), arena).statement()?;
        if self.depth == limits::NESTING {
            let message = format!("statements nest more than {} deep", limits::NESTING);
            return Err(Diagnostic::error(statement.keyword, message));
        }
        self.depth += 1;
        self.fill_blocks(&mut statement.kind, arena)?;
        self.depth -= 1;
        Ok(statement)
    }

    fn fill_blocks(&mut self, statement: &mut StatementKind<'a>, arena: &'a Bump) -> Result<()> {
        match statement {
            StatementKind::Let(_, block) | StatementKind::Foreach(_, _, block) => {
                *block = self.block(arena)?;
            }
            StatementKind::If(_, then, otherwise) => {
                *then = self.block(arena)?;
                *otherwise = self.eat(Rule::otherwise).map(|_| self.block(arena)).transpose()?;
            }
            StatementKind::Defset(_, _, body) => *body = self.braced(arena)?,
            StatementKind::Multiclass(_, body) => *body = self.multiclass_body(arena)?,
            _ => {}
        }
        Ok(())
    }

    fn multiclass_body(&mut self, arena: &'a Bump) -> Result<&'a [Statement<'a>]> {
        if self.eat(Rule::semicolon).is_some() {
            return Ok(&[]);
        }
        match self.braced(arena)? {
            [] => Err(Diagnostic::error(self.latest, "the body of a multiclass cannot be empty")),
            body => Ok(body),
        }
    }

    fn block(&mut self, arena: &'a Bump) -> Result<Block<'a>> {
        let braced = self.peek() == Some(Part::Pair(Rule::open_brace));
        let statements = match braced {
            true => self.braced(arena)?,
            false => std::slice::from_ref(arena.alloc(self.statement(arena)?)),
        };
        Ok(Block { braced, statements })
    }

    fn braced(&mut self, arena: &'a Bump) -> Result<&'a [Statement<'a>]> {
        let open = self.eat(Rule::open_brace).ok_or_else(|| self.unexpected("`{`"))?;
        let mut statements = Vec::new();
        while self.eat(Rule::close_brace).is_none() {
            if self.peek().is_none() && self.chunk.error.is_none() {
                return Err(self.unexpected("`}`").note(open, "this is still open"));
            }
            statements.push(self.statement(arena)?);
        }
        Ok(arena.alloc_slice_copy(&statements))
    }

    /// Takes what comes next, which is not what was `expected`.
    #[cold]
    fn unexpected(&mut self, expected: &str) -> Diagnostic {
        let error =
            |span, found| Diagnostic::error(span, format!("expected {expected}, found {found}"));
        let Some(clause) = self.peek() else {
            let end = Span { start: self.latest.end, ..self.latest };
            return self.chunk.error.take().unwrap_or_else(|| error(end, "the end of the input"));
        };
        let error = error(self.take()[0].opening(), describe_mark(clause).unwrap_or("a statement"));
        match clause {
            Part::Pair(Rule::semicolon) => error.help("remove it: no `;` follows a closing brace"),
            _ => error,
        }
    }
}
