//! Making an operation: its result if that can be had now, or else the operation as a value.

use tdgen_syntax::{Diagnostic, Operator};

use super::pass::Stage;
use super::records;
use super::state::Reducer;
use crate::eval::fold::{Fault, Folded, Problem, cond, dags, known, lists, numbers, strings};
use crate::eval::report::{Result, Stop};
use crate::limits::Limit;
use crate::store::{Form, Head, Parents, Store, TypeId, ValueId};

impl Reducer {
    /// The result of an operation, or the operation itself if it has to wait.
    pub(in crate::eval) fn build(&mut self, head: Head, operands: &[ValueId]) -> Result<ValueId> {
        self.build_at(Stage::Early, head, operands)
    }

    #[inline(always)]
    pub(super) fn build_at(
        &mut self,
        stage: Stage,
        head: Head,
        operands: &[ValueId],
    ) -> Result<ValueId> {
        let folded = self.fold(stage, head, operands);
        self.conclude(folded, |_| head, operands)
    }

    /// What an attempt to fold comes to. Most succeed, and never need the head.
    #[inline(always)]
    pub(super) fn conclude(
        &mut self,
        folded: Folded,
        head: impl Fn(&Store) -> Head,
        operands: &[ValueId],
    ) -> Result<ValueId> {
        match folded {
            Ok(Some(result)) => Ok(result),
            Ok(None) => Ok(self.store.compound(head(&self.store), operands)?),
            Err(fault) => self.refuse(fault, head(&self.store), operands),
        }
    }

    #[cold]
    fn refuse(&mut self, fault: Fault, head: Head, operands: &[ValueId]) -> Result<ValueId> {
        let site = head.site.map(|site| self.store.sites[site]);
        let Problem { message, suggestion } = match fault {
            Fault::Invalid(_)
            | Fault::Stop(Stop::Limit(Limit::ListLength | Limit::StringLength))
                if self.context.arms.postponing() =>
            {
                return Ok(self.store.compound(head, operands)?);
            }
            Fault::Invalid(_) if self.context.arms.speculating() => return Err(Stop::Retry),
            Fault::Invalid(problem) => *problem,
            Fault::Stop(stop) => return Err(site.map_or(stop, |site| self.locate(stop, site))),
        };
        // The record comes first, as in LLVM: the same operation may be fine in other records.
        let origin =
            self.context.subject.map_or(site.unwrap_or_default().into(), |subject| subject.origin);
        let mut error = Diagnostic::error(origin.span, message);
        if let Some(suggestion) = suggestion {
            error = error.help(format!("did you mean `{suggestion}`?"));
        }
        if let Some(site) = site.filter(|&site| site != origin.span) {
            let parents = self.context.subject.map_or(Parents::NONE, |subject| subject.parents);
            error = self.store.trace_classes(error.note(site, "in this operation"), parents, site);
        }
        Err(self.fail_in(origin, error))
    }

    #[inline(always)]
    fn fold(&mut self, stage: Stage, head: Head, operands: &[ValueId]) -> Folded {
        let store = &mut self.store;
        match (head.form, operands) {
            (Form::Field(name), &[record]) => self.field_of(record, name, head),
            (Form::BitOf(index), &[bits]) => Ok(Some(store.bit_of(bits, index as u16)?)),
            (Form::Element, &[list, index]) => Ok(lists::element(store, list, index)),
            (Form::Elements, &[list, indices]) => lists::elements(store, list, indices),
            (Form::Through, &[first, last]) => lists::through(store, first, last),
            (Form::IsA(ty), &[value]) => Ok(records::is_a(store, value, ty)),
            (Form::Exists(ty), &[name]) => Ok(self.exists(stage, name, ty)),
            (Form::Instances(ty), &[pattern]) => self.instances_of(stage, pattern, ty),
            (Form::Apply(Operator::Cond), arms) => {
                cond::choose(store, &mut self.conversion, head.ty, arms)
            }
            (Form::CAST, &[value]) => self.cast(stage, value, head.ty),
            (Form::Apply(operator), &[value]) => self.fold_unary(operator, head, value),
            (Form::Apply(operator), &[left, right]) => {
                self.fold_binary(operator, head.ty, left, right)
            }
            (Form::Apply(operator), &[first, second, third]) => {
                self.fold_ternary(operator, head, [first, second, third])
            }
            (Form::Apply(Operator::Foldl), &[start, list, total, item, body]) => {
                self.foldl(start, list, [total, item], body)
            }
            _ => Ok(None),
        }
    }

