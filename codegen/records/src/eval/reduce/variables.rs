//! Substitution in variables, under the operators that bind them, and in the arguments of a class,
//! where it matters which of them are left.

use super::leftovers::Leftovers;
use super::operands::Operands;
use super::pass::{Environment, Mode, Pass, Stage};
use super::state::Reducer;
use crate::eval::report::Result;
use crate::output::anonymous_name;
use crate::store::{Form, Mentions, Node, Quoting, Slice, Symbol, ValueId, are_equal};

impl Reducer {
    #[inline(never)]
    pub(super) fn rewrite_variable<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        variable: ValueId,
    ) -> Result<ValueId> {
        let Node::Variable(name) = self.store.entry_of(variable).node else {
            return self.rewrite_anonymous_name(pass, variable);
        };
        let first = pass.mode.first_bound;
        if let Some(index) = self.context.bound[first..].iter().rposition(|&bound| bound == name) {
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

    #[inline(always)]
    pub(super) fn substitute_under_binders<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        form: Form,
        operands: &mut [ValueId],
    ) -> Result {
        let Some((body, inputs)) = operands.split_last_mut() else { return Ok(()) };
        self.substitute_each(pass, inputs)?;
        let (mode, depth) = (pass.mode, self.context.bound.len());
        let binders = inputs[form.binders()].iter();
        for name in binders.filter_map(|&name| self.store.as_symbol(name)) {
            self.context.bound.push(name);
        }
        pass.mode = Mode { keeps_unset_bits: false, stamp: self.caches.stamp.advance(), ..mode };
        let outcome = self.in_arm(false, |this| this.substitute(pass, *body));
        self.context.bound.truncate(depth);
        (pass.mode, *body) = (mode, outcome?);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn rewrite_instance<E: Environment>(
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
            ..mode
        };
        self.deeper(|this| this.substitute_each(pass, arguments))?;
        let is_open = pass.leftovers.any_free(self.context.bound.len());
        pass.mode = mode;
        pass.leftovers.add(outer);

        let head = self.store.head_of(value);
        if self.context.arms.are_lazy() {
            return self.instance(head, arguments);
        }
        if are_equal(arguments, self.store.operands(old)) {
            return Ok(value);
        }
        let instance = self.store.compound(head, arguments)?;
        if is_open { Ok(instance) } else { self.instantiate(instance) }
    }
}
