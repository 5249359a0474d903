//! Types.

use std::fmt;

use super::{Record, identified_by};
use crate::store::{self, Store, TypeId};

/// The type of a field. It prints as it is written.
#[derive(Clone, Copy)]
pub struct Type<'r> {
    store: &'r Store,
    id: TypeId,
}

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeKind<'r> {
    /// `bit`
    Bit,
    /// `bits<width>`
    Bits(u32),
    /// `int`
    Int,
    /// `string` or `code`
    String,
    /// `dag`
    Dag,
    /// `list<element>`
    List(Type<'r>),
    /// Records that derive from all of these classes.
    Record(Vec<Record<'r>>),
}

identified_by!(Type.id);

impl<'r> Type<'r> {
    pub(super) fn new(store: &'r Store, id: TypeId) -> Self {
        Type { store, id }
    }

    /// What it is.
    pub fn kind(self) -> TypeKind<'r> {
        match &self.store.types[self.id] {
            store::Type::Bit => TypeKind::Bit,
            &store::Type::Bits(width) => TypeKind::Bits(width.into()),
            store::Type::Int => TypeKind::Int,
            store::Type::String => TypeKind::String,
            store::Type::Dag => TypeKind::Dag,
            &store::Type::List(element) => TypeKind::List(Type::new(self.store, element)),
            store::Type::Record(classes) => TypeKind::Record(
                classes.iter().map(|&class| Record::class(self.store, class)).collect(),
            ),
            // No field has this type.
            store::Type::None => TypeKind::Record(Vec::new()),
        }
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.store.type_name(self.id))
    }
}
