//! Operations on lists.

use std::hash::Hash;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::fault::{Fault, Folded, invalid, known};
use crate::limits::Limit;
use crate::store::{DefId, Store, Symbol, ValueId};

/// A list of the same type as `model`.
fn list_like(store: &mut Store, model: ValueId, items: &[ValueId]) -> Folded {
    Ok(Some(store.list(store.element_type(model), items)?))
}

/// The length of a list, a string or a dag.
pub(in crate::eval) fn size(store: &Store, value: ValueId) -> Option<usize> {
    (store.as_list(value).map(<[_]>::len))
        .or_else(|| store.as_string(value).map(|(text, _)| text.len()))
        .or_else(|| store.as_dag(value).map(|dag| dag.arguments.len()))
}

fn split<'s>(items: &'s [ValueId], operator: &str) -> Result<(&'s ValueId, &'s [ValueId]), Fault> {
    items.split_first().ok_or_else(|| invalid(format!("an empty list has no {operator}")))
}

pub(in crate::eval) fn head(store: &Store, list: ValueId) -> Folded {
    Ok(Some(*split(known!(store.as_list(list)), "head")?.0))
}

#[inline(never)]
pub(in crate::eval) fn tail(store: &mut Store, list: ValueId) -> Folded {
    let rest = split(known!(store.as_list(list)), "tail")?.1.to_vec();
    list_like(store, list, &rest)
}

#[inline(always)]
pub(in crate::eval) fn element(store: &Store, list: ValueId, index: ValueId) -> Option<ValueId> {
    store.as_list(list)?.get(usize::try_from(store.as_int(index)?).ok()?).copied()
}

pub(in crate::eval) fn elements(store: &mut Store, list: ValueId, indices: ValueId) -> Folded {
    known!(store.as_list(list));
    let items: Option<Vec<_>> =
        known!(store.as_list(indices)).iter().map(|&index| element(store, list, index)).collect();
    list_like(store, list, &known!(items))
}

#[inline(never)]
pub(in crate::eval) fn concat(store: &mut Store, left: ValueId, right: ValueId) -> Folded {
    let (first, second) = (known!(store.as_list(left)), known!(store.as_list(right)));
    if second.is_empty() {
        return Ok(Some(left));
    }
    if first.is_empty() && store.type_of(left) == store.type_of(right) {
        return Ok(Some(right));
    }
    let mut items = SmallVec::<[ValueId; 32]>::from_slice(first);
    items.extend_from_slice(second);
    list_like(store, left, &items)
}

#[inline(never)]
pub(in crate::eval) fn flatten(store: &mut Store, list: ValueId) -> Folded {
    let rows = known!(store.as_list(list));
    let Some(element) = store.types.element_of(store.element_type(list)) else {
        return Ok(Some(list));
    };
    let mut items = Vec::new();
    for &row in rows {
        items.extend_from_slice(known!(store.as_list(row)));
        Limit::ListLength.check(items.len())?;
    }
    store.meter.work(store.children(list).count())?;
    Ok(Some(store.list(element, &items)?))
}

#[inline(never)]
pub(in crate::eval) fn splat(store: &mut Store, value: ValueId, count: ValueId) -> Folded {
    let count = known!(store.as_int(count).filter(|_| value != ValueId::UNSET));
    let count =
        usize::try_from(count).map_err(|_| invalid(format!("the count {count} is negative")))?;
    Limit::ListLength.check(count)?;
    Ok(Some(store.list(store.type_of(value), &vec![value; count])?))
}

/// A value as `!eq` sees it.
#[derive(PartialEq, Eq, Hash)]
enum Comparable {
    Number(i64),
    String(Symbol),
    Def(DefId),
}

fn comparable(store: &Store, value: ValueId) -> Option<Comparable> {
    (store.to_int(value).map(Comparable::Number))
        .or_else(|| store.as_symbol(value).map(Comparable::String))
        .or_else(|| value.as_def().map(Comparable::Def))
}

#[inline(never)]
pub(in crate::eval) fn remove(store: &mut Store, list: ValueId, unwanted: ValueId) -> Folded {
    let (items, unwanted) = (known!(store.as_list(list)), known!(store.as_list(unwanted)));
    let steps = items.len() + unwanted.len();
    let unwanted: FxHashSet<_> =
        unwanted.iter().filter_map(|&value| comparable(store, value)).collect();
    let is_kept =
        |&item: &ValueId| comparable(store, item).is_none_or(|key| !unwanted.contains(&key));
    let kept: Vec<_> = items.iter().copied().filter(is_kept).collect();
    store.meter.work(steps)?;
    list_like(store, list, &kept)
}

/// From `first` to `last` inclusive, in either direction.
pub(in crate::eval) fn through(store: &mut Store, first: ValueId, last: ValueId) -> Folded {
    let (first, last) = (known!(store.as_int(first)), known!(store.as_int(last)));
    progression(
        store,
        first,
        if first <= last { 1 } else { -1 },
        first.abs_diff(last).saturating_add(1),
    )
}

pub(in crate::eval) fn range(
    store: &mut Store,
    start: ValueId,
    end: ValueId,
    step: ValueId,
) -> Folded {
    let (start, end, step) =
        (known!(store.as_int(start)), known!(store.as_int(end)), known!(store.as_int(step)));
    let count = match step {
        0 => return Err(invalid("the step of a `!range` cannot be 0")),
        _ if (start < end) != (step > 0) => 0,
        _ => start.abs_diff(end).div_ceil(step.unsigned_abs()),
    };
    progression(store, start, step, count)
}

fn progression(store: &mut Store, start: i64, step: i64, count: u64) -> Folded {
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    Limit::ListLength.check(count)?;
    let numbers = std::iter::successors(Some(start), |number| number.checked_add(step));
    Ok(Some(store.int_list(numbers.take(count))?))
}
