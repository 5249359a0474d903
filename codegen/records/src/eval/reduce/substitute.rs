//! Replacing variables by values, and folding what that makes possible.

use tdgen_syntax::Diagnostic;

use super::environment::Bindings;
use super::memo::Stamp;
use super::pass::{Environment, Mode, Pass};
use super::state::Reducer;
use crate::eval::report::{Result, Stop};
use crate::store::{Check, FieldInfo, Record, ValueId};

impl Reducer {
    /// `value` with the variables of `pass` replaced.
    #[inline(always)]
    pub(in crate::eval) fn substitute<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
    ) -> Result<ValueId> {
        if value.mentions().intersects(pass.mode.wanted) {
            return self.rewrite(pass, value);
        }
        pass.leftovers.skipped |= value.mentions();
        Ok(value)
    }

    /// Substitutes in the value of a variable, wherever the variable was met.
    pub(super) fn substitute_definition<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        stamp: Option<Stamp>,
    ) -> Result<ValueId> {
        let (mode, leftovers) = (pass.mode, pass.leftovers);
        pass.mode = Mode {
            first_bound: self.context.bound.len(),
            stamp: stamp.unwrap_or(pass.root.stamp),
            ..pass.root
        };
        let result = self.deeper(|this| this.substitute(pass, value));
        (pass.mode, pass.leftovers) = (mode, leftovers);
        result
    }

    /// What any substitution makes of `value`.
    pub(in crate::eval) fn settle(&mut self, value: ValueId) -> Result<ValueId> {
        let mut pass = Pass::new(self, Bindings::default());
        self.substitute(&mut pass, value)
    }

    /// `value` on the understanding that no more records will be defined.
    pub(in crate::eval) fn finalize(&mut self, value: ValueId) -> Result<ValueId> {
        let mut pass = Pass::last(self, Bindings::default());
        self.substitute(&mut pass, value)
    }

    pub(in crate::eval) fn substitute_record(
        &mut self,
        pass: &mut Pass<Bindings>,
        record: &mut Record,
    ) -> Result {
        record.name = self.substitute(pass, record.name)?;
        self.store.meter.scan(record.values.len())?;
        let wanted = pass.mode.wanted;
        for (value, field) in record.values.iter_mut().zip(record.layout.fields()) {
            if value.mentions().intersects(wanted) {
                let outcome = self.rewrite(pass, *value);
                *value = self.field_result(field, *value, outcome)?;
            }
        }
        for check in &mut record.checks {
            *check = self.substitute_check(pass, *check)?;
        }
        Ok(())
    }

    pub(in crate::eval) fn substitute_check<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        check: Check,
    ) -> Result<Check> {
        let condition =
            check.condition.map(|condition| self.substitute(pass, condition)).transpose()?;
        Ok(Check { condition, message: self.substitute(pass, check.message)?, ..check })
    }

    /// What `field` holds after a substitution has turned `old` into `outcome`.
    #[inline]
    pub(super) fn field_result(
        &mut self,
        field: &FieldInfo,
        old: ValueId,
        outcome: Result<ValueId>,
    ) -> Result<ValueId> {
        let stop = match outcome {
            Ok(new) if new == old => return Ok(old),
            Ok(new) => match self.store.coerce(new, field.ty)? {
                Some(stored) => return Ok(stored),
                None => self.wrong_type(field, new),
            },
            Err(stop) => stop,
        };
        Err(self.trail(stop, field.span, |store| {
            format!("while working out the field `{}`", store.text(field.name))
        }))
    }

    #[cold]
    fn wrong_type(&mut self, field: &FieldInfo, value: ValueId) -> Stop {
        let (name, ty) = (self.store.text(field.name), self.store.type_name(field.ty));
        let message = format!(
            "the field `{name}` is `{ty}`, but comes to {}",
            self.store.describe_value(value)
        );
        let origin = self.context.subject.map_or(field.span.into(), |subject| subject.origin);
        self.fail_in(origin, Diagnostic::error(origin.span, message))
    }
}
