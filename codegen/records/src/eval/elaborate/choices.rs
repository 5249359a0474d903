//! `!if`, `!cond` and `!switch`.

use smallvec::smallvec;
use tdgen_syntax::Operator;

use super::call::{Call, Checked, Operands};
use super::state::Elaborator;
use crate::eval::reduce::Choice;
use crate::eval::report::Result;
use crate::store::{Form, TypeId, ValueId};

impl Elaborator<'_> {
    pub(super) fn if_call(&mut self, call: Call<'_, '_>) -> Checked {
        let condition = self.value(&call.operands[0], None)?;
        let truth = self.reducer.store.to_int(condition).map(|number| number != 0);
        let then =
            self.in_arm(truth == Some(true), |this| this.value(&call.operands[1], call.expected))?;
        let otherwise =
            self.in_arm(truth == Some(false), |this| this.value(&call.operands[2], call.expected))?;
        let ty = self.type_of_arms(call, [then, otherwise].into_iter())?;
        Ok((ty, smallvec![condition, then, otherwise]))
    }

    pub(super) fn cond_call(&mut self, call: Call<'_, '_>) -> Checked {
        self.arms(call, |this, index| {
            this.value(&call.operands[index], call.expected.filter(|_| !index.is_multiple_of(2)))
        })
    }

    /// `!switch(key, case: a, b)` becomes `!cond(!eq(key, case): a, true: b)`.
    pub(super) fn switch_call(&mut self, call: Call<'_, '_>) -> Checked {
        let (key, ty) = self.equatable(call)?;
        let default = call.operands.len() - 1;
        self.arms(call, |this, index| match index + 1 {
            written if !index.is_multiple_of(2) => {
                this.value(&call.operands[written.min(default)], call.expected)
            }
            written if written == default => Ok(ValueId::truth(true)),
            written => {
                let (case, _) = this.like(call, written, ty)?;
                let span = call.operands[written].span;
                let head = this.head(Form::Apply(Operator::Eq), TypeId::BIT, span);
                this.reducer.build(head, &[key, case])
            }
        })
    }

    /// The operands of a `!cond`. `operand` gives the condition or the value at each index.
    fn arms(
        &mut self,
        call: Call<'_, '_>,
        operand: impl Fn(&mut Elaborator<'_>, usize) -> Result<ValueId>,
    ) -> Checked {
        let (mut values, mut choice) = (Operands::new(), Choice::default());
        for index in 0..call.operands.len() {
            let value = self.in_arm(choice.needs(index), |this| operand(this, index))?;
            choice.observe(index, self.reducer.store.to_int(value));
            values.push(value);
        }
        Ok((self.type_of_arms(call, values.iter().copied().skip(1).step_by(2))?, values))
    }

    fn type_of_arms(
        &mut self,
        call: Call<'_, '_>,
        arms: impl DoubleEndedIterator<Item = ValueId> + Clone,
    ) -> Result<TypeId> {
        // LLVM mixes the arms of a `!cond` from the first on, and nested `!if`s mix from the last.
        let set = arms.clone().filter(|&arm| arm != ValueId::UNSET);
        if let Some(ty) = self.mixed(set.clone(), |so_far, next| [so_far, next]) {
            return Ok(ty);
        }
        if let Some(ty) = self.mixed(set.rev(), |so_far, next| [next, so_far]) {
            return Ok(ty);
        }
        let span = call.span.last();
        self.common_type(arms, "the arms of this choice", span)?;
        let message = format!("every arm of this `{}` is `?`, so it has no type", call.operator);
        Err(self.reducer.fail_at(span, message))
    }

    /// The type that `arms` have in common. `written` puts two types in the order of the source.
    fn mixed(
        &mut self,
        mut arms: impl Iterator<Item = ValueId>,
        written: impl Fn(TypeId, TypeId) -> [TypeId; 2],
    ) -> Option<TypeId> {
        let first = self.reducer.store.type_of(arms.next()?);
        arms.try_fold(first, |so_far, arm| {
            let [earlier, later] = written(so_far, self.reducer.store.type_of(arm));
            self.reducer.store.types.common(earlier, later)
        })
    }
}
