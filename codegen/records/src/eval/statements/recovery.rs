//! Keeping quiet about what follows from an earlier error.

use tdgen_syntax::ast::{self, Block, StatementKind};

use super::state::Evaluator;
use crate::eval::elaborate::leftmost;

impl Evaluator {
    /// Notes the names that a failed statement leaves undefined, so that their uses stay quiet.
    pub(super) fn write_off(&mut self, statement: &StatementKind<'_>) {
        use StatementKind::{Class, Def, Defm, Defset, Deftype, Foreach, If, Let, Multiclass};
        if let Some(multiclass) = self.scopes.multiclass {
            return self.reducer.report.mark_broken(self.scopes.multiclasses[multiclass].name);
        }
        match statement {
            Def(ast::Instance { name: Some(name), .. }, _) => match name.kind {
                ast::ValueKind::Name(text) if !self.bodies.in_block() => self.give_up_on(text),
                _ => self.reducer.report.mark_lost(leading_text(name)),
            },
            Defm(ast::Instance { name: Some(name), .. }) => {
                self.reducer.report.mark_lost(leading_text(name))
            }
            Defm(_) => self.reducer.report.mark_lost("anonymous_"),
            Foreach(_, _, block) | Let(_, block) | If(_, block, None) => {
                self.write_off_block(block)
            }
            If(_, then, Some(otherwise)) => {
                [then, otherwise].into_iter().for_each(|block| self.write_off_block(block))
            }
            Class(header, _) | Multiclass(header, _) => self.give_up_on(header.name.text),
            Defset(_, name, _) | Deftype(name, _) => self.give_up_on(name.text),
            Def(..) | StatementKind::Common(_) => {}
        }
    }

    fn write_off_block(&mut self, block: &Block<'_>) {
        block.statements.iter().for_each(|statement| self.write_off(&statement.kind));
    }

    fn give_up_on(&mut self, name: &str) {
        if let Ok(name) = self.reducer.store.symbol(name) {
            self.reducer.report.mark_broken(name);
        }
    }
}

/// How a record's name begins, as far as can be seen without evaluating it.
fn leading_text<'v>(name: &'v ast::Value<'_>) -> &'v str {
    match &leftmost(name).kind {
        ast::ValueKind::Name(text) => text,
        ast::ValueKind::String(text) => text,
        _ => "",
    }
}
