//! Running pest, and joining its pairs with the tokens into plain data that can change threads.

use pest::Parser;
use pest::iterators::Tokens;

use super::expected;
use super::grammar::{Grammar, Rule};
use crate::token::{Batch, Kind, Sequel, Token};
use crate::{Diagnostic, Span};

/// Whole clauses, and the error that follows them if one does.
#[derive(Default)]
pub(crate) struct Chunk<'s> {
    /// Each pair comes before its children.
    pub(super) nodes: Vec<Node<'s>>,
    pub(super) error: Option<Diagnostic>,
}

impl From<Diagnostic> for Chunk<'_> {
    fn from(error: Diagnostic) -> Self {
        Chunk { nodes: Vec::new(), error: Some(error) }
    }
}

/// A pair, or a token that says something beyond how the pairs nest.
#[derive(Clone, Copy)]
pub(super) struct Node<'s> {
    pub part: Part,
    /// The text of its first token.
    pub text: &'s str,
    pub span: Span,
    pub descendants: u32,
}

impl Node<'_> {
    /// The place of its first token.
    pub(super) fn opening(&self) -> Span {
        Span { start: self.span.start, end: self.span.start + self.text.len() as u32 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Pair(Rule),
    Token(Kind),
}

/// Parses `batch`. After a syntax error, parsing resumes at the next `def` or `class`.
pub(crate) fn chunks<'s>(batch: Batch<'_, 's>) -> impl Iterator<Item = Chunk<'s>> {
    let Batch { tokens, sequel } = batch;
    let symbols: String = tokens.iter().map(|token| token.kind.symbol()).collect();
    let mut start = 0;
    std::iter::from_fn(move || {
        // `clauses` takes all that it can, so it cannot fail.
        let rest = symbols.get(start..).filter(|rest| !rest.is_empty())?;
        let pairs = Grammar::parse(Rule::clauses, rest).ok()?;
        let (nodes, length) = join(pairs.tokens(), &tokens[start..]);
        let stop = start + length;
        start = next_record(tokens, stop);
        let sequel = tokens.get(start).copied().map_or(sequel, Sequel::Token);
        let faulty = Batch { tokens: &tokens[stop..start], sequel };
        Some(Chunk { nodes, error: expected::diagnose(faulty, &symbols[stop..start]) })
    })
}

/// Where the next `def` or `class` after the token at `index` seems to start.
fn next_record(tokens: &[Token<'_>], index: usize) -> usize {
    use Kind::{Class, CloseBrace, Def, Defm, Multiclass, Semicolon};
    let starts_record = |pair: &[Token<'_>]| {
        matches!(pair[0].kind, Semicolon | CloseBrace)
            && matches!(pair[1].kind, Def | Defm | Class | Multiclass)
    };
    tokens[index..].windows(2).position(starts_record).map_or(tokens.len(), |gap| index + gap + 1)
}

/// The nodes of `pairs`, and how many of `tokens` they cover.
fn join<'s>(pairs: Tokens<'_, Rule>, tokens: &[Token<'s>]) -> (Vec<Node<'s>>, usize) {
    let mut nodes = Vec::with_capacity(tokens.len());
    let (mut open, mut covered) = (Vec::new(), 0);
    for boundary in pairs {
        match boundary {
            pest::Token::Start { rule, pos } => {
                let first = pos.pos() - 1;
                push_tokens(&mut nodes, &tokens[covered..first]);
                open.push(nodes.len());
                nodes.push(node(Part::Pair(rule), &tokens[first]));
                covered = pos.pos();
            }
            pest::Token::End { pos, .. } => {
                push_tokens(&mut nodes, &tokens[covered..pos.pos()]);
                covered = pos.pos();
                if let [pair, descendants @ ..] = &mut nodes[open.pop().unwrap_or_default()..] {
                    pair.span = pair.span.to(tokens[covered - 1].span());
                    pair.descendants = descendants.len() as u32;
                }
            }
        }
    }
    (nodes, covered)
}

#[inline(always)]
fn push_tokens<'s>(nodes: &mut Vec<Node<'s>>, tokens: &[Token<'s>]) {
    use Kind::{CloseBrace, CloseBracket, CloseParen, Comma, Greater, OpenParen, Semicolon};
    for token in tokens {
        match token.kind {
            Comma | Semicolon | OpenParen | CloseParen | CloseBracket | CloseBrace | Greater => {}
            kind => nodes.push(node(Part::Token(kind), token)),
        }
    }
}

#[inline(always)]
fn node<'s>(part: Part, token: &Token<'s>) -> Node<'s> {
    Node { part, text: token.text, span: token.span(), descendants: 0 }
}
