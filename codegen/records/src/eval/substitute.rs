//! Replacing variables by values, and folding what that makes possible.

use smallvec::SmallVec;
use tdgen_syntax::{Diagnostic, Operator};

use super::arms::Choice;
use super::environment::{Bindings, Environment};
use super::fold::Stage;
use super::memo::Stamp;
use super::{Evaluator, Result, Stop};
use crate::limits::Limit;
use crate::store::{
    BitsBuilder, Check, FieldInfo, Form, Head, Mentions, Node, Quoting, Record, Run, SignatureId,
    Slice, Symbol, ValueId,
};

type Operands = SmallVec<[ValueId; 8]>;

/// One substitution.
pub(super) struct Pass<E> {
    pub environment: E,
    /// The mode at the root of a value.
    root: Mode,
    mode: Mode,
    /// The variables of the enclosing `!foreach`, `!filter` and `!foldl`, which stay as they are.
    bound: SmallVec<[ValueId; 4]>,
    leftovers: Leftovers,
    remembers: bool,
}

#[derive(Clone, Copy)]
struct Mode {
    /// A value that mentions none of these comes through unchanged.
    wanted: Mentions,
    stage: Stage,
    keeps_unset_bits: bool,
    /// Whether this is inside the arguments of a class, where [`Leftovers`] matter.
    in_arguments: bool,
    /// Those of `bound` before this index belong to another value.
    first_bound: usize,
    stamp: Stamp,
}

/// The variables that a substitution has met and left in place. A class is instantiated when there
/// are none in its arguments, even counting those that folding has since dropped.
#[derive(Clone, Copy)]
struct Leftovers {
    /// In the parts that were passed over.
    skipped: Mentions,
    /// The least depth of binding among them: 0 if free, or else one more than its index in `bound`.
    outermost: usize,
}

impl Leftovers {
    const NONE: Leftovers = Leftovers { skipped: Mentions::empty(), outermost: usize::MAX };

    /// Whether any is free in a value that lies inside `depth` bound variables.
    fn any_free(self, depth: usize) -> bool {
        self.skipped.intersects(Mentions::ALWAYS_FREE) || self.outermost <= depth
    }
}

impl<E: Environment> Pass<E> {
    #[inline]
    pub(super) fn new(evaluator: &mut Evaluator, environment: E) -> Self {
        Self::at(Stage::Early, evaluator, environment)
    }

    /// The pass after which nothing more will become known.
    #[inline]
    pub(super) fn last(evaluator: &mut Evaluator, environment: E) -> Self {
        Self::at(Stage::Last, evaluator, environment)
    }

    #[inline]
    fn at(stage: Stage, evaluator: &mut Evaluator, environment: E) -> Self {
        let is_lazy = evaluator.arms.are_lazy();
        let mut wanted = environment.kinds() | Mentions::UNSETTLED;
        if stage == Stage::Last || is_lazy {
            wanted = Mentions::all();
        }
        let stamp = evaluator.memo.fresh_stamp();
        let root = Mode {
            wanted,
            stage,
            keeps_unset_bits: E::KEEPS_UNSET_BITS,
            in_arguments: false,
            first_bound: 0,
            stamp,
        };
        Pass {
            environment,
            root,
            mode: root,
            bound: SmallVec::new(),
            leftovers: Leftovers::NONE,
            remembers: !is_lazy,
        }
    }

    /// Call this once a value may no longer give the same result each time.
    pub(super) fn stop_remembering(&mut self) {
        self.remembers = false;
    }

    fn leave_variable(&mut self, depth: usize) {
        self.leftovers.outermost = self.leftovers.outermost.min(depth);
    }
}

impl Evaluator {
    /// `value` with the variables of `pass` replaced.
    #[inline]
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
            first_bound: pass.bound.len(),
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
    #[inline]
    pub(super) fn deeper<T>(&mut self, job: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Limit::Recursion.check(self.depth + 1)?;
        self.store.meter.work(1)?;
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        result
    }

    fn rewrite<E: Environment>(&mut self, pass: &mut Pass<E>, value: ValueId) -> Result<ValueId> {
        let node = self.store.node(value);
        if let Node::Variable(name) = node {
            return self.rewrite_variable(pass, value, name);
        }
        let stamp = pass.mode.stamp;
        if let Some(known) = self.memo.get(stamp, value).filter(|_| pass.remembers) {
            return Ok(known);
        }
        let result = self.deeper(|this| match node {
            Node::Compound(form, operands) => this.rewrite_compound(pass, value, form, operands),
            Node::Bits(runs) => this.rewrite_bits(pass, value, runs),
            _ => this.rewrite_anonymous_name(pass, value),
        })?;
        // Meeting it again must leave the same leftovers, so there can be none.
        if !(pass.mode.in_arguments && pass.leftovers.any_free(pass.bound.len())) {
            self.memo.set(stamp, value, result);
        }
        Ok(result)
    }

