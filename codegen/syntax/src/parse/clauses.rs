//! Building simple statements, the heads of blocks, and the members of records.

use super::Result;
use super::chunk::{Node, Part};
use super::grammar::Rule;
use super::reader::Reader;
use super::values::starts_value;
use crate::Diagnostic;
use crate::ast::{
    Block, Common, Declaration, Header, Instance, Let, LetMode, Member, Reference, Sequence,
    Statement, StatementKind,
};
use crate::token::Kind;

impl<'s> Reader<'_, 's> {
    /// Any block that it governs is still empty.
    pub(super) fn statement(&mut self) -> Result<Statement<'s>> {
        let (node, mut inside) = self.next();
        Ok(Statement { keyword: node.opening(), span: node.span, kind: inside.statement_of(node)? })
    }

    fn statement_of(&mut self, node: &Node<'s>) -> Result<StatementKind<'s>> {
        use StatementKind as Is;
        let block = Block::default();
        Ok(match node.part {
            Part::Pair(Rule::def) => Is::Def(self.instance()?, self.members()?),
            Part::Pair(Rule::defm) => Is::Defm(self.instance()?),
            Part::Pair(Rule::class) => Is::Class(self.header()?, self.members()?),
            Part::Pair(Rule::multiclass) => Is::Multiclass(self.header()?, &[]),
            Part::Pair(Rule::defset) => Is::Defset(self.ty()?, self.name(), &[]),
            Part::Pair(Rule::deftype) => Is::Deftype(self.name(), self.after_equals().ty()?),
            Part::Pair(Rule::let_in) => {
                let starts = |part| part == Part::Token(Kind::Name);
                Is::Let(self.items_while(starts, Self::assignment)?, block)
            }
            Part::Pair(Rule::if_then) => Is::If(self.value()?, block, None),
            Part::Pair(Rule::foreach) => {
                Is::Foreach(self.name(), self.after_equals().sequence()?, block)
            }
            _ => Is::Common(self.common(node)?),
        })
    }

    fn after_equals(&mut self) -> &mut Self {
        self.token(Kind::Equals);
        self
    }

    fn common(&mut self, node: &Node<'s>) -> Result<Common<'s>> {
        Ok(match node.part {
            Part::Pair(Rule::defvar) => Common::Defvar(self.name(), self.after_equals().value()?),
            Part::Pair(Rule::assert) => Common::Assert(self.value()?, self.value()?),
            _ => Common::Dump(node.opening(), self.value()?),
        })
    }

    fn header(&mut self) -> Result<Header<'s>> {
        Ok(Header {
            name: self.name(),
            parameters: self.items_of(Rule::parameters, Self::declaration)?,
            parents: self.items_of(Rule::references, Self::reference)?,
        })
    }

    fn instance(&mut self) -> Result<Instance<'s>> {
        Ok(Instance {
            name: self.peek().is_some_and(starts_value).then(|| self.value()).transpose()?,
            parents: self.items_of(Rule::references, Self::reference)?,
        })
    }

    fn reference(&mut self) -> Result<Reference<'s>> {
        let name = self.name();
        Ok(Reference { name, arguments: self.items_of(Rule::arguments, Self::argument)? })
    }

    fn sequence(&mut self) -> Result<Sequence<'s>> {
        Ok(match self.pair(Rule::bit_ranges) {
            Some((_, mut inside)) => Sequence::Braced(inside.items(Self::range)?),
            None => Sequence::Plain(self.range()?),
        })
    }

    fn members(&mut self) -> Result<&'s [Member<'s>]> {
        self.items_of(Rule::members, Self::member)
    }

    fn member(&mut self) -> Result<Member<'s>> {
        if let Some(Part::Token(_)) = self.peek() {
            return self.declaration().map(Member::Field);
        }
        let (node, mut inside) = self.next();
        match node.part {
            Part::Pair(Rule::let_member) => inside.assignment().map(Member::Let),
            _ => inside.common(node).map(Member::Common),
        }
    }

    fn declaration(&mut self) -> Result<Declaration<'s>> {
        Ok(Declaration {
            may_be_unresolved: self.token(Kind::Field).is_some(),
            ty: self.ty()?,
            name: self.name(),
            value: self.token(Kind::Equals).map(|_| self.value()).transpose()?,
        })
    }

    fn assignment(&mut self) -> Result<Let<'s>> {
        let first = self.name();
        let second = (self.peek() == Some(Part::Token(Kind::Name))).then(|| self.name());
        let (mode, name) = match (second, first.text) {
            (None, _) => (LetMode::Replace, first),
            (Some(name), "append") => (LetMode::Append, name),
            (Some(name), "prepend") => (LetMode::Prepend, name),
            (Some(second), text) => {
                let message = format!("expected `=`, found `{}`", second.text);
                let error = Diagnostic::error(second.span, message);
                return Err(error.suggest(text, ["append", "prepend"]));
            }
        };
        let bits = match self.peek() {
            Some(Part::Pair(ranges)) => self.items_of(ranges, Self::range)?,
            _ => &[],
        };
        Ok(Let { mode, name, bits, value: self.after_equals().value()? })
    }
}
