//! Values.

use std::fmt;

use tdgen_threads::with_stack;

use super::{FromValue, Record, identified_by};
use crate::limits::PRINTING_STACK_BYTES;
use crate::store::{self, DagParts, Form, Node, Run, Store, ValueId};

/// Values that nest deeper than this are printed on a stack of their own.
const SHALLOW: usize = 50;

/// A value. It prints as in the record dump, and equal values are `==`.
#[derive(Clone, Copy)]
pub struct Value<'r> {
    store: &'r Store,
    handle: Handle,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Handle {
    Stored(ValueId),
    /// One bit of a value that is not known. Such a bit need not be in the store.
    BitOf(ValueId, u16),
}

/// What a [`Value`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind<'r> {
    /// `?`
    Unset,
    /// A `bit`.
    Bit(bool),
    /// An `int`.
    Int(i64),
    /// A `string` or `code`. It is UTF-8 unless its file was not, or `!substr` has split a character.
    String(&'r [u8]),
    /// `bits`.
    Bits(Bits<'r>),
    /// A `list`.
    List(List<'r>),
    /// A `dag`.
    Dag(Dag<'r>),
    /// A def.
    Record(Record<'r>),
    /// A reference to a field that has no value, such as an operand in an encoding.
    Variable(&'r str),
    /// One bit of such a field.
    VariableBit {
        /// The field.
        name: &'r str,
        /// The bit, counted from the least significant.
        index: u32,
    },
    /// Any other expression that could not be evaluated.
    Expression,
}

/// A row of bits, each of which is 0, 1, `?` or a reference.
#[derive(Clone, Copy)]
pub struct Bits<'r> {
    value: Value<'r>,
    runs: &'r [Run],
}

/// A list.
#[derive(Clone, Copy)]
pub struct List<'r> {
    value: Value<'r>,
    items: &'r [ValueId],
}

/// An operator with arguments, any of which may have a name.
#[derive(Clone, Copy)]
pub struct Dag<'r> {
    value: Value<'r>,
    parts: DagParts<'r>,
}

/// An argument of a [`Dag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DagArg<'r> {
    /// Its name, without the `$`.
    pub name: Option<&'r str>,
    /// Its value, which is `?` if it is only a name.
    pub value: Value<'r>,
}

identified_by!(Value.handle, Bits.value, List.value, Dag.value);

impl<'r> Value<'r> {
    pub(super) fn new(store: &'r Store, id: ValueId) -> Self {
        let handle = match (!id.is_concrete()).then(|| store.run_of(id)) {
            Some(Run::Part { of, from, .. }) => Handle::BitOf(of, from),
            _ => Handle::Stored(id),
        };
        Value { store, handle }
    }

    /// What it is, with its content.
    pub fn kind(self) -> ValueKind<'r> {
        let store = self.store;
        let id = match self.handle {
            Handle::Stored(id) => id,
            Handle::BitOf(of, index) => {
                let Node::Variable(name) = store.node(of) else { return ValueKind::Expression };
                return ValueKind::VariableBit { name: store.text(name), index: index.into() };
            }
        };
        match store.node(id) {
            Node::Unset => ValueKind::Unset,
            Node::Bit(set) => ValueKind::Bit(set),
            Node::Int(number) => ValueKind::Int(number),
            Node::String(text, _) => ValueKind::String(store.bytes(text)),
            Node::Def(def) => ValueKind::Record(Record::def(store, def)),
            Node::Variable(name) => ValueKind::Variable(store.text(name)),
            Node::Bits(runs) => ValueKind::Bits(Bits { value: self, runs: store.runs(runs) }),
            Node::Compound(Form::List, items) => {
                ValueKind::List(List { value: self, items: store.operands(items) })
            }
            Node::Compound(..) | Node::AnonymousName(_) => store
                .as_dag(id)
                .map_or(ValueKind::Expression, |parts| ValueKind::Dag(Dag { value: self, parts })),
        }
    }

    /// The value as any type that implements [`FromValue`], if it is one.
    pub fn get<T: FromValue<'r>>(self) -> Option<T> {
        T::from_value(self)
    }

    pub(super) fn described(self) -> String {
        match self.handle {
            Handle::Stored(id) if self.store.depth_of(id) <= SHALLOW => {
                self.store.describe_value(id)
            }
            _ => "an expression".to_owned(),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Handle::Stored(id) | Handle::BitOf(id, _)) = self.handle;
        let print = || match self.handle {
            Handle::BitOf(of, from) if self.store.require_printable(of).is_ok() => {
                self.store.printed(|printer| printer.bit(Run::Part { of, from, len: 1 }))
            }
            _ => self.store.in_full(id),
        };
        match self.store.depth_of(id) <= SHALLOW {
            true => f.pad(&print()),
            false => f.pad(&with_stack(PRINTING_STACK_BYTES, print)),
        }
    }
}

impl<'r> Bits<'r> {
    /// How many there are.
    pub fn len(self) -> usize {
        self.runs.iter().map(|run| usize::from(run.len())).sum()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.runs.is_empty()
    }

    /// The bits, least significant first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'r>> + ExactSizeIterator {
        let store = self.value.store;
        let handle = |bit| match bit {
            Run::Known { bits, .. } => Handle::Stored(ValueId::bit(bits != 0)),
            Run::Unset { .. } => Handle::Stored(ValueId::UNSET),
            Run::Whole(bit) => Handle::Stored(bit),
            Run::Part { of, from, .. } => Handle::BitOf(of, from),
        };
        let mut handles = Vec::with_capacity(self.len());
        handles.extend(self.runs.iter().flat_map(|run| run.split()).map(handle));
        handles.into_iter().map(move |handle| Value { store, handle })
    }

    /// The number that they spell, if all are known and it fits.
    pub fn to_u64(self) -> Option<u64> {
        // Known bits come in runs of 32.
        let (low, high) = self.runs.split_at(self.runs.len().min(2));
        let fits = high.iter().all(|run| matches!(run, Run::Known { bits: 0, .. }));
        store::number_in(low).filter(|_| fits)
    }
}

impl<'r> List<'r> {
    /// How many elements it has.
    pub fn len(self) -> usize {
        self.items.len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.items.is_empty()
    }

    /// Its elements.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Value<'r>> + ExactSizeIterator {
        self.items.iter().map(move |&item| Value::new(self.value.store, item))
    }
}

impl<'r> Dag<'r> {
    fn label(self, label: ValueId) -> Option<&'r str> {
        self.value.store.as_symbol(label).map(|name| self.value.store.text(name))
    }

    /// Its operator, which is usually a record.
    pub fn operator(self) -> Value<'r> {
        Value::new(self.value.store, self.parts.operator)
    }

    /// The name of its operator, without the `$`.
    pub fn name(self) -> Option<&'r str> {
        self.label(self.parts.label)
    }

    /// How many arguments it has.
    pub fn len(self) -> usize {
        self.parts.arguments.len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.parts.arguments.is_empty()
    }

    /// Its arguments.
    pub fn args(self) -> impl DoubleEndedIterator<Item = DagArg<'r>> + ExactSizeIterator {
        let pairs = self.parts.arguments.iter().zip(self.parts.labels);
        pairs.map(move |(&value, &label)| DagArg {
            name: self.label(label),
            value: Value::new(self.value.store, value),
        })
    }
}

macro_rules! shown_as_value {
    ($($view:ident),*) => {$(
        impl fmt::Display for $view<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.value, f)
            }
        }
    )*};
}
shown_as_value!(Bits, List, Dag);
