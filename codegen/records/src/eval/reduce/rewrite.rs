//! Finding the way to substitute in a node, and putting the node together again.
//!
//! This is where evaluation spends its time. The common kinds have small functions of their own,
//! kept apart by `inline(never)`, so that none pays for the stack frame of another.

use tdgen_syntax::Operator;

use super::leftovers::Leftovers;
use super::memo::Stamp;
use super::pass::{Environment, Pass, Stage};
use super::state::Reducer;
use crate::eval::report::Result;
use crate::store::{Form, Mentions, Node, ValueId};

impl Reducer {
    /// Substitutes in a value that mentions something that `pass` wants.
    #[inline(always)]
    pub(super) fn rewrite<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
    ) -> Result<ValueId> {
        match value.mentions().contains(Mentions::COMPOUND) {
            true => self.rewrite_compound(pass, value),
            false => self.rewrite_variable(pass, value),
        }
    }

    #[inline(never)]
    fn rewrite_compound<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
    ) -> Result<ValueId> {
        // A part of only one value comes up no more often than that value does.
        let entry = self.store.entry_of(value);
        if entry.parts > pass.worth_remembering && entry.uses != 1 {
            self.rewrite_remembering(pass, value)
        } else {
            self.rewrite_node(pass, value)
        }
    }

    #[inline(never)]
    fn rewrite_remembering<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
    ) -> Result<ValueId> {
        let key = (pass.mode.stamp.in_arm(self.context.arms.postponing()), value);
        if pass.mode.in_arguments {
            return self.rewrite_remembering_leftovers(pass, key);
        }
        if let Some(known) = self.caches.rewritten.get(key) {
            return Ok(known);
        }
        let result = self.rewrite_node(pass, value)?;
        self.caches.rewritten.set(key, result);
        Ok(result)
    }

    /// In the arguments of a class, meeting a value again must also leave the same leftovers.
    #[inline(never)]
    fn rewrite_remembering_leftovers<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        key @ (_, value): (Stamp, ValueId),
    ) -> Result<ValueId> {
        if let Some((known, leftovers)) = self.caches.rewritten_in_arguments.get(key) {
            pass.leftovers.add(leftovers);
            return Ok(known);
        }
        let earlier = std::mem::replace(&mut pass.leftovers, Leftovers::NONE);
        let result = self.rewrite_node(pass, value)?;
        self.caches.rewritten_in_arguments.set(key, (result, pass.leftovers));
        pass.leftovers.add(earlier);
        Ok(result)
    }

    #[inline(always)]
    fn rewrite_node<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
    ) -> Result<ValueId> {
        let (form, operands) = match self.store.entry_of(value).node {
            Node::Compound(form, operands) => (form, operands),
            Node::Bits(runs) => return self.rewrite_bits(pass, value, runs),
            _ => return Ok(value),
        };
        match (form, self.store.operands(operands)) {
            (Form::Field(name), &[record]) => self.rewrite_field(pass, value, name, record),
            (Form::Apply(Operator::If), &[condition, ..]) => {
                self.rewrite_if(pass, value, condition, operands)
            }
            (Form::Instance(_), _) => self.rewrite_instance(pass, value, operands),
            (Form::List | Form::Dag { .. } | Form::Apply(Operator::Cond), _) => {
                self.rewrite_any(pass, value, operands)
            }
            (Form::Apply(operator), &[left, right]) => {
                self.rewrite_binary(pass, value, operator, left, right)
            }
            (Form::Apply(Operator::Foreach | Operator::Filter | Operator::Sort), _) => {
                self.rewrite_iteration(pass, value, operands)
            }
            (Form::Element, &[list, index]) => self.rewrite_element(pass, value, list, index),
            (_, &[operand]) => self.rewrite_unary(pass, value, operand),
            _ => self.rewrite_any(pass, value, operands),
        }
    }

    /// `value` with `operands` in place of its own, folded if that may now be possible.
    #[inline(always)]
    pub(super) fn rebuild(
        &mut self,
        stage: Stage,
        value: ValueId,
        operands: &[ValueId],
        is_changed: bool,
    ) -> Result<ValueId> {
        let head = self.store.head_of(value);
        let waits_for_records =
            || stage == Stage::Last && (head.form == Form::CAST || head.form.is_query());
        if is_changed || waits_for_records() || self.context.arms.are_lazy() {
            self.build_at(stage, head, operands)
        } else {
            Ok(value)
        }
    }

    /// [`rebuild`](Self::rebuild), where there is nothing to gain from inlining it.
    #[inline(never)]
    pub(super) fn rebuild_any(
        &mut self,
        stage: Stage,
        value: ValueId,
        operands: &[ValueId],
        is_changed: bool,
    ) -> Result<ValueId> {
        self.rebuild(stage, value, operands, is_changed)
    }
}
