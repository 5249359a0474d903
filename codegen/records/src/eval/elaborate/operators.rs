//! The operands and result types of the bang operators.

use std::ops::RangeInclusive;

use smallvec::smallvec;
use tdgen_syntax::ast::{self, TypeKind};
use tdgen_syntax::{Operator, Span};

use super::call::{Call, Checked, Operands, is_key, is_list};
use super::state::Elaborator;
use crate::eval::report::Result;
use crate::store::{Form, Head, Quoting, Type, TypeId, ValueId};

fn arity(operator: Operator) -> RangeInclusive<usize> {
    use Operator::*;
    match operator {
        Instances => 0..=1,
        Cast | Empty | Exists | GetDagOp | GetDagOpName | Head | Initialized | IsA
        | ListFlatten | LogTwo | Not | Repr | Size | Tail | ToLower | ToUpper => 1..=1,
        Range => 1..=3,
        Div | Eq | Ge | GetDagArg | GetDagName | Gt | Interleave | Le | ListRemove | ListSplat
        | Lt | Match | Ne | SetDagOp | SetDagOpName | Shl | Sra | Srl | Sub => 2..=2,
        Find | Substr => 2..=3,
        Add | And | Con | Cond | ListConcat | Mul | Or | StrConcat | Switch | Xor => 2..=usize::MAX,
        Dag | Filter | Foreach | If | SetDagArg | SetDagName | Sort | Subst => 3..=3,
        Foldl => 5..=5,
    }
}

fn is_associative(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Add | And | Con | ListConcat | Mul | Or | StrConcat | Xor)
}

