//! Parsing one chunk into clauses: simple statements, the heads of blocks, and braces.

use std::ops::Range;

use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::pairs::Pairs;
use super::{Result, expected};
use crate::ast::{
    Block, Common, Declaration, Header, Instance, Let, LetMode, Member, Reference, Sequence,
    Statement, StatementKind,
};
use crate::{Diagnostic, Span, Stream};

pub(super) enum Clause<'s> {
    /// Any block that it governs is still empty.
    Statement(Statement<'s>),
    Mark(Mark, Span),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Else,
    OpenBrace,
    CloseBrace,
    Semicolon,
}

/// The clauses in `range`. After a syntax error, parsing resumes at the next `def` or `class`.
pub(super) fn parse(stream: &Stream, mut range: Range<usize>) -> Vec<Result<Clause<'_>>> {
    let mut clauses = Vec::new();
    while let Err(failure) = parse_up_to_error(stream, range.clone(), &mut clauses) {
        clauses.extend(failure.diagnostic.map(Err));
        match expected::next_statement(stream.text(), failure.offset + 1..range.end) {
            Some(next) if clauses.len() < MOST_CLAUSES => range.start = next,
            _ => break,
        }
    }
    clauses
}

/// Recovery is not worth its time in a chunk that is this much longer than usual.
const MOST_CLAUSES: usize = 10_000;

struct Failure {
    offset: usize,
    diagnostic: Option<Diagnostic>,
}

fn parse_up_to_error<'s>(
    stream: &'s Stream,
    range: Range<usize>,
    clauses: &mut Vec<Result<Clause<'s>>>,
) -> std::result::Result<(), Failure> {
    let text = &stream.text()[range.clone()];
    let mut parsed_to = range.start;
    // `clauses` takes all that it can, so it cannot fail.
    if let Ok(parsed) = Grammar::parse(Rule::clauses, text) {
        parsed_to += parsed.as_str().len();
        let mut pairs = Pairs::new(stream, range.start, parsed.tokens());
        let _whole = pairs.enter();
        while pairs.peek().is_some() {
            let clause = pairs.clause().map_err(|diagnostic| Failure {
                offset: pairs.offset(),
                diagnostic: Some(diagnostic),
            })?;
            clauses.push(Ok(clause));
        }
    }
    if parsed_to == range.end {
        return Ok(());
    }
    let (offset, diagnostic) = expected::diagnose(stream, parsed_to..range.end);
    Err(Failure { offset: offset.saturating_sub(1).max(parsed_to), diagnostic })
}

impl<'s> Pairs<'s> {
    fn clause(&mut self) -> Result<Clause<'s>> {
        let mark = match self.peek() {
            Some(Rule::open_brace) => Mark::OpenBrace,
            Some(Rule::close_brace) => Mark::CloseBrace,
            Some(Rule::semicolon) => Mark::Semicolon,
            Some(Rule::otherwise) => {
                let keyword = self.keyword();
                self.token();
                return Ok(Clause::Mark(Mark::Else, keyword));
            }
            _ => return self.statement().map(Clause::Statement),
        };
        Ok(Clause::Mark(mark, self.inside(|_| Ok(()))?.1))
    }

    fn statement(&mut self) -> Result<Statement<'s>> {
        let keyword = self.keyword();
        let rule = self.peek();
        let read = |pairs: &mut Self| {
            Ok(match rule {
                Some(Rule::def) => StatementKind::Def(pairs.instance()?, pairs.rest(Self::member)?),
                Some(Rule::defm) => StatementKind::Defm(pairs.instance()?),
                Some(Rule::class) => {
                    StatementKind::Class(pairs.header()?, pairs.rest(Self::member)?)
                }
                Some(Rule::multiclass) => StatementKind::Multiclass(pairs.header()?, Vec::new()),
                Some(Rule::defset) => StatementKind::Defset(pairs.ty()?, pairs.name()?, Vec::new()),
                Some(Rule::deftype) => StatementKind::Deftype(pairs.name()?, pairs.ty()?),
                Some(Rule::let_in) => {
                    StatementKind::Let(pairs.rest(Self::assignment)?, Block::default())
                }
                Some(Rule::if_then) => StatementKind::If(pairs.value()?, Block::default(), None),
                Some(Rule::foreach) => {
                    StatementKind::Foreach(pairs.name()?, pairs.sequence()?, Block::default())
                }
                _ => StatementKind::Common(pairs.common(rule, keyword)?),
            })
        };
        let (kind, rest) = self.inside(read)?;
        Ok(Statement { keyword, span: keyword.to(rest), kind })
    }

    fn common(&mut self, rule: Option<Rule>, keyword: Span) -> Result<Common<'s>> {
        Ok(match rule {
            Some(Rule::defvar) => Common::Defvar(self.name()?, self.value()?),
            Some(Rule::assert) => Common::Assert(self.value()?, self.value()?),
            _ => Common::Dump(keyword, self.value()?),
        })
    }

    fn header(&mut self) -> Result<Header<'s>> {
        Ok(Header {
            name: self.name()?,
            parameters: self.items(Rule::parameters, Self::declaration)?,
            parents: self.items(Rule::parents, Self::reference)?,
        })
    }

    fn instance(&mut self) -> Result<Instance<'s>> {
        Ok(Instance {
            name: self.at_value().then(|| self.value()).transpose()?,
            parents: self.items(Rule::parents, Self::reference)?,
        })
    }

    fn reference(&mut self) -> Result<Reference<'s>> {
        Ok(Reference {
            name: self.name()?,
            arguments: self.items(Rule::arguments, Self::argument)?,
        })
    }

    fn sequence(&mut self) -> Result<Sequence<'s>> {
        Ok(match self.optional(Rule::bit_ranges, |pairs| pairs.rest(Self::range))? {
            Some(ranges) => Sequence::Braced(ranges),
            None => Sequence::Plain(self.range()?),
        })
    }

    fn member(&mut self) -> Result<Member<'s>> {
        Ok(match self.peek() {
            Some(Rule::assignment) => Member::Let(self.assignment()?),
            Some(Rule::declaration) => Member::Field(self.declaration()?),
            rule => {
                let keyword = self.keyword();
                Member::Common(self.inside(|pairs| pairs.common(rule, keyword))?.0)
            }
        })
    }

    fn declaration(&mut self) -> Result<Declaration<'s>> {
        let read = |pairs: &mut Self| {
            Ok(Declaration {
                may_be_unresolved: pairs.eat(Rule::field_keyword),
                ty: pairs.ty()?,
                name: pairs.name()?,
                value: pairs.at_value().then(|| pairs.value()).transpose()?,
            })
        };
        Ok(self.inside(read)?.0)
    }

    fn assignment(&mut self) -> Result<Let<'s>> {
        let read = |pairs: &mut Self| {
            let first = pairs.name()?;
            let (mode, name) = match (first.text, pairs.optional(Rule::second_word, Self::name)?) {
                (_, None) => (LetMode::Replace, first),
                ("append", Some(name)) => (LetMode::Append, name),
                ("prepend", Some(name)) => (LetMode::Prepend, name),
                (text, Some(second)) => {
                    let message = format!("expected `=`, found `{}`", second.text);
                    return Err(Diagnostic::error(second.span, message)
                        .suggest(text, ["append", "prepend"]));
                }
            };
            let mut bits = pairs.items(Rule::bit_ranges, Self::range)?;
            bits.extend(pairs.items(Rule::angle_ranges, Self::range)?);
            Ok(Let { mode, name, bits, value: pairs.value()? })
        };
        Ok(self.inside(read)?.0)
    }
}
