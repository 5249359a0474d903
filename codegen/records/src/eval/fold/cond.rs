//! `!cond`.
//!
//! It gives the chosen arm as it stands, as `!if` does. LLVM 22 converts that arm to the type that
//! all the arms share, which can cut a number or lose it. A few programs are only well typed after
//! that conversion, so a run that fails without it is repeated with it.

use super::fault::{Folded, invalid, known};
use crate::store::{Node, Store, TypeId, ValueId};

/// Whether the chosen arm of a `!cond` is converted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) enum Conversion {
    /// It is not, and so far that has made no difference.
    Unneeded,
    /// It is not, and some arm has kept a type of its own.
    Skipped,
    Applied,
}

/// `arms` alternate between condition and value, and `ty` is the type that the values share.
pub(in crate::eval) fn choose(
    store: &mut Store,
    conversion: &mut Conversion,
    ty: TypeId,
    arms: &[ValueId],
) -> Folded {
    for &[condition, value] in arms.as_chunks().0 {
        if known!(store.to_int(condition)) == 0 {
            continue;
        }
        // A bit prints as an `int` does, and an `int` can stand wherever the bit could.
        let is_harmless = ty == TypeId::INT && matches!(store.node(value), Node::Bit(_));
        if is_harmless || *conversion == Conversion::Applied {
            return Ok(store.cast(value, ty)?.or(Some(value)));
        }
        if value != ValueId::UNSET && !store.types.is_a(store.type_of(value), ty) {
            *conversion = Conversion::Skipped;
        }
        return Ok(Some(value));
    }
    Err(invalid("no condition of this `!cond` is true"))
}
