//! Replacing variables by values, and folding what that makes possible.

mod operations;
mod rewrite;
mod variables;

use smallvec::SmallVec;
use tdgen_syntax::Diagnostic;

use super::environment::{Bindings, Environment};
use super::fold::Stage;
use super::memo::Stamp;
use super::{Evaluator, Result, Stop};
use crate::limits::Limit;
use crate::store::{Check, FieldInfo, Head, Mentions, Record, ValueId};

type Operands = SmallVec<[ValueId; 8]>;

/// One substitution.
pub(super) struct Pass<E> {
    pub environment: E,
    /// The mode at the root of a value.
    root: Mode,
    mode: Mode,
    leftovers: Leftovers,
    /// A value with no more parts is quicker to work out again than to remember.
    worth_remembering: u32,
}

#[derive(Clone, Copy)]
struct Mode {
    /// A value that mentions none of these comes through unchanged.
    wanted: Mentions,
    stage: Stage,
    keeps_unset_bits: bool,
    /// Whether this is inside the arguments of a class, where [`Leftovers`] matter.
    in_arguments: bool,
    /// The evaluator's `bound` variables before this index belong to another value.
    first_bound: usize,
    stamp: Stamp,
}

/// The variables that a substitution has met and left in place. A class is instantiated when there
/// are none in its arguments, even counting those that folding has since dropped.
#[derive(Clone, Copy)]
pub(super) struct Leftovers {
    /// In the parts that were passed over.
    skipped: Mentions,
    /// The least depth of binding among them: 0 if free, or else one more than its index in `bound`.
    outermost: usize,
}

impl Leftovers {
    const NONE: Leftovers = Leftovers { skipped: Mentions::empty(), outermost: usize::MAX };

    fn add(&mut self, more: Leftovers) {
        self.skipped |= more.skipped;
        self.outermost = self.outermost.min(more.outermost);
    }

    /// Whether any is free in a value that lies inside `depth` bound variables.
    fn any_free(self, depth: usize) -> bool {
        self.skipped.intersects(Mentions::ALWAYS_FREE) || self.outermost <= depth
    }
}

impl<E: Environment> Pass<E> {
    #[inline(always)]
    pub(super) fn new(evaluator: &mut Evaluator, environment: E) -> Self {
        Self::at(Stage::Early, evaluator, environment)
    }

    /// The pass after which nothing more will become known.
    #[inline]
    pub(super) fn last(evaluator: &mut Evaluator, environment: E) -> Self {
        Self::at(Stage::Last, evaluator, environment)
    }

    #[inline(always)]
    fn at(stage: Stage, evaluator: &mut Evaluator, environment: E) -> Self {
        let is_lazy = evaluator.arms.are_lazy();
        let wanted = match stage == Stage::Last || is_lazy {
            true => Mentions::all(),
            false => environment.kinds() | Mentions::UNSETTLED,
        };
        let stamp = evaluator.stamp.advance();
        let root = Mode {
            wanted,
            stage,
            keeps_unset_bits: E::KEEPS_UNSET_BITS,
            in_arguments: false,
            first_bound: evaluator.bound.len(),
            stamp,
        };
        Pass {
            environment,
            root,
            mode: root,
            leftovers: Leftovers::NONE,
            worth_remembering: if is_lazy { 63 } else { 3 },
        }
    }

    /// Tells that it will see one value at a time, in which little is likely to come up twice.
    #[inline]
    pub(super) fn expect_few_repeats(&mut self) {
        self.worth_remembering = self.worth_remembering.max(63);
    }

    /// Makes it ready for another value, after its environment has changed.
    #[inline]
    pub(super) fn restart(&mut self, evaluator: &mut Evaluator) {
        self.root.stamp = evaluator.stamp.advance();
        self.mode.stamp = self.root.stamp;
    }

    /// Call this once a value may no longer give the same result each time.
    pub(super) fn stop_remembering(&mut self) {
        self.worth_remembering = u32::MAX;
    }

    fn leave_variable(&mut self, depth: usize) {
        self.leftovers.outermost = self.leftovers.outermost.min(depth);
    }
}

impl Evaluator {
    /// `value` with the variables of `pass` replaced.
    #[inline(always)]
    pub(super) fn substitute<E: Environment>(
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
            first_bound: self.bound.len(),
            stamp: stamp.unwrap_or(pass.root.stamp),
            ..pass.root
        };
        let result = self.deeper(|this| this.substitute(pass, value));
        (pass.mode, pass.leftovers) = (mode, leftovers);
        result
    }

    /// What any substitution makes of `value`.
    pub(super) fn settle(&mut self, value: ValueId) -> Result<ValueId> {
        let mut pass = Pass::new(self, Bindings::default());
        self.substitute(&mut pass, value)
    }

    /// `value` on the understanding that no more records will be defined.
    pub(super) fn finalize(&mut self, value: ValueId) -> Result<ValueId> {
        let mut pass = Pass::last(self, Bindings::default());
        self.substitute(&mut pass, value)
    }

    pub(super) fn substitute_record(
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

    pub(super) fn substitute_check<E: Environment>(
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
        let origin = self.subject.map_or(field.span.into(), |subject| subject.origin);
        self.fail_in(origin, Diagnostic::error(origin.span, message))
    }

    /// Runs `job` one level deeper in the recursion.
    #[inline(always)]
    pub(super) fn deeper<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Limit::Recursion.check(self.depth + 1)?;
        self.store.meter.work(1)?;
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        result
    }

    /// `Class<arguments>`, instantiated if its arguments are all known.
    pub(super) fn instance(&mut self, head: Head, arguments: &[ValueId]) -> Result<ValueId> {
        let instance = self.store.compound(head, arguments)?;
        for &argument in arguments {
            if self.stays_open(argument)? {
                return Ok(instance);
            }
        }
        if self.arms.postponing() { Ok(instance) } else { self.instantiate(instance) }
    }

    /// Whether `value` has a free variable that no substitution would drop.
    #[inline]
    fn stays_open(&mut self, value: ValueId) -> Result<bool> {
        let is_unsettled = value.mentions().contains(Mentions::UNSETTLED);
        let value = if is_unsettled { self.settle(value)? } else { value };
        Ok(self.store.is_open(value))
    }
}
