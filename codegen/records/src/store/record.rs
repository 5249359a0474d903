//! Records, classes and their parameters.

use std::sync::Arc;

use index_vec::Idx;
use smallvec::SmallVec;
use tdgen_syntax::Span;

use super::ids::id;
use super::{ClassId, EventId, Layout, Mentions, Origin, Parents, Symbol, TypeId, ValueId};

id! {
    /// A def, numbered in the order in which defs are made.
    DefId
}

/// Defs by name. Names made together are used together, so a vector beats a hash table.
#[derive(Debug, Default)]
pub(crate) struct DefNames(Vec<Option<DefId>>);

impl DefNames {
    #[inline]
    pub(crate) fn get(&self, name: Symbol) -> Option<DefId> {
        *self.0.get(name.index())?
    }

    /// The def that has `name`, which is `def` unless another had it first.
    pub(crate) fn claim(&mut self, name: Symbol, def: DefId) -> DefId {
        self.0.resize(self.0.len().max(name.index() + 1), None);
        *self.0[name.index()].get_or_insert(def)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Symbol, DefId)> {
        self.0
            .iter()
            .enumerate()
            .filter_map(|(index, &def)| Some((Symbol::from_usize(index), def?)))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = Symbol> {
        self.iter().map(|(name, _)| name)
    }
}

/// A def, a class, or a def that waits in a multiclass or a loop.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// A string, once a def is complete.
    pub name: ValueId,
    pub is_anonymous: bool,
    pub parents: Parents,
    pub layout: Arc<Layout>,
    /// By slot.
    pub values: Vec<ValueId>,
    /// What is still to be checked when the record is complete.
    pub checks: Vec<Check>,
    pub origin: Origin,
    /// The latest thing that happened to it, if history is being kept.
    pub history: Option<EventId>,
}

impl Record {
    /// The first slot from `start` on whose value mentions any of `wanted`.
    #[inline]
    pub(crate) fn next_mentioning(&self, wanted: Mentions, start: usize) -> Option<usize> {
        // Most do not, and the compiler can test a group of them at once.
        let (groups, _) = self.values[start..].as_chunks::<8>();
        let is_clear = |group: &&[ValueId; 8]| !ValueId::mentions_of(*group).intersects(wanted);
        let start = start + 8 * groups.iter().take_while(is_clear).count();
        let found =
            self.values[start..].iter().position(|value| value.mentions().intersects(wanted));
        Some(start + found?)
    }

    /// What a copy costs.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Record>() + size_of_val(&self.values[..]) + size_of_val(&self.checks[..])
    }
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Check {
    pub span: Span,
    pub condition: Option<ValueId>,
    pub message: ValueId,
}

#[derive(Debug)]
pub(crate) struct Class {
    pub template: Template,
    /// The type of its instances.
    pub ty: TypeId,
    /// Its whole definition.
    pub span: Span,
    /// Its fields, in terms of its parameters.
    pub record: Record,
}

/// What a class and a multiclass have in common.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub name: Symbol,
    /// The variable that `NAME` means in its body.
    pub instance_name: Symbol,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Parameter {
    /// As it is written.
    pub name: Symbol,
    /// `Class:name` or `Multiclass::name`, which no other variable is called.
    pub variable: Symbol,
    pub ty: TypeId,
    /// The variable as a value.
    pub reference: ValueId,
    pub default: ValueId,
    /// Whether the default is too incomplete to stand in for an argument.
    pub is_required: bool,
    pub is_used: bool,
    pub span: Span,
}

/// Which parameter an argument is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub parameter: u16,
    /// `C<1>` and `C<n = 1>` are different records.
    pub is_named: bool,
}

/// A class instantiation without its values.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub class: ClassId,
    pub keys: SmallVec<[Key; 4]>,
}
