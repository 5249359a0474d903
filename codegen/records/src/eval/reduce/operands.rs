//! Substitution in the operands of each kind of operation, and in bits.

use smallvec::SmallVec;
use tdgen_syntax::Operator;

use super::arms::Choice;
use super::pass::{Environment, Pass};
use super::state::Reducer;
use crate::eval::fold::lists::element;
use crate::eval::report::Result;
use crate::store::{BitsBuilder, Form, Run, Slice, Symbol, ValueId, are_equal};

pub(in crate::eval) type Operands = SmallVec<[ValueId; 8]>;

impl Reducer {
    #[inline(never)]
    pub(super) fn rewrite_field<E: Environment>(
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
    pub(super) fn rewrite_element<E: Environment>(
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
    pub(super) fn rewrite_unary<E: Environment>(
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
    pub(super) fn rewrite_binary<E: Environment>(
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
            if new == [left, right] && !this.context.arms.are_lazy() {
                return Ok(value);
            }
            let folded = this.fold_binary(operator, this.store.entry_of(value).ty, new[0], new[1]);
            this.conclude(folded, |store| store.head_of(value), &new)
        })
    }

    #[inline(never)]
    pub(super) fn rewrite_if<E: Environment>(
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

    /// `!foreach`, `!filter` and `!sort`.
    #[inline(never)]
    pub(super) fn rewrite_iteration<E: Environment>(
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
    pub(super) fn rewrite_any<E: Environment>(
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
    pub(super) fn rewrite_bits<E: Environment>(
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
    pub(super) fn substitute_each<E: Environment>(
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
}
