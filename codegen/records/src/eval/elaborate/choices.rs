//! `!if` and `!cond`.

use smallvec::smallvec;

use super::operators::{Call, Checked, Operands};
use crate::eval::arms::Choice;
use crate::eval::{Evaluator, Result};
use crate::store::{TypeId, ValueId};

impl Evaluator {
    pub(super) fn if_call(&mut self, call: Call<'_, '_>) -> Checked {
        let condition = self.value(&call.operands[0], None)?;
        let truth = self.store.to_int(condition).map(|number| number != 0);
        let then =
            self.in_arm(truth == Some(true), |this| this.value(&call.operands[1], call.expected))?;
        let otherwise =
            self.in_arm(truth == Some(false), |this| this.value(&call.operands[2], call.expected))?;
        Ok((self.type_of_arms(call, [then, otherwise])?, smallvec![condition, then, otherwise]))
    }

    pub(super) fn cond_call(&mut self, call: Call<'_, '_>) -> Checked {
        let (mut values, mut choice) = (Operands::new(), Choice::default());
        for (index, operand) in call.operands.iter().enumerate() {
            let expected = call.expected.filter(|_| !index.is_multiple_of(2));
            let value = self.in_arm(choice.needs(index), |this| this.value(operand, expected))?;
            choice.observe(index, self.store.to_int(value));
            values.push(value);
        }
        Ok((self.type_of_arms(call, values.iter().copied().skip(1).step_by(2))?, values))
    }

    fn type_of_arms(
        &mut self,
        call: Call<'_, '_>,
        arms: impl IntoIterator<Item = ValueId>,
    ) -> Result<TypeId> {
        let span = call.span.last();
        let ty = self.common_type(arms, "the arms of this choice", span)?;
        ty.ok_or_else(|| {
            self.fail_at(
                span,
                format!("every arm of this `{}` is `?`, so it has no type", call.operator),
            )
        })
    }
}