    #[inline(always)]
    fn fold_unary(&mut self, operator: Operator, head: Head, value: ValueId) -> Folded {
        let store = &mut self.store;
        match operator {
            Operator::Not => Ok(store.to_int(value).map(|number| ValueId::truth(number == 0))),
            Operator::LogTwo => numbers::log_two(store, value),
            Operator::Initialized => {
                Ok(value.is_concrete().then(|| ValueId::truth(value != ValueId::UNSET)))
            }
            Operator::Size => Ok(Some(store.int(known!(lists::size(store, value)) as i64)?)),
            Operator::Empty => Ok(lists::size(store, value).map(|size| ValueId::truth(size == 0))),
            Operator::Head => lists::head(store, value),
            Operator::Tail => lists::tail(store, value),
            Operator::ListFlatten => lists::flatten(store, value),
            Operator::ToLower => strings::recase(store, value, <[u8]>::to_ascii_lowercase),
            Operator::ToUpper => strings::recase(store, value, <[u8]>::to_ascii_uppercase),
            Operator::Repr => strings::repr(store, value),
            Operator::GetDagOp => dags::operator(store, value, head.ty),
            Operator::GetDagOpName => Ok(store.as_dag(value).map(|dag| dag.label)),
            _ => Ok(None),
        }
    }

    #[inline(always)]
    pub(super) fn fold_binary(
        &mut self,
        operator: Operator,
        ty: TypeId,
        left: ValueId,
        right: ValueId,
    ) -> Folded {
        use Operator::{Eq, Ge, Gt, Le, Lt, Ne};
        let store = &mut self.store;
        match operator {
            Eq | Ne | Lt | Le | Gt | Ge => {
                Ok(numbers::compare(store, operator, left, right).map(ValueId::bit))
            }
            Operator::StrConcat => strings::concat(store, left, right),
            Operator::Interleave => strings::interleave(store, left, right),
            Operator::Match => self.caches.patterns.matches(store, left, right),
            Operator::ListConcat => lists::concat(store, left, right),
            Operator::ListSplat => lists::splat(store, left, right),
            Operator::ListRemove => lists::remove(store, left, right),
            Operator::Con => dags::concat(store, left, right),
            Operator::GetDagArg => dags::argument(store, left, right, ty),
            Operator::GetDagName => dags::label(store, left, right),
            Operator::SetDagOp => dags::with_operator(store, left, right),
            Operator::SetDagOpName => dags::with_operator_label(store, left, right),
            _ => numbers::arithmetic(store, operator, left, right),
        }
    }

    #[inline(always)]
    fn fold_ternary(
        &mut self,
        operator: Operator,
        head: Head,
        [first, second, third]: [ValueId; 3],
    ) -> Folded {
        let store = &mut self.store;
        match operator {
            Operator::If => {
                Ok(store.to_int(first).map(|truth| if truth != 0 { second } else { third }))
            }
            Operator::Foreach => self.map(head.ty, first, second, third),
            Operator::Filter => self.filter(head.ty, first, second, third),
            Operator::Sort => self.sort(head.ty, first, second, third),
            Operator::Range => self.range_of([first, second, third]),
            Operator::Subst => strings::subst(store, head.ty, first, second, third),
            Operator::Substr => strings::substr(store, first, second, third),
            Operator::Find => strings::find(store, first, second, third),
            Operator::Dag => dags::assemble(store, first, second, third),
            Operator::SetDagArg => dags::with_argument(store, first, second, third),
            Operator::SetDagName => dags::with_label(store, first, second, third),
            _ => Ok(None),
        }
    }

    /// Concatenates two strings, dags or lists, as `ty` says.
    pub(in crate::eval) fn join(
        &mut self,
        ty: TypeId,
        first: ValueId,
        second: ValueId,
    ) -> Result<ValueId> {
        let operator = match ty {
            TypeId::STRING => Operator::StrConcat,
            TypeId::DAG => Operator::Con,
            _ => Operator::ListConcat,
        };
        self.build(Head::new(Form::Apply(operator), ty), &[first, second])
    }

    /// The same few ranges come up all the time, as the indices of lists.
    #[inline(never)]
    fn range_of(&mut self, operands @ [start, end, step]: [ValueId; 3]) -> Folded {
        if let Some(known) = self.caches.ranges.get(operands) {
            return Ok(Some(known));
        }
        let list = known!(lists::range(&mut self.store, start, end, step)?);
        self.caches.ranges.set(operands, list);
        Ok(Some(list))
    }
}
