//! Running pest, and joining its pairs with the tokens into plain data that can change threads.

use pest::Parser;
use pest::iterators::Tokens;

use super::expected;
use super::grammar::{Grammar, Rule};
use crate::batch::{Batch, Sequel};
use crate::token::{Kind, Token};
use crate::{Diagnostic, Span};

/// Enough for a batch that has no long statement.
const USUAL_NODES: usize = 4 << 10;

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
        Span::of(self.text, self.span.start)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Pair(Rule),
    Token(Kind),
}

/// Parses one batch after another. After a syntax error, it resumes at the next `def` or `class`.
#[derive(Default)]
pub(crate) struct BatchParser {
    /// Whether the latest batch ended before there was a place to resume.
    is_skipping: bool,
}

impl BatchParser {
    pub(crate) fn chunks<'s>(&mut self, batch: Batch<'_, 's>) -> impl Iterator<Item = Chunk<'s>> {
        let Batch { tokens, sequel, .. } = batch;
        let symbols: String = tokens.iter().map(|token| token.kind.in_grammar()).collect();
        let is_skipped = self.is_skipping && !tokens.first().is_some_and(starts_record);
        let mut start = if is_skipped { next_record(tokens, 0) } else { 0 };
        std::iter::from_fn(move || {
            let rest = symbols.get(start..).filter(|rest| !rest.is_empty())?;
            // `clauses` takes all that it can. Were it to fail, that would count as taking nothing.
            let (nodes, length) = Grammar::parse(Rule::clauses, rest)
                .map(|pairs| join(pairs.tokens(), &tokens[start..]))
                .unwrap_or_default();
            let stop = start + length;
            start = next_record(tokens, stop);
            self.is_skipping = stop < start;
            let sequel = tokens.get(start).copied().map_or(sequel, Sequel::Token);
            let faulty = Batch { tokens: &tokens[stop..start], sequel, ..batch };
            Some(Chunk { nodes, error: expected::diagnose(faulty, &symbols[stop..start]) })
        })
    }
}

fn starts_record(token: &Token<'_>) -> bool {
    matches!(token.kind, Kind::Def | Kind::Defm | Kind::Class | Kind::Multiclass)
}

/// Where the next `def` or `class` after the token at `index` seems to start.
fn next_record(tokens: &[Token<'_>], index: usize) -> usize {
    let is_gap = |pair: &[Token<'_>]| {
        matches!(pair[0].kind, Kind::Semicolon | Kind::CloseBrace) && starts_record(&pair[1])
    };
    tokens[index..].windows(2).position(is_gap).map_or(tokens.len(), |gap| index + gap + 1)
}

/// The nodes of `pairs`, and how many of `tokens` they cover.
fn join<'s>(pairs: Tokens<'_, Rule>, tokens: &[Token<'s>]) -> (Vec<Node<'s>>, usize) {
    let mut nodes = Vec::with_capacity(tokens.len().min(USUAL_NODES));
    let (mut open, mut covered) = (Vec::new(), 0);
    for boundary in pairs {
        match boundary {
            pest::Token::Start { rule, pos } => {
                // Every rule of the grammar is entered just after its first token.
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