    #[inline]
    fn rewrite_variable<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        variable: ValueId,
        name: Symbol,
    ) -> Result<ValueId> {
        let first = pass.mode.first_bound;
        if let Some(index) =
            pass.bound[first..].iter().rposition(|&bound| bound == ValueId::string(name))
        {
            pass.leave_variable(first + index + 1);
            return Ok(variable);
        }
        let result = E::lookup(self, pass, name)?.unwrap_or(variable);
        if pass.mode.in_arguments && self.store.is_open(result) {
            pass.leave_variable(0);
        }
        Ok(result)
    }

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
                Ok(self.store.string(crate::output::anonymous_name(number), Quoting::Plain)?)
            }
            _ => Ok(name),
        }
    }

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
            let source = self.substitute(pass, source)?;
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

    fn rewrite_compound<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        form: Form,
        old: Slice,
    ) -> Result<ValueId> {
        let mut operands = Operands::from_slice(self.store.operands(old));
        match form {
            Form::Apply(Operator::If) => {
                operands[0] = self.substitute(pass, operands[0])?;
                if let Some(truth) = self.store.to_int(operands[0]) {
                    return self.substitute(pass, operands[if truth != 0 { 1 } else { 2 }]);
                }
                self.in_arm(false, |this| this.substitute_each(pass, &mut operands[1..]))?;
            }
            Form::Apply(operator @ (Operator::And | Operator::Or)) => {
                operands[0] = self.substitute(pass, operands[0])?;
                if let Some(decided) = self.store.short_circuit(operator, operands[0]) {
                    return Ok(self.store.int(decided)?);
                }
                operands[1] = self.substitute(pass, operands[1])?;
            }
            Form::Apply(Operator::Cond) => self.substitute_arms(pass, &mut operands)?,
            Form::Apply(Operator::Foreach | Operator::Filter | Operator::Foldl) => {
                self.substitute_under_binders(pass, form, &mut operands)?
            }
            Form::Instance(signature) => {
                return self.rewrite_instance(pass, value, signature, old, &mut operands);
            }
            _ => self.substitute_each(pass, &mut operands)?,
        }
        let stage = pass.mode.stage;
        let waits_for_records =
            stage == Stage::Last && matches!(form, Form::CAST | Form::Query(..));
        if operands[..] == *self.store.operands(old) && !waits_for_records && !self.arms.are_lazy()
        {
            return Ok(value);
        }
        self.build_at(stage, self.store.head_of(value, form), &operands)
    }

    #[inline]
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

    fn substitute_under_binders<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        form: Form,
        operands: &mut [ValueId],
    ) -> Result {
        let Some((body, inputs)) = operands.split_last_mut() else { return Ok(()) };
        self.substitute_each(pass, inputs)?;
        let (mode, depth) = (pass.mode, pass.bound.len());
        pass.bound.extend_from_slice(&inputs[form.binders()]);
        pass.mode = Mode { keeps_unset_bits: false, stamp: self.memo.fresh_stamp(), ..mode };
        *body = self.in_arm(false, |this| this.substitute(pass, *body))?;
        pass.bound.truncate(depth);
        pass.mode = mode;
        Ok(())
    }

    fn rewrite_instance<E: Environment>(
        &mut self,
        pass: &mut Pass<E>,
        value: ValueId,
        signature: SignatureId,
        old: Slice,
        arguments: &mut [ValueId],
    ) -> Result<ValueId> {
        let (mode, outer) = (pass.mode, std::mem::replace(&mut pass.leftovers, Leftovers::NONE));
        pass.mode = Mode {
            wanted: mode.wanted | Mentions::ITERATOR,
            stage: Stage::Early,
            keeps_unset_bits: false,
            in_arguments: true,
            stamp: mode.stamp.in_arguments(),
            ..mode
        };
        self.substitute_each(pass, arguments)?;
        let is_open = pass.leftovers.any_free(pass.bound.len());
        pass.mode = mode;
        pass.leftovers.skipped |= outer.skipped;
        pass.leave_variable(outer.outermost);

        let head = self.store.head_of(value, Form::Instance(signature));
        if self.arms.are_lazy() {
            return self.instance(head, arguments);
        }
        if arguments == self.store.operands(old) {
            return Ok(value);
        }
        let instance = self.store.compound(head, arguments)?;
        if is_open { Ok(instance) } else { self.instantiate(instance) }
    }

    /// `Class<arguments>`, instantiated if its arguments are all known.
    pub(super) fn instance(&mut self, head: Head, arguments: &[ValueId]) -> Result<ValueId> {
        let instance = self.store.compound(head, arguments)?;
        if self.store.is_open(instance) || self.arms.postponing() {
            Ok(instance)
        } else {
            self.instantiate(instance)
        }
    }
}
