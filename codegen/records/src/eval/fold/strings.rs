//! Operations on strings.

use memchr::memmem;
use smallvec::SmallVec;

use super::fault::{Fault, Folded, invalid, known};
use crate::limits::Limit;
use crate::output::Printer;
use crate::store::{Node, Quoting, Store, TypeId, ValueId};

#[inline(never)]
pub(in crate::eval) fn concat(store: &mut Store, left: ValueId, right: ValueId) -> Folded {
    let (Node::String(first, first_quoting), Node::String(second, second_quoting)) =
        (store.node(left), store.node(right))
    else {
        return Ok(None);
    };
    let text = store.concatenation(first, second)?;
    Ok(Some(store.quoted(text, first_quoting.max(second_quoting))?))
}

#[inline(never)]
pub(in crate::eval) fn recase(
    store: &mut Store,
    value: ValueId,
    change: fn(&[u8]) -> Vec<u8>,
) -> Folded {
    let text = change(known!(store.as_string(value)).0);
    Ok(Some(store.string(text, Quoting::Plain)?))
}

#[inline(never)]
pub(in crate::eval) fn repr(store: &mut Store, value: ValueId) -> Folded {
    known!(value.is_concrete().then_some(()));
    let mut text = Vec::new();
    let mut printer = Printer::bounded(store, &mut text, Limit::StringLength.most());
    match value.as_def() {
        Some(def) => printer.record(&store.defs[def], &[]),
        None => printer.value(value),
    }
    Ok(Some(store.string(text, Quoting::Plain)?))
}

#[inline(never)]
pub(in crate::eval) fn interleave(store: &mut Store, list: ValueId, separator: ValueId) -> Folded {
    let (items, (separator, _)) = (known!(store.as_list(list)), known!(store.as_string(separator)));
    let holds_strings = store.element_type(list) == TypeId::STRING;
    let (mut text, mut quoting) = (Vec::new(), Quoting::Plain);
    for (index, &item) in items.iter().enumerate() {
        if index > 0 {
            text.extend_from_slice(separator);
        }
        if holds_strings {
            let (piece, own) = known!(store.as_string(item));
            text.extend_from_slice(piece);
            // As in LLVM, the first item has no say in the quoting.
            quoting = if index > 0 { quoting.max(own) } else { quoting };
        } else {
            text.extend_from_slice(
                itoa::Buffer::new().format(known!(store.to_int(item))).as_bytes(),
            );
        }
        Limit::StringLength.check(text.len())?;
    }
    store.meter.work(store.children(list).count())?;
    Ok(Some(store.string(text, quoting)?))
}

/// `!subst` on three strings, three defs or, by their names alone, three variables.
pub(in crate::eval) fn subst(
    store: &mut Store,
    ty: TypeId,
    target: ValueId,
    replacement: ValueId,
    subject: ValueId,
) -> Folded {
    Ok(Some(match [target, replacement, subject].map(|value| store.node(value)) {
        [Node::Def(_), Node::Def(_), Node::Def(_)] => {
            if subject == target {
                replacement
            } else {
                subject
            }
        }
        [Node::Variable(target), Node::Variable(new), Node::Variable(old)] => match old == target {
            true => store.variable(new, ty, replacement.mentions())?,
            false => store.variable(old, ty, subject.mentions())?,
        },
        [Node::String(target, _), Node::String(replacement, _), Node::String(subject, _)] => {
            let text =
                replace(store.bytes(subject), store.bytes(target), store.bytes(replacement))?;
            store.string(text, Quoting::Plain)?
        }
        _ => return Ok(None),
    }))
}

fn replace(subject: &[u8], target: &[u8], replacement: &[u8]) -> Result<Vec<u8>, Fault> {
    if target.is_empty() {
        return Err(invalid("`!subst` cannot replace the empty string"));
    }
    let (mut text, mut copied) = (Vec::with_capacity(subject.len()), 0);
    for found in memmem::find_iter(subject, target) {
        text.extend_from_slice(&subject[copied..found]);
        text.extend_from_slice(replacement);
        copied = found + target.len();
        Limit::StringLength.check(text.len())?;
    }
    text.extend_from_slice(&subject[copied..]);
    Ok(text)
}

/// The bytes of `text` from `start` on.
fn suffix(text: &[u8], start: i64) -> Result<&[u8], Fault> {
    let rest = usize::try_from(start).ok().and_then(|start| text.get(start..));
    rest.ok_or_else(|| {
        invalid(format!("the position {start} is outside a string of {} bytes", text.len()))
    })
}

pub(in crate::eval) fn substr(
    store: &mut Store,
    text: ValueId,
    start: ValueId,
    length: ValueId,
) -> Folded {
    let (text, quoting) = known!(store.as_string(text));
    let (start, length) = (known!(store.as_int(start)), known!(store.as_int(length)));
    let rest = suffix(text, start)?;
    let length =
        u64::try_from(length).map_err(|_| invalid(format!("the length {length} is negative")))?;
    let part = SmallVec::<[u8; 128]>::from_slice(&rest[..length.min(rest.len() as u64) as usize]);
    Ok(Some(store.string(part, quoting)?))
}

pub(in crate::eval) fn find(
    store: &mut Store,
    text: ValueId,
    needle: ValueId,
    start: ValueId,
) -> Folded {
    let ((text, _), (needle, _)) = (known!(store.as_string(text)), known!(store.as_string(needle)));
    let start = known!(store.as_int(start));
    let rest = suffix(text, start)?;
    let found = memmem::find(rest, needle);
    store.meter.scan(found.unwrap_or(rest.len()))?;
    Ok(Some(store.int(found.map_or(-1, |offset| start + offset as i64))?))
}
