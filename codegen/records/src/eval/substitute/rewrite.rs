//! Substitution in each kind of node.
//!
//! This is where evaluation spends its time. The common kinds have small functions of their own,
//! kept apart by `inline(never)`, so that none pays for the stack frame of another.

use smallvec::SmallVec;
use tdgen_syntax::Operator;

use super::{Leftovers, Mode, Pass};
use crate::eval::arms::Choice;
use crate::eval::environment::Environment;
use crate::eval::fold::{Stage, element};
use crate::eval::{Evaluator, Result};
use crate::output::anonymous_name;
use crate::store::{
    BitsBuilder, Form, Mentions, Node, Quoting, Run, Slice, Symbol, ValueId, are_equal,
};

type Operands = SmallVec<[ValueId; 8]>;

impl Evaluator {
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
        // What is a part of one value only comes up no more often than that value does.
        let entry = self.store.entry_of(value);
        if entry.parts >= pass.worth_remembering && entry.uses != 1 {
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
        let stamp = pass.mode.stamp;
        if let Some(known) = self.rewritten.get((stamp, value)) {
            return Ok(known);
        }
        let result = self.rewrite_node(pass, value)?;
        // Meeting it again must leave the same leftovers, so there can be none.
        if !(pass.mode.in_arguments && pass.leftovers.any_free(self.bound.len())) {
            self.rewritten.set((stamp, value), result);
        }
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
            (Form::Apply(Operator::Foreach | Operator::Filter), _) => {
                self.rewrite_iteration(pass, value, operands)
            }
            (Form::Element, &[list, index]) => self.rewrite_element(pass, value, list, index),
            (_, &[operand]) => self.rewrite_unary(pass, value, operand),
            _ => self.rewrite_any(pass, value, operands),
        }
    }

    /// `value` with `operands` in place of its own, folded if that may now be possible.
    #[inline(always)]
    fn rebuild(
        &mut self,
        stage: Stage,
        value: ValueId,
        operands: &[ValueId],
        is_changed: bool,
    ) -> Result<ValueId> {
        let head = self.store.head_of(value);
        let waits_for_records =
            || stage == Stage::Last && (head.form == Form::CAST || head.form.is_query());
        if is_changed || waits_for_records() || self.arms.are_lazy() {
            self.build_at(stage, head, operands)
        } else {
            Ok(value)
        }
    }

    /// [`rebuild`](Self::rebuild), where there is nothing to gain from inlining it.
    #[inline(never)]
    fn rebuild_any(
        &mut self,
        stage: Stage,
        value: ValueId,
        operands: &[ValueId],
        is_changed: bool,
    ) -> Result<ValueId> {
        self.rebuild(stage, value, operands, is_changed)
    }

    #[inline(never)]
    fn rewrite_field<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        name: Symbol,
        old: ValueId,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let record = this.substitute(pass, old)?;
            match this.readable_field(record, name) {
                Some(known) if record != old => Ok(known),
                _ => this.rebuild_any(pass.mode.stage, value, &[record], record != old),
            }
        })
    }

    #[inline(never)]
    fn rewrite_element<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        list: ValueId,
        index: ValueId,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let new = [this.substitute(pass, list)?, this.substitute(pass, index)?];
            match element(&this.store, new[0], new[1]) {
                Some(known) => Ok(known),
                None => this.rebuild_any(pass.mode.stage, value, &new, new != [list, index]),
            }
        })
    }

    #[inline(never)]
    fn rewrite_unary<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        old: ValueId,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let new = this.substitute(pass, old)?;
            this.rebuild(pass.mode.stage, value, &[new], new != old)
        })
    }

    #[inline(never)]
    fn rewrite_binary<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        operator: Operator,
        left: ValueId,
        right: ValueId,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let new_left = this.substitute(pass, left)?;
            if let Some(decided) = this.store.short_circuit(operator, new_left) {
                return Ok(this.store.int(decided)?);
            }
            let new = [new_left, this.substitute(pass, right)?];
            if new == [left, right] && !this.arms.are_lazy() {
                return Ok(value);
            }
            let folded = this.fold_binary(operator, this.store.entry_of(value).ty, new[0], new[1]);
            this.conclude(folded, |store| store.head_of(value), &new)
        })
    }

    #[inline(never)]
    fn rewrite_if<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        condition: ValueId,
        old: Slice,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let condition = this.substitute(pass, condition)?;
            let &[_, then, otherwise] = this.store.operands(old) else { return Ok(value) };
            if let Some(truth) = this.store.to_int(condition) {
                return this.substitute(pass, if truth != 0 { then } else { otherwise });
            }
            let mut new = [condition, then, otherwise];
            this.in_arm(false, |this| this.substitute_each(pass, &mut new[1..]))?;
            this.rebuild_any(pass.mode.stage, value, &new, new != this.store.operands(old))
        })
    }

    /// `!foreach` and `!filter`.
    #[inline(never)]
    fn rewrite_iteration<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        old: Slice,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let Some(&old) = this.store.operands(old).first_chunk::<3>() else { return Ok(value) };
            let mut new = old;
            this.substitute_under_binders(pass, Form::Apply(Operator::Foreach), &mut new)?;
            this.rebuild(pass.mode.stage, value, &new, !are_equal(&new, &old))
        })
    }

    #[inline(never)]
    fn rewrite_any<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        old: Slice,
    ) -> Result<ValueId> {
        self.deeper(|this| {
            let new = &mut Operands::from_slice(this.store.operands(old))[..];
            match this.store.head_of(value).form {
                Form::Apply(Operator::Cond) => this.substitute_arms(pass, new)?,
                form if form.binders().is_empty() => this.substitute_each(pass, new)?,
                form => this.substitute_under_binders(pass, form, new)?,
            }
            let is_changed = !are_equal(new, this.store.operands(old));
            this.rebuild_any(pass.mode.stage, value, new, is_changed)
        })
    }

    #[inline(never)]
    fn rewrite_variable<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        variable: ValueId,
    ) -> Result<ValueId> {
        let Node::Variable(name) = self.store.entry_of(variable).node else {
            return self.rewrite_anonymous_name(pass, variable);
        };
        let first = pass.mode.first_bound;
        if let Some(index) = self.bound[first..].iter().rposition(|&bound| bound == name) {
            pass.leave_variable(first + index + 1);
            return Ok(variable);
        }
        match pass.environment.peek(&self.store, name) {
            Some(concrete) => Ok(concrete),
            None => self.rewrite_open_variable(pass, variable, name),
        }
    }

    /// A free variable whose value, if it has one, may need substituting itself.
    #[inline(never)]
    fn rewrite_open_variable<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        variable: ValueId,
        name: Symbol,
    ) -> Result<ValueId> {
        let result = E::lookup(self, pass, name)?.unwrap_or(variable);
        if pass.mode.in_arguments && self.stays_open(result)? {
            pass.leave_variable(0);
        }
        Ok(result)
    }

    #[inline(never)]
    fn rewrite_anonymous_name<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        name: ValueId,
    ) -> Result<ValueId> {
        let renamed = pass.environment.rename(name);
        if renamed.is_none() {
            pass.leave_variable(0);
        }
        match self.store.node(renamed.unwrap_or(name)) {
            Node::AnonymousName(number) if renamed.is_some() || pass.mode.stage == Stage::Last => {
                Ok(self.store.string(&*anonymous_name(number), Quoting::Plain)?)
            }
            _ => Ok(name),
        }
    }

    #[inline(never)]
    fn rewrite_bits<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        runs: Slice,
    ) -> Result<ValueId> {
        let mut bits = BitsBuilder::default();
        for index in 0..runs.len() {
            let run = self.store.runs(runs)[index];
            let Some(source) = run.source() else {
                bits.push(run);
                continue;
            };
            let source = self.deeper(|this| this.substitute(pass, source))?;
            let from = if let Run::Part { from, .. } = run { from } else { 0 };
            let mut done = 0;
            self.store.select_bits(source, from, run.len(), |new| {
                let keeps_old = pass.mode.keeps_unset_bits && matches!(new, Run::Unset { .. });
                bits.push(if keeps_old { run.cut(done, new.len()) } else { new });
                done += new.len();
            });
        }
        if bits.has_runs(self.store.runs(runs)) {
            Ok(value)
        } else {
            Ok(bits.finish(&mut self.store)?)
        }
    }

    #[inline(always)]
    fn substitute_each<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        operands: &mut [ValueId],
    ) -> Result {
        for operand in operands {
            *operand = self.substitute(pass, *operand)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn substitute_arms<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        operands: &mut [ValueId],
    ) -> Result {
        let mut choice = Choice::default();
        for (index, operand) in operands.iter_mut().enumerate() {
            *operand = self.in_arm(choice.needs(index), |this| this.substitute(pass, *operand))?;
            choice.observe(index, self.store.to_int(*operand));
        }
        Ok(())
    }

    #[inline(always)]
    fn substitute_under_binders<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        form: Form,
        operands: &mut [ValueId],
    ) -> Result {
        let Some((body, inputs)) = operands.split_last_mut() else { return Ok(()) };
        self.substitute_each(pass, inputs)?;
        let (mode, depth) = (pass.mode, self.bound.len());
        let binders = inputs[form.binders()].iter();
        for name in binders.filter_map(|&name| self.store.as_symbol(name)) {
            self.bound.push(name);
        }
        pass.mode = Mode { keeps_unset_bits: false, stamp: self.stamp.advance(), ..mode };
        let outcome = self.in_arm(false, |this| this.substitute(pass, *body));
        self.bound.truncate(depth);
        (pass.mode, *body) = (mode, outcome?);
        Ok(())
    }

    #[inline(never)]
    fn rewrite_instance<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        old: Slice,
    ) -> Result<ValueId> {
        let arguments = &mut Operands::from_slice(self.store.operands(old))[..];
        let (mode, outer) = (pass.mode, std::mem::replace(&mut pass.leftovers, Leftovers::NONE));
        pass.mode = Mode {
            wanted: mode.wanted | Mentions::ITERATOR,
            stage: Stage::Early,
            keeps_unset_bits: false,
            in_arguments: true,
            stamp: mode.stamp.in_arguments(),
            ..mode
        };
        self.deeper(|this| this.substitute_each(pass, arguments))?;
        let is_open = pass.leftovers.any_free(self.bound.len());
        pass.mode = mode;
        pass.leftovers.skipped |= outer.skipped;
        pass.leave_variable(outer.outermost);

        let head = self.store.head_of(value);
        if self.arms.are_lazy() {
            return self.instance(head, arguments);
        }
        if are_equal(arguments, self.store.operands(old)) {
            return Ok(value);
        }
        let instance = self.store.compound(head, arguments)?;
        if is_open { Ok(instance) } else { self.instantiate(instance) }
    }
}
