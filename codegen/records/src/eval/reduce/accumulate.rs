//! The `!foldl` that builds a list or a string, in linear time.
//!
//! Step by step, it would make and keep every prefix of its result. If the body only ever extends
//! the total, it is enough to collect the pieces and join them once.

use std::collections::VecDeque;

use tdgen_syntax::Operator::{If, ListConcat, StrConcat};

use super::state::Reducer;
use crate::eval::fold::{Folded, known};
use crate::eval::report::Result;
use crate::limits::Limit;
use crate::store::{Form, Mentions, Node, Quoting, Store, Symbol, ValueId};

/// With fewer items, the prefixes cost less than looking at the body.
const MANY_ITEMS: usize = 64;

impl Reducer {
    /// The result of a `!foldl`, if it is of that kind.
    pub(super) fn accumulate(
        &mut self,
        start: ValueId,
        items: &[ValueId],
        [total, item]: [ValueId; 2],
        body: ValueId,
    ) -> Folded {
        let total = known!(self.store.as_symbol(total).filter(|_| items.len() >= MANY_ITEMS));
        let all_known = items.iter().chain([&start]).all(|value| value.is_concrete());
        known!((all_known && only_extends(&self.store, body, total)).then_some(()));

        // The total stays a variable, so each step gives it back with the new pieces around it.
        let mut function = self.function([item], body);
        let mut pieces = VecDeque::from([start]);
        for &item in items {
            let step = self.call(&mut function, [item])?;
            known!(add_pieces(&self.store, step, total, &mut pieces));
        }
        Ok(join(&mut self.store, pieces.make_contiguous())?)
    }

    /// Many known strings or lists joined in one step. `None` if they are few, or not all known.
    pub(in crate::eval) fn join_many(&mut self, pieces: &[ValueId]) -> Result<Option<ValueId>> {
        if pieces.len() < MANY_ITEMS { Ok(None) } else { Ok(join(&mut self.store, pieces)?) }
    }
}

/// Whether `body` uses `total` for nothing but to put something before or after it.
fn only_extends(store: &Store, body: ValueId, total: Symbol) -> bool {
    let uses = |value| store.has_variable(value, Mentions::all(), total);
    let Node::Compound(form, operands) = store.node(body) else {
        return store.as_bits(body).is_none();
    };
    match (form, store.operands(operands)) {
        (Form::Apply(If), &[condition, then, otherwise]) => {
            !uses(condition)
                && only_extends(store, then, total)
                && only_extends(store, otherwise, total)
        }
        (Form::Apply(ListConcat | StrConcat), &[left, right]) if !uses(right) => {
            only_extends(store, left, total)
        }
        (Form::Apply(ListConcat | StrConcat), &[left, right]) => {
            !uses(left) && only_extends(store, right, total)
        }
        _ => !uses(body),
    }
}

/// Makes `pieces` spell `step`, in which `total` stands for them. `None` if a piece is not known.
fn add_pieces(
    store: &Store,
    step: ValueId,
    total: Symbol,
    pieces: &mut VecDeque<ValueId>,
) -> Option<()> {
    match store.node(step) {
        _ if step.is_concrete() => *pieces = VecDeque::from([step]),
        Node::Variable(name) if name == total => {}
        Node::Compound(Form::Apply(ListConcat | StrConcat), operands) => {
            match *store.operands(operands) {
                [inner, after] if after.is_concrete() => {
                    add_pieces(store, inner, total, pieces)?;
                    pieces.push_back(after);
                }
                [before, inner] if before.is_concrete() => {
                    add_pieces(store, inner, total, pieces)?;
                    pieces.push_front(before);
                }
                _ => return None,
            }
        }
        _ => return None,
    }
    Some(())
}

fn join(store: &mut Store, pieces: &[ValueId]) -> std::result::Result<Option<ValueId>, Limit> {
    let first = *known!(pieces.first());
    if store.as_list(first).is_some() {
        let mut items = Vec::new();
        for &piece in pieces {
            items.extend_from_slice(known!(store.as_list(piece)));
            Limit::ListLength.check(items.len())?;
        }
        return Ok(Some(store.list(store.element_type(first), &items)?));
    }
    let (mut text, mut quoting) = (Vec::new(), Quoting::Plain);
    for &piece in pieces {
        let (more, own) = known!(store.as_string(piece));
        text.extend_from_slice(more);
        quoting = quoting.max(own);
        Limit::StringLength.check(text.len())?;
    }
    Ok(Some(store.string(text, quoting)?))
}
