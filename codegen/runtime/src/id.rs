//! Typed indices into a target's tables.

use crate::Target;

/// A dense index into one of a target's tables.
pub trait Id: Copy {
    /// The target that it belongs to.
    type Target: Target;

    /// The id at `index` in the table of `target`, if that is so long.
    fn from_index_in(target: Self::Target, index: usize) -> Option<Self>;

    /// The id at `index`, if the table is that long.
    fn from_index(index: usize) -> Option<Self> {
        Self::from_index_in(Self::Target::MARKER, index)
    }

    /// The position in the table.
    fn index(self) -> usize;
}

/// Declares an id type whose entries have the [`Names`](crate::tables::Names) given.
macro_rules! named_id {
    ($(#[$doc:meta])* $id:ident<$target:ident: $bound:ident>($repr:ty) in $table:ident.$names:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(unreachable_pub, reason = "not every kind of id is public")]
        pub struct $id<$target>($repr, $target);

        #[allow(dead_code, unreachable_pub, reason = "not every kind of id is public")]
        impl<$target: Copy> $id<$target> {
            #[inline(always)]
            pub(crate) const fn of(target: $target, index: $repr) -> Self {
                Self(index, target)
            }

            /// The position in the table.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The position, as the tables hold it.
            #[inline(always)]
            pub(crate) const fn raw(self) -> $repr {
                self.0
            }

            /// The target that it belongs to.
            #[inline(always)]
            pub const fn target(self) -> $target {
                self.1
            }
        }

        #[allow(dead_code, unreachable_pub, reason = "not every kind of id is public")]
        #[allow(clippy::cast_possible_truncation, reason = "a table's length fits its ids")]
        impl<$target: $bound> $id<$target> {
            /// For generated code, which knows `index` to be in range.
            #[doc(hidden)]
            #[inline]
            pub const fn at(index: $repr) -> Self {
                Self(index, $target::MARKER)
            }

            /// Every entry of the table, in order.
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                Self::all_in($target::MARKER)
            }

            /// The entry at `index`, if the table is that long.
            pub fn from_index(index: usize) -> Option<Self> {
                Self::from_index_in($target::MARKER, index)
            }

            /// The entry with exactly this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::from_name_in($target::MARKER, name)
            }

            /// As [`all`](Self::all), for a target that is known only at run time.
            pub fn all_in(target: $target) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..target.$table().$names.count()).map(move |index| Self(index as $repr, target))
            }

            /// As [`from_index`](Self::from_index), for a target that is known only at run time.
            #[inline]
            pub fn from_index_in(target: $target, index: usize) -> Option<Self> {
                (index < target.$table().$names.count()).then_some(Self(index as $repr, target))
            }

            /// As [`from_name`](Self::from_name), for a target that is known only at run time.
            #[inline]
            pub fn from_name_in(target: $target, name: &str) -> Option<Self> {
                Some(Self(target.$table().$names.position(name)? as $repr, target))
            }

            /// The name, as the definitions spell it.
            #[inline]
            pub fn name(self) -> &'static str {
                self.1.$table().$names.get(self.index())
            }
        }

        impl<$target: $bound> $crate::Id for $id<$target> {
            type Target = $target;

            fn from_index_in(target: $target, index: usize) -> Option<Self> {
                Self::from_index_in(target, index)
            }

            fn index(self) -> usize {
                self.index()
            }
        }

        impl<$target: $bound> core::fmt::Display for $id<$target> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl<$target: $bound> core::fmt::Debug for $id<$target> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named_id;
