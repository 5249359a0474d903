//! Arithmetic and comparison.

use tdgen_syntax::Operator;

use super::fault::{Folded, invalid, known};
use crate::store::{Store, ValueId};

#[inline(always)]
pub(in crate::eval) fn arithmetic(
    store: &mut Store,
    operator: Operator,
    left: ValueId,
    right: ValueId,
) -> Folded {
    let (left, right) = (known!(store.to_int(left)), known!(store.to_int(right)));
    let result = match operator {
        Operator::Add => left.wrapping_add(right),
        Operator::Sub => left.wrapping_sub(right),
        Operator::Mul => left.wrapping_mul(right),
        Operator::Div if right == 0 => return Err(invalid("division by zero")),
        Operator::Div => left
            .checked_div(right)
            .ok_or_else(|| invalid(format!("{left} / {right} does not fit in 64 bits")))?,
        Operator::And => left & right,
        Operator::Or => left | right,
        Operator::Xor => left ^ right,
        _ if !(0..64).contains(&right) => {
            return Err(invalid(format!("the shift count {right} is outside 0 to 63")));
        }
        Operator::Shl => left << right,
        Operator::Sra => left >> right,
        Operator::Srl => (left.cast_unsigned() >> right).cast_signed(),
        _ => return Ok(None),
    };
    Ok(Some(store.int(result)?))
}

pub(in crate::eval) fn log_two(store: &mut Store, value: ValueId) -> Folded {
    let number = known!(store.to_int(value));
    let log =
        number.checked_ilog2().ok_or_else(|| invalid(format!("{number} has no logarithm")))?;
    Ok(Some(store.int(log.into())?))
}

#[inline(always)]
pub(in crate::eval) fn compare(
    store: &Store,
    operator: Operator,
    left: ValueId,
    right: ValueId,
) -> Option<bool> {
    let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
    let order = if let Some((left, right)) = store.to_int(left).zip(store.to_int(right)) {
        left.cmp(&right)
    } else if let Some((left, right)) = store.as_symbol(left).zip(store.as_symbol(right)) {
        if is_equality { left.cmp(&right) } else { store.bytes(left).cmp(store.bytes(right)) }
    } else {
        let (left, right) = left.as_def().zip(right.as_def()).filter(|_| is_equality)?;
        left.cmp(&right)
    };
    Some(match operator {
        Operator::Eq => order.is_eq(),
        Operator::Ne => order.is_ne(),
        Operator::Lt => order.is_lt(),
        Operator::Le => order.is_le(),
        Operator::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}
