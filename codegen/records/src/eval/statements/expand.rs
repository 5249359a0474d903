//! Copying a body with values for its variables: unrolling its loops and choosing its arms.

use tdgen_syntax::{Operator, Span};

use super::bodies::{Block, BlockKind, Item};
use super::define::Definer;
use super::state::Defset;
use super::variables::Variables;
use crate::eval::reduce::{Bindings, Pass, Reducer};
use crate::eval::report::{Result, Stop};
use crate::store::{
    Cause, Check, Expansion, Form, Frame, FrameId, Node, Origin, Record, Store, ValueId,
};

/// Expands bodies. It only borrows them, and copies each record as it comes to it.
pub(super) struct Expander<'r, 'o> {
    pub reducer: &'r mut Reducer,
    pub output: Output<'o>,
}

/// Where the results of an expansion go.
pub(super) enum Output<'o> {
    /// Into a body that will be expanded in its turn. Only here can an undecided block wait.
    Body(&'o mut Vec<Item>),
    /// To a top-level `defm`, which has more to do to them before they take effect.
    Deferred(&'o mut Vec<Item>),
    /// Each takes effect before the next is made, inside these defsets.
    Immediate(&'o mut [Defset]),
}

/// What encloses an item in the present expansion.
#[derive(Clone, Copy)]
struct Context<'c> {
    /// The innermost use. There is none around the outermost block.
    frame: Option<FrameId>,
    variables: &'c Variables,
}

impl Context<'_> {
    /// The frame of a use inside this one.
    fn enclose(self, cause: Cause, span: Span) -> Frame {
        Frame { cause, span, outer: self.frame }
    }
}

impl Expander<'_, '_> {
    /// Takes an item that no use encloses.
    pub(super) fn add(&mut self, item: Item) -> Result {
        match item {
            Item::Def(record) => self.emit_record(record),
            Item::Check(check, origin) => self.emit_check(check, origin),
            Item::Block(block) => {
                let context = Context { frame: None, variables: &Variables::default() };
                self.block(&block, block.origin, context)
            }
        }
    }

    /// Expands `body` once, for the use that `frame` describes.
    pub(super) fn expand(&mut self, body: &[Item], frame: Frame, variables: &Variables) -> Result {
        let store = &mut self.reducer.store;
        store.meter.allocate(size_of::<Frame>())?;
        store.meter.work(variables.steps())?;
        let frame = store.frames.push(frame);
        self.reducer.descend()?;
        let outcome = self.items(body, frame, variables);
        self.reducer.ascend();
        outcome
    }

    fn items(&mut self, body: &[Item], frame: FrameId, variables: &Variables) -> Result {
        // Records have most of their values in common, so they share one pass and what it remembers.
        let mut shared = None;
        for item in body {
            let origin = copied_in(&mut self.reducer.store, item.origin(), frame)?;
            match item {
                Item::Def(record) => {
                    let pass = shared.get_or_insert_with(|| variables.pass(self.reducer));
                    self.record(record, origin, variables, pass)?;
                }
                &Item::Check(check, _) => self.check(check, origin, variables)?,
                Item::Block(block) => {
                    self.block(block, origin, Context { frame: Some(frame), variables })?;
                }
            }
            // A new def may change what `!exists` and `!cast` come to.
            if let Output::Immediate(_) = self.output {
                shared = None;
            }
        }
        Ok(())
    }

    fn record(
        &mut self,
        original: &Record,
        origin: Origin,
        variables: &Variables,
        pass: &mut Pass<Bindings>,
    ) -> Result {
        self.reducer.store.meter.allocate(original.bytes())?;
        let mut record = Record { origin, ..original.clone() };
        self.reducer.chronicle(&mut record, |_| variables.happening());
        self.reducer.working_on(origin, record.parents, |reducer| {
            reducer.substitute_record(pass, &mut record)
        })?;
        self.emit_record(record)
    }

    fn check(&mut self, check: Check, origin: Origin, variables: &Variables) -> Result {
        let pass = &mut variables.pass(self.reducer);
        let check = self.reducer.substitute_check(pass, check);
        let check = check.map_err(|stop| self.reducer.blame(stop, origin))?;
        self.emit_check(check, origin)
    }

