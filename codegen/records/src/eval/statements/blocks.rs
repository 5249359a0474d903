//! `foreach` and `if`, and where the result of a statement goes.

use tdgen_syntax::{Span, ast};

use super::bodies::{Block, BlockKind, Item};
use super::expand::{Expander, Output};
use super::state::Evaluator;
use crate::eval::elaborate::Owner;
use crate::eval::report::Result;
use crate::store::{Symbol, ValueId};

impl Evaluator {
    /// Takes a result of the current statement. A block keeps it as it is, a multiclass expands it
    /// as far as it can, and at top level it takes effect.
    ///
    /// A failure may leave part of a block in the multiclass, which is then written off as a whole.
    pub(super) fn add(&mut self, item: Item) -> Result {
        if let Some(body) = self.bodies.open_blocks.last_mut() {
            body.push(item);
            return Ok(());
        }
        let output = match self.scopes.multiclass {
            Some(multiclass) => Output::Body(&mut self.bodies.multiclasses[multiclass]),
            None => Output::Immediate(&mut self.defsets),
        };
        Expander { reducer: &mut self.reducer, output }.add(item)
    }

    /// An `if` statement whose condition has been elaborated. Its arms are independent blocks, so
    /// the first may define what the second needs.
    pub(super) fn if_statement(
        &mut self,
        keyword: Span,
        condition: ValueId,
        then: &ast::Block<'_>,
        otherwise: Option<&ast::Block<'_>>,
    ) -> Result {
        let mut arm = |taken_if, text| {
            let body = self.block_body(Owner::Block, text)?;
            let kind = BlockKind::Arm { taken_if };
            self.add(Item::Block(Block { kind, control: condition, body, origin: keyword.into() }))
        };
        arm(true, then)?;
        otherwise.map_or(Ok(()), |text| arm(false, text))
    }

    /// A `foreach` statement whose list has been elaborated. `variable` is the value of `name`.
    pub(super) fn foreach_statement(
        &mut self,
        keyword: Span,
        name: Symbol,
        variable: ValueId,
        list: ValueId,
        text: &ast::Block<'_>,
    ) -> Result {
        let body = self.block_body(Owner::Loop { name, variable }, text)?;
        let kind = BlockKind::Loop { iterator: name };
        self.add(Item::Block(Block { kind, control: list, body, origin: keyword.into() }))
    }

    /// Evaluates the text of a block, in a scope of its own.
    fn block_body(&mut self, owner: Owner, text: &ast::Block<'_>) -> Result<Box<[Item]>> {
        self.bodies.open_blocks.push(Vec::new());
        let outcome = self.scoped(owner, |this| this.statements(text.statements));
        let body = self.bodies.open_blocks.pop().unwrap_or_default();
        outcome.map(|()| body.into())
    }
}