impl Elaborator<'_> {
    #[inline(never)]
    pub(super) fn operation(
        &mut self,
        operation: &ast::Operation<'_>,
        expected: Option<TypeId>,
        span: Span,
    ) -> Result<ValueId> {
        let ast::Operation { operator, operands, .. } = *operation;
        let call =
            Call { operator, ty: self.operator_type(operation, span)?, operands, expected, span };
        self.require_arity(call)?;
        let (ty, values) = self.check(call)?;
        let form = match operator {
            Operator::IsA => Form::IsA(call.ty),
            Operator::Exists => Form::Exists(call.ty),
            Operator::Instances => Form::Instances(call.ty),
            Operator::Switch => Form::Apply(Operator::Cond),
            _ => Form::Apply(operator),
        };
        let head = self.head(form, ty, span);
        match values.len() > 2 && is_associative(operator) {
            true => self.chain(head, &values),
            false => self.reducer.build(head, &values),
        }
    }

    /// The result of an associative operator that is given more than two operands. They group to
    /// the right, and each pair folds if it can.
    fn chain(&mut self, head: Head, operands: &[ValueId]) -> Result<ValueId> {
        // Joining pair by pair would copy the result so far each time.
        if matches!(head.form, Form::Apply(Operator::StrConcat | Operator::ListConcat))
            && let Some(joined) = self.reducer.join_many(operands)?
        {
            return Ok(joined);
        }
        let mut operands = operands.iter().copied();
        let last = operands.next_back().unwrap_or(ValueId::UNSET);
        operands.try_rfold(last, |right, left| self.reducer.build(head, &[left, right]))
    }

    fn operator_type(&mut self, operation: &ast::Operation<'_>, span: Span) -> Result<TypeId> {
        use Operator::{Cast, Exists, GetDagArg, GetDagOp, Instances, IsA};
        let operator = operation.operator;
        let needs_type = matches!(operator, Cast | Exists | GetDagArg | Instances | IsA);
        let Some(written) = &operation.ty else {
            return match needs_type {
                true => Err(self.reducer.fail_at(
                    span,
                    format!("`{operator}` needs a type, as in `{operator}<Class>`"),
                )),
                false => Ok(TypeId::ANY_RECORD),
            };
        };
        let ty = self.ty(written)?;
        let problem = match operator {
            GetDagOp if !self.reducer.store.types.is_record(ty) => {
                "the type of `!getdagop` must be a class".to_owned()
            }
            _ if !needs_type && operator != GetDagOp => format!("`{operator}` takes no type"),
            _ if matches!(written.kind, TypeKind::Code) => {
                "an operator cannot take the type `code`; use `string`".to_owned()
            }
            _ => return Ok(ty),
        };
        Err(self.reducer.fail_at(written.span, problem))
    }

    fn require_arity(&mut self, Call { operator, operands, span, .. }: Call<'_, '_>) -> Result {
        let allowed = arity(operator);
        let count = match allowed.clone().into_inner() {
            _ if allowed.contains(&operands.len()) => return Ok(()),
            (1, 1) => "1 operand".to_owned(),
            (least, usize::MAX) => format!("at least {least} operands"),
            (least, most) if least == most => format!("{least} operands"),
            (least, most) => format!("{least} to {most} operands"),
        };
        Err(self
            .reducer
            .fail_at(span, format!("`{operator}` takes {count}, not {}", operands.len())))
    }

    fn check(&mut self, call: Call<'_, '_>) -> Checked {
        use Operator::*;
        const BIT: TypeId = TypeId::BIT;
        const INT: TypeId = TypeId::INT;
        const STRING: TypeId = TypeId::STRING;
        const DAG: TypeId = TypeId::DAG;
        match call.operator {
            Not | LogTwo | Initialized | IsA => self.unchecked(call, INT),
            Repr | ToLower | ToUpper | GetDagOpName => self.unchecked(call, STRING),
            Cast | GetDagOp => self.unchecked(call, call.ty),
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.converting(call, &[INT], INT)
            }
            StrConcat => self.converting(call, &[STRING], STRING),
            Match => self.converting(call, &[STRING], BIT),
            Con => self.converting(call, &[DAG], DAG),
            SetDagOp => self.converting(call, &[DAG, TypeId::ANY_RECORD], DAG),
            SetDagOpName => self.converting(call, &[DAG, STRING], DAG),
            GetDagName => self.converting(call, &[DAG, INT], STRING),
            Exists => Ok((INT, smallvec![self.of_type(&call.operands[0], &[STRING])?])),
            Instances => self.instances_call(call),
            Size | Empty => self.measure(call),
            Head | Tail | ListFlatten => self.list_part(call),
            Eq | Ne | Lt | Le | Gt | Ge => self.comparison(call),
            ListConcat | ListRemove => self.lists(call),
            ListSplat => self.splat(call),
            Interleave => self.interleave(call),
            Range => self.range(call),
            Substr => self.search(call, [STRING, INT, INT], i64::MAX, STRING),
            Find => self.search(call, [STRING, STRING, INT], 0, INT),
            Subst => self.subst(call),
            Dag => self.dag_from_lists(call),
            GetDagArg => self.dag_argument(call),
            SetDagArg | SetDagName => self.dag_update(call),
            If => self.if_call(call),
            Cond => self.cond_call(call),
            Switch => self.switch_call(call),
            Foreach | Filter | Sort => self.foreach_call(call),
            Foldl => self.foldl_call(call),
        }
    }

    /// Given the wrong operand, these never fold, and the field that holds them is reported.
    fn unchecked(&mut self, call: Call<'_, '_>, result: TypeId) -> Checked {
        Ok((result, smallvec![self.value(&call.operands[0], None)?]))
    }

    /// The last of `types` serves for all further operands.
    fn converting(&mut self, call: Call<'_, '_>, types: &[TypeId], result: TypeId) -> Checked {
        self.require_result(call, result)?;
        let mut values = Operands::new();
        for index in 0..call.operands.len() {
            values.push(self.like(call, index, types[index.min(types.len() - 1)])?.0);
        }
        Ok((result, values))
    }

    fn instances_call(&mut self, call: Call<'_, '_>) -> Checked {
        let pattern = match call.operands.first() {
            Some(pattern) => self.of_type(pattern, &[TypeId::STRING])?,
            None => self.reducer.store.string(".*", Quoting::Plain)?,
        };
        Ok((self.reducer.store.types.list_of(call.ty), smallvec![pattern]))
    }

    fn measure(&mut self, call: Call<'_, '_>) -> Checked {
        let has_size = |ty: &Type| matches!(ty, Type::List(_) | Type::String | Type::Dag);
        Ok((
            TypeId::INT,
            smallvec![self.such_that(call, 0, "a list, a string or a dag", has_size)?.0],
        ))
    }

    /// For a list that is written out, the first element gives the type.
    fn list_part(&mut self, call: Call<'_, '_>) -> Checked {
        let (list, _) = self.such_that(call, 0, "a list", is_list)?;
        let element = match self.reducer.store.as_list(list) {
            None => self.reducer.store.element_type(list),
            Some(&[first, ..]) if first != ValueId::UNSET => self.reducer.store.type_of(first),
            Some(_) => {
                return Err(self.reducer.mismatch(
                    call.span.last(),
                    "a list with a first element",
                    list,
                ));
            }
        };
        let ty = match call.operator {
            Operator::Head => element,
            Operator::ListFlatten if is_list(&self.reducer.store.types[element]) => element,
            _ => self.reducer.store.types.list_of(element),
        };
        Ok((ty, smallvec![list]))
    }

    fn comparison(&mut self, call: Call<'_, '_>) -> Checked {
        self.require_result(call, TypeId::BIT)?;
        let (left, ty) = match call.operator {
            Operator::Eq | Operator::Ne => self.equatable(call)?,
            _ => self.such_that(call, 0, "a number or a string", is_key)?,
        };
        Ok((TypeId::BIT, smallvec![left, self.like(call, 1, ty)?.0]))
    }

    fn lists(&mut self, call: Call<'_, '_>) -> Checked {
        let (first, mut ty) = match call.expected {
            Some(expected) => self.like(call, 0, expected)?,
            None => self.such_that(call, 0, "a list", is_list)?,
        };
        let mut values: Operands = smallvec![first];
        for index in 1..call.operands.len() {
            let (value, common) = self.like(call, index, ty)?;
            values.push(value);
            ty = common;
        }
        Ok((ty, values))
    }

    fn splat(&mut self, call: Call<'_, '_>) -> Checked {
        let (value, element) = self.typed(call, 0, None)?;
        let ty = self.reducer.store.types.list_of(element);
        self.require_result(call, ty)?;
        Ok((ty, smallvec![value, self.of_type(&call.operands[1], &[TypeId::INT])?]))
    }

    fn interleave(&mut self, call: Call<'_, '_>) -> Checked {
        self.require_result(call, TypeId::STRING)?;
        let (list, ty) = self.typed(call, 0, None)?;
        if ty != TypeId::STRINGS && !self.reducer.store.types.converts(ty, TypeId::INTS) {
            return Err(self.reducer.mismatch(
                call.operands[0].span,
                "a list of strings or numbers",
                list,
            ));
        }
        Ok((TypeId::STRING, smallvec![list, self.of_type(&call.operands[1], &[TypeId::STRING])?]))
    }

    /// Every form becomes `!range(start, end, step)`.
    fn range(&mut self, call: Call<'_, '_>) -> Checked {
        let (zero, one) = (ValueId::truth(false), ValueId::truth(true));
        if let [start, end, step @ ..] = call.operands {
            let (start, end) =
                (self.of_type(start, &[TypeId::INT])?, self.of_type(end, &[TypeId::INT])?);
            let step = step.first().map_or(Ok(one), |step| self.of_type(step, &[TypeId::INT]))?;
            return Ok((TypeId::INTS, smallvec![start, end, step]));
        }
        let end = match self.such_that(call, 0, "a list or an `int`", |ty| {
            matches!(ty, Type::List(_) | Type::Int)
        })? {
            (end, TypeId::INT) => end,
            (list, _) => {
                self.reducer.build(Head::new(Form::Apply(Operator::Size), TypeId::INT), &[list])?
            }
        };
        Ok((TypeId::INTS, smallvec![zero, end, one]))
    }

    /// `!substr` and `!find`, whose third operand has a default.
    fn search(
        &mut self,
        call: Call<'_, '_>,
        types: [TypeId; 3],
        default: i64,
        result: TypeId,
    ) -> Checked {
        let mut values = Operands::new();
        for (operand, ty) in call.operands.iter().zip(types) {
            values.push(self.of_type(operand, &[ty, TypeId::NONE])?);
        }
        values.resize(3, self.reducer.store.int(default)?);
        self.require_result(call, result)?;
        Ok((result, values))
    }

    fn subst(&mut self, call: Call<'_, '_>) -> Checked {
        let target = self.value(&call.operands[0], None)?;
        let replacement = self.value(&call.operands[1], call.expected)?;
        let (subject, ty) = self.typed(call, 2, call.expected)?;
        Ok((ty, smallvec![target, replacement, subject]))
    }

    fn dag_from_lists(&mut self, call: Call<'_, '_>) -> Checked {
        let operator = self.value(&call.operands[0], None)?;
        let arguments = self.value(&call.operands[1], None)?;
        let labels = self.of_type(&call.operands[2], &[TypeId::STRINGS, TypeId::NONE])?;
        let only_labels = arguments == ValueId::UNSET && labels != ValueId::UNSET;
        if !only_labels
            && !is_list(&self.reducer.store.types[self.reducer.store.type_of(arguments)])
        {
            return Err(self.reducer.mismatch(
                call.operands[1].span,
                "a list of arguments",
                arguments,
            ));
        }
        Ok((TypeId::DAG, smallvec![operator, arguments, labels]))
    }

    fn dag_argument(&mut self, call: Call<'_, '_>) -> Checked {
        self.require_result(call, call.ty)?;
        let (dag, _) = self.like(call, 0, TypeId::DAG)?;
        Ok((call.ty, smallvec![dag, self.such_that(call, 1, "an index or a name", is_key)?.0]))
    }

    fn dag_update(&mut self, call: Call<'_, '_>) -> Checked {
        let dag = self.value(&call.operands[0], None)?;
        let key = self.of_type(&call.operands[1], &[TypeId::INT, TypeId::STRING])?;
        let new = match call.operator {
            Operator::SetDagName => {
                self.of_type(&call.operands[2], &[TypeId::STRING, TypeId::NONE])?
            }
            _ => self.value(&call.operands[2], None)?,
        };
        Ok((TypeId::DAG, smallvec![dag, key, new]))
    }
}
