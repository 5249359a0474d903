//! Typed indices into a target's tables.

/// A dense index into one of a target's tables.
pub trait Id: Copy {
    /// The id at `index`, if the table is that long.
    fn from_index(index: usize) -> Option<Self>;

    /// The position in the table.
    fn index(self) -> usize;
}

/// Declares an id type whose entries have the [`Names`](crate::tables::Names) given.
macro_rules! named_id {
    ($(#[$doc:meta])* $id:ident<$target:ident: $bound:ident>($repr:ty) in $names:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id<$target>($repr, core::marker::PhantomData<$target>);

        impl<$target> $id<$target> {
            /// For generated code, which knows `index` to be in range.
            #[doc(hidden)]
            #[inline]
            pub const fn at(index: $repr) -> Self {
                Self(index, core::marker::PhantomData)
            }

            /// The position in the table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// The position, as the tables hold it.
            #[allow(dead_code, reason = "not every kind of id is searched for")]
            #[inline]
            pub(crate) const fn raw(self) -> $repr {
                self.0
            }
        }

        #[allow(clippy::cast_possible_truncation, reason = "a table's length fits its ids")]
        impl<$target: $bound> $id<$target> {
            /// Every entry of the table, in order.
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..$names.count()).map(|index| Self::at(index as $repr))
            }

            /// The entry at `index`, if the table is that long.
            pub fn from_index(index: usize) -> Option<Self> {
                (index < $names.count()).then(|| Self::at(index as $repr))
            }

            /// The entry with exactly this name.
            pub fn from_name(name: &str) -> Option<Self> {
                Self::from_index($names.position(name)?)
            }

            /// The name, as the definitions spell it.
            pub fn name(self) -> &'static str {
                $names.get(self.index())
            }
        }

        impl<$target: $bound> $crate::Id for $id<$target> {
            fn from_index(index: usize) -> Option<Self> {
                Self::from_index(index)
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
