//! Operations on dags.

use smallvec::SmallVec;

use super::fault::{Fault, Folded, invalid, known};
use crate::store::{DagParts, Store, TypeId, ValueId};

/// A dag that is being put together. The operator and its label come last.
#[derive(Default)]
pub(in crate::eval) struct Assembly {
    pub parts: SmallVec<[ValueId; 16]>,
    labels: SmallVec<[ValueId; 16]>,
}

impl Assembly {
    pub(in crate::eval) fn of(dag: DagParts<'_>) -> Self {
        Assembly::default().arguments_of(dag).push(dag.operator, dag.label)
    }

    fn arguments_of(mut self, dag: DagParts<'_>) -> Self {
        self.parts.extend_from_slice(dag.arguments);
        self.labels.extend_from_slice(dag.labels);
        self
    }

    fn push(mut self, part: ValueId, label: ValueId) -> Self {
        self.parts.push(part);
        self.labels.push(label);
        self
    }

    pub(in crate::eval) fn finish(&self, store: &mut Store) -> Folded {
        Ok(Some(store.dag(&self.parts, &self.labels)?))
    }
}

fn first_set(first: ValueId, second: ValueId) -> ValueId {
    if first == ValueId::UNSET { second } else { first }
}

#[inline(never)]
pub(in crate::eval) fn concat(store: &mut Store, left: ValueId, right: ValueId) -> Folded {
    let (first, second) = (known!(store.as_dag(left)), known!(store.as_dag(right)));
    let is_known = |operator: ValueId| operator == ValueId::UNSET || operator.as_def().is_some();
    known!((is_known(first.operator) && is_known(second.operator)).then_some(()));
    let operator = first_set(first.operator, second.operator);
    if operator != first_set(second.operator, first.operator) {
        let (left, right) = (store.brief(left), store.brief(right));
        return Err(invalid(format!(
            "`!con` cannot join {left} and {right}, whose operators differ"
        )));
    }
    let arguments = Assembly::default().arguments_of(first).arguments_of(second);
    arguments.push(operator, first_set(first.label, second.label)).finish(store)
}

/// `!dag`. Either list may be `?`.
pub(in crate::eval) fn assemble(
    store: &mut Store,
    operator: ValueId,
    arguments: ValueId,
    labels: ValueId,
) -> Folded {
    let length = known!(store.as_list(arguments).or(store.as_list(labels))).len();
    let items = |list: ValueId| match list {
        ValueId::UNSET => Some(SmallVec::from_elem(ValueId::UNSET, length)),
        _ => store.as_list(list).filter(|items| items.len() == length).map(SmallVec::from_slice),
    };
    let assembly = Assembly { parts: known!(items(arguments)), labels: known!(items(labels)) };
    known!(assembly.labels.iter().all(|&label| as_label(store, label) == label).then_some(()));
    assembly.push(operator, ValueId::UNSET).finish(store)
}

fn as_label(store: &Store, value: ValueId) -> ValueId {
    if store.as_symbol(value).is_some() { value } else { ValueId::UNSET }
}

pub(in crate::eval) fn operator(store: &Store, dag: ValueId, ty: TypeId) -> Folded {
    let operator = known!(store.as_dag(dag)).operator;
    if operator != ValueId::UNSET && !store.types.is_a(store.type_of(operator), ty) {
        let (ty, found) = (store.type_name(ty), store.describe_value(operator));
        return Err(invalid(format!(
            "expected `{ty}` as the operator of {}, found {found}",
            store.brief(dag)
        )));
    }
    Ok(Some(operator))
}

pub(in crate::eval) fn with_operator(store: &mut Store, dag: ValueId, operator: ValueId) -> Folded {
    known!(operator.as_def());
    Assembly::of(DagParts { operator, label: ValueId::UNSET, ..known!(store.as_dag(dag)) })
        .finish(store)
}

pub(in crate::eval) fn with_operator_label(
    store: &mut Store,
    dag: ValueId,
    label: ValueId,
) -> Folded {
    known!(store.as_symbol(label));
    Assembly::of(DagParts { label, ..known!(store.as_dag(dag)) }).finish(store)
}

/// Which argument `key`, an index or a label, picks.
fn position(store: &Store, dag: DagParts<'_>, key: ValueId) -> Result<Option<usize>, Fault> {
    let found = match (store.as_int(key), store.as_symbol(key)) {
        (Some(index), _) => {
            usize::try_from(index).ok().filter(|&index| index < dag.arguments.len())
        }
        (_, Some(name)) => {
            dag.labels.iter().position(|&label| store.as_symbol(label) == Some(name))
        }
        _ => return Ok(None),
    };
    let missing = || {
        invalid(format!(
            "there is no argument {} among the {} of this dag",
            store.brief(key),
            dag.arguments.len()
        ))
    };
    found.map(Some).ok_or_else(missing)
}

/// An argument of another type reads as `?`.
pub(in crate::eval) fn argument(store: &Store, dag: ValueId, key: ValueId, ty: TypeId) -> Folded {
    let dag = known!(store.as_dag(dag));
    let argument = dag.arguments[known!(position(store, dag, key)?)];
    Ok(Some(if store.types.converts(store.type_of(argument), ty) {
        argument
    } else {
        ValueId::UNSET
    }))
}

pub(in crate::eval) fn label(store: &Store, dag: ValueId, index: ValueId) -> Folded {
    let dag = known!(store.as_dag(dag));
    known!(store.as_int(index));
    Ok(Some(dag.labels[known!(position(store, dag, index)?)]))
}

pub(in crate::eval) fn with_argument(
    store: &mut Store,
    dag: ValueId,
    key: ValueId,
    argument: ValueId,
) -> Folded {
    let dag = known!(store.as_dag(dag));
    let mut assembly = Assembly::of(dag);
    assembly.parts[known!(position(store, dag, key)?)] = argument;
    assembly.finish(store)
}

pub(in crate::eval) fn with_label(
    store: &mut Store,
    dag: ValueId,
    key: ValueId,
    label: ValueId,
) -> Folded {
    let dag = known!(store.as_dag(dag));
    let mut assembly = Assembly::of(dag);
    assembly.labels[known!(position(store, dag, key)?)] = as_label(store, label);
    assembly.finish(store)
}
