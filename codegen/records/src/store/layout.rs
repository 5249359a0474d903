//! The names and types of a record's fields, shared by all records that have the same.

use index_vec::Idx;
use tdgen_syntax::Span;

use super::ids::id;
use super::interner::{Digest, Interner};
use super::{Symbol, TypeId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct FieldInfo {
    pub name: Symbol,
    pub ty: TypeId,
    /// Its first declaration.
    pub span: Span,
    /// Declared with `field`.
    pub may_be_unresolved: bool,
}

id! {
    /// A position in a layout.
    Slot
}

/// Fields in the order of their declaration. A field's position is its slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    fields: Vec<FieldInfo>,
    slots: Interner<Slot>,
}

impl Layout {
    /// What a field costs in each layout that has it.
    pub(crate) const FIELD_BYTES: usize = size_of::<FieldInfo>() + Interner::<Slot>::ENTRY_BYTES;

    #[inline]
    pub(crate) fn fields(&self) -> &[FieldInfo] {
        &self.fields
    }

    #[inline(always)]
    pub(crate) fn slot(&self, name: Symbol) -> Option<usize> {
        self.slots.find(Digest::of_id(name), |_| true).map(Slot::index)
    }

    pub(crate) fn field(&self, name: Symbol) -> Option<&FieldInfo> {
        self.slot(name).map(|slot| &self.fields[slot])
    }

    /// The slots as a record prints them: those declared with `field` first.
    #[inline]
    pub(crate) fn print_order(&self) -> impl Iterator<Item = usize> {
        let slots = |wanted| {
            (0..self.fields.len())
                .filter(move |&slot| self.fields[slot].may_be_unresolved == wanted)
        };
        slots(true).chain(slots(false))
    }

    /// Adds a field whose name is new.
    pub(crate) fn push(&mut self, field: FieldInfo) {
        self.slots.insert(Digest::of_id(field.name), Slot::from_usize(self.fields.len()));
        self.fields.push(field);
    }
}