    /// Expands `block` if its list or its condition is known by now.
    fn block(&mut self, block: &Block, origin: Origin, context: Context<'_>) -> Result {
        let control = self.control(block, context.variables);
        let control = control.map_err(|stop| self.reducer.blame(stop, origin))?;
        let store = &self.reducer.store;
        match block.kind {
            BlockKind::Arm { taken_if } => match store.to_int(control) {
                Some(number) if (number != 0) == taken_if => self.expand_once(block, context),
                Some(_) => Ok(()),
                None => self.postpone(block, control, origin, context),
            },
            BlockKind::Loop { .. } if store.as_list(control).is_none() => {
                self.postpone(block, control, origin, context)
            }
            BlockKind::Loop { iterator } => {
                let mut index = 0;
                while let Some(value) = element(&self.reducer.store, control, index) {
                    let cause = Cause::Iteration { variable: iterator, value };
                    let variables =
                        context.variables.with_iterator(self.reducer, iterator, value, origin.span);
                    self.expand(&block.body, context.enclose(cause, origin.span), &variables)?;
                    index += 1;
                }
                Ok(())
            }
        }
    }

    /// Expands the body of `block` with no new variable.
    fn expand_once(&mut self, block: &Block, context: Context<'_>) -> Result {
        let frame = context.enclose(Cause::Block, block.origin.span);
        self.expand(&block.body, frame, context.variables)
    }

    /// What the list or the condition of `block` comes to. If the block cannot wait, then neither
    /// can a condition wait for defs that do not exist yet.
    fn control(&mut self, block: &Block, variables: &Variables) -> Result<ValueId> {
        let pass = &mut variables.pass(self.reducer);
        let control = self.reducer.substitute(pass, block.control)?;
        match (&self.output, block.kind) {
            (Output::Body(_), _) => Ok(control),
            (_, BlockKind::Arm { .. }) => self.reducer.finalize(control),
            (_, BlockKind::Loop { .. }) => self.choose_list(control),
        }
    }

    /// The chosen arm of `list`, if that is an `!if`. As in LLVM, only its condition is finalized.
    fn choose_list(&mut self, list: ValueId) -> Result<ValueId> {
        let store = &self.reducer.store;
        if let Node::Compound(Form::Apply(Operator::If), operands) = store.node(list)
            && let &[condition, then, otherwise] = store.operands(operands)
        {
            let condition = self.reducer.finalize(condition)?;
            if let Some(number) = self.reducer.store.to_int(condition) {
                return Ok(if number != 0 { then } else { otherwise });
            }
        }
        Ok(list)
    }

    /// Leaves an undecided block to a later use, with the values that are known put into it.
    fn postpone(
        &mut self,
        block: &Block,
        control: ValueId,
        origin: Origin,
        context: Context<'_>,
    ) -> Result {
        let Output::Body(items) = &mut self.output else {
            return Err(self.undecided(block.kind, control, origin));
        };
        let mut body = Vec::with_capacity(block.body.len());
        Expander { reducer: self.reducer, output: Output::Body(&mut body) }
            .expand_once(block, context)?;
        items.push(Item::Block(Block { kind: block.kind, control, body: body.into(), origin }));
        Ok(())
    }

    #[cold]
    fn undecided(&mut self, kind: BlockKind, control: ValueId, origin: Origin) -> Stop {
        let problem = match kind {
            BlockKind::Arm { .. } => "the condition of this `if` does not come to a number",
            BlockKind::Loop { .. } => "what this `foreach` goes through does not come to a list",
        };
        self.reducer.fail_unresolved(origin, problem, control)
    }

    fn emit_record(&mut self, record: Record) -> Result {
        match &mut self.output {
            Output::Body(items) | Output::Deferred(items) => items.push(Item::Def(record)),
            Output::Immediate(defsets) => {
                Definer { reducer: self.reducer, defsets }.define(record)?;
            }
        }
        Ok(())
    }

    fn emit_check(&mut self, check: Check, origin: Origin) -> Result {
        match &mut self.output {
            Output::Body(items) | Output::Deferred(items) => items.push(Item::Check(check, origin)),
            Output::Immediate(_) => {
                let outcome =
                    self.reducer.run_check(check, |error, store| store.trace_origin(error, origin));
                self.reducer.recover(outcome, check.span)?;
            }
        }
        Ok(())
    }
}

/// The origin of the copy that the use in `frame` makes of an item. The charge also covers the
/// place of that copy in its body.
fn copied_in(store: &mut Store, original: Origin, frame: FrameId) -> Result<Origin> {
    store.meter.allocate(size_of::<Item>())?;
    let latest = store.expansions.push(Expansion { frame, earlier: original.latest });
    Ok(Origin { latest: Some(latest), ..original })
}

/// A loop reads its list afresh for each element, since its body adds to the store.
fn element(store: &Store, list: ValueId, index: usize) -> Option<ValueId> {
    store.as_list(list)?.get(index).copied()
}
