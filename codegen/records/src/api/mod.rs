//! The public views of the store.

mod descendants;
mod from_value;
mod record;
mod records;
mod ty;
mod value;

pub use from_value::FromValue;
pub use record::{Field, Record, RecordId};
pub use records::Records;
pub use ty::{Type, TypeKind};
pub use value::{Bits, Dag, DagArg, List, Value, ValueKind};

/// Makes a view compare and hash by `$key`, which tells apart the views of one [`Records`].
macro_rules! identified_by {
    ($($view:ident.$key:ident),*) => {$(
        impl PartialEq for $view<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.$key == other.$key
            }
        }

        impl Eq for $view<'_> {}

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.$key.hash(state);
            }
        }

        impl std::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    )*};
}
use identified_by;
