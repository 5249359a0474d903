//! Records and their fields.

use std::fmt;

use index_vec::Idx;
use tdgen_syntax::{Diagnostic, Span};
use tdgen_threads::with_stack;

use super::{FromValue, Type, Value, identified_by};
use crate::limits::EVALUATION_STACK_BYTES;
use crate::store::{self, ClassId, DefId, FieldInfo, Store};

/// Names a [`Record`] without borrowing it. Defs come first, in the order in which they were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(u32);

impl RecordId {
    /// A number from 0 up with no large gaps, for use as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A def or a class. It prints as its name.
#[derive(Clone, Copy)]
pub struct Record<'r> {
    store: &'r Store,
    id: RecordId,
}

/// A field of a [`Record`]. It prints as `Record.Field`.
#[derive(Clone, Copy)]
pub struct Field<'r> {
    store: &'r Store,
    /// The record, and the slot in it.
    place: (RecordId, u32),
}

identified_by!(Record.id, Field.place);

impl<'r> Record<'r> {
    pub(super) fn new(store: &'r Store, id: RecordId) -> Self {
        Record { store, id }
    }

    pub(super) fn def(store: &'r Store, def: DefId) -> Self {
        Record { store, id: RecordId(def.index() as u32) }
    }

    pub(super) fn class(store: &'r Store, class: ClassId) -> Self {
        Record { store, id: RecordId((store.defs.len() + class.index()) as u32) }
    }

    fn data(self) -> &'r store::Record {
        match self.id.index().checked_sub(self.store.defs.len()) {
            None => &self.store.defs[DefId::from_usize(self.id.index())],
            Some(class) => &self.store.classes[ClassId::from_usize(class)].record,
        }
    }

    /// Its id.
    pub fn id(self) -> RecordId {
        self.id
    }

    /// Its name, which is `anonymous_N` if it was given none.
    pub fn name(self) -> &'r str {
        self.store.as_symbol(self.data().name).map_or("", |name| self.store.text(name))
    }

    /// Whether it was given no name.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Whether it derives from `class`, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        self.store
            .find_class(class)
            .is_some_and(|class| self.store.types.derives(self.data().parents, class))
    }

    /// Its superclasses, each after its own. One that is reached by two paths comes twice.
    pub fn superclasses(self) -> impl DoubleEndedIterator<Item = Record<'r>> + ExactSizeIterator {
        let classes = self.store.types.superclasses(self.data().parents);
        classes.into_iter().map(|class| Record::class(self.store, class))
    }

    /// The classes that it names as its parents, in that order.
    pub fn direct_superclasses(
        self,
    ) -> impl DoubleEndedIterator<Item = Record<'r>> + ExactSizeIterator {
        self.store
            .types
            .direct(self.data().parents)
            .iter()
            .map(|&class| Record::class(self.store, class))
    }

    /// Its fields, in the order of their declaration.
    pub fn fields(self) -> impl DoubleEndedIterator<Item = Field<'r>> + ExactSizeIterator {
        (0..self.data().values.len()).map(move |slot| self.field_in(slot))
    }

    /// The field called `name`.
    pub fn field(self, name: &str) -> Option<Field<'r>> {
        Some(self.field_in(self.data().layout.slot(self.store.find_symbol(name)?)?))
    }

    fn field_in(self, slot: usize) -> Field<'r> {
        Field { store: self.store, place: (self.id, slot as u32) }
    }

    /// The value of the field `name`, as any type that implements [`FromValue`].
    ///
    /// # Errors
    ///
    /// If there is no such field, or its value is not a `T`.
    pub fn get<T: FromValue<'r>>(self, name: &str) -> Result<T, Diagnostic> {
        self.require(name)?.get()
    }

    /// The field called `name`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn require(self, name: &str) -> Result<Field<'r>, Diagnostic> {
        let missing = || {
            self.error(format!("`{self}` has no field `{name}`"))
                .suggest(name, self.fields().map(Field::name))
        };
        self.field(name).ok_or_else(missing)
    }

    /// The place of the `def` or `class` that it comes from.
    pub fn span(self) -> Span {
        self.data().origin.span
    }

    /// An error at this record, with the `defm`s and loops that made it as its trail.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.store.trace_origin(Diagnostic::error(self.span(), message), self.data().origin)
    }

    /// A note whose trail is the `defm`s and loops that made this record and then, given
    /// [`Loader::keep_history`](crate::Loader::keep_history), its classes.
    pub fn explain(self) -> Diagnostic {
        self.explain_slot(None)
    }

    fn explain_slot(self, slot: Option<usize>) -> Diagnostic {
        with_stack(EVALUATION_STACK_BYTES, || crate::output::explain(self.store, self.data(), slot))
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl<'r> Field<'r> {
    /// The record that it belongs to.
    pub fn record(self) -> Record<'r> {
        Record::new(self.store, self.place.0)
    }

    fn slot(self) -> usize {
        self.place.1 as usize
    }

    fn info(self) -> &'r FieldInfo {
        &self.record().data().layout.fields()[self.slot()]
    }

    /// Its name.
    pub fn name(self) -> &'r str {
        self.store.text(self.info().name)
    }

    /// Its declared type.
    pub fn ty(self) -> Type<'r> {
        Type::new(self.store, self.info().ty)
    }

    /// Its value.
    pub fn value(self) -> Value<'r> {
        Value::new(self.store, self.record().data().values[self.slot()])
    }

    /// Whether it was declared with the keyword `field`.
    pub fn may_be_unresolved(self) -> bool {
        self.info().may_be_unresolved
    }

    /// Its value, as any type that implements [`FromValue`].
    ///
    /// # Errors
    ///
    /// If the value is not a `T`.
    pub fn get<T: FromValue<'r>>(self) -> Result<T, Diagnostic> {
        let value = self.value();
        value.get().ok_or_else(|| {
            self.error(format!(
                "expected {} in `{self}`, found {}",
                T::description(),
                value.described()
            ))
        })
    }

    /// An error at its record, whose trail ends at the field's declaration.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        self.record()
            .error(message)
            .note(self.info().span, format!("`{}` is declared here", self.name()))
    }

    /// A note that gives its value. The trail is the `defm`s and loops that made its record and
    /// then, given [`Loader::keep_history`](crate::Loader::keep_history), each declaration, `let`
    /// and argument that set it, in order.
    pub fn explain(self) -> Diagnostic {
        self.record().explain_slot(Some(self.slot()))
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.record(), self.name())
    }
}
