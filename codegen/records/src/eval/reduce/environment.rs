//! The two sources of values for variables: bindings, and the fields of a def.

use std::sync::Arc;

use smallvec::SmallVec;

use super::pass::{Environment, Pass};
use super::state::Reducer;
use crate::eval::report::Result;
use crate::store::{DefId, Layout, Mentions, Record, Store, Symbol, ValueId};

/// How far the value of a variable has been substituted. That happens when it is first needed,
/// so a default that is never read makes no records.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Untouched,
    Underway,
    Done,
}

#[derive(Clone, Copy)]
struct Binding {
    name: Symbol,
    value: ValueId,
    progress: Progress,
}

/// Template arguments and iterators.
#[derive(Clone, Default)]
pub(in crate::eval) struct Bindings {
    bindings: SmallVec<[Binding; 8]>,
    kinds: Mentions,
    underway: usize,
}

impl Bindings {
    #[inline]
    pub(super) fn of_kinds(kinds: Mentions) -> Self {
        Bindings { bindings: SmallVec::new(), kinds, underway: 0 }
    }

    /// Binds a variable of one of its kinds, which is not bound yet.
    #[inline(always)]
    pub(super) fn add(&mut self, name: Symbol, value: ValueId) {
        self.bindings.push(Binding { name, value, progress: Progress::Untouched });
    }

    #[inline]
    pub(in crate::eval) fn bind(&mut self, name: Symbol, value: ValueId, kinds: Mentions) {
        self.kinds |= kinds;
        match self.bindings.iter_mut().find(|binding| binding.name == name) {
            Some(hidden) => hidden.value = value,
            None => self.add(name, value),
        }
    }

    /// Gives the variables new values, in the order in which they were bound.
    #[inline(always)]
    pub(super) fn rebind<const N: usize>(&mut self, values: [ValueId; N]) {
        for (binding, value) in self.bindings.iter_mut().zip(values) {
            (binding.value, binding.progress) = (value, Progress::Untouched);
        }
    }
}

impl Environment for Bindings {
    const KEEPS_UNSET_BITS: bool = false;

    #[inline]
    fn kinds(&self) -> Mentions {
        self.kinds
    }

    #[inline(always)]
    fn peek(&self, _: &Store, name: Symbol) -> Option<ValueId> {
        let binding = self.bindings.iter().find(|binding| binding.name == name)?;
        Some(binding.value).filter(|value| value.is_concrete())
    }

    #[inline]
    fn lookup(
        reducer: &mut Reducer,
        pass: &mut Pass<Self>,
        name: Symbol,
    ) -> Result<Option<ValueId>> {
        let Bindings { bindings, underway, .. } = &pass.environment;
        let Some(index) = bindings.iter().position(|binding| binding.name == name) else {
            return Ok(None);
        };
        let Binding { value, progress, .. } = bindings[index];
        match progress {
            Progress::Underway => return Ok(None),
            // A value can only refer to other bindings.
            Progress::Untouched if bindings.len() - underway > 1 => {}
            _ => return Ok(Some(value)),
        }
        pass.environment.bindings[index].progress = Progress::Underway;
        pass.environment.underway += 1;
        let stamp = reducer.caches.stamp.advance();
        let value = reducer.substitute_definition(pass, value, Some(stamp))?;
        pass.environment.underway -= 1;
        pass.environment.bindings[index] = Binding { name, value, progress: Progress::Done };
        Ok(Some(value))
    }
}

/// The fields of the def that is being completed.
pub(super) struct Fields {
    def: DefId,
    layout: Arc<Layout>,
    /// By slot, for fields that were not concrete when they were first read. Empty until then.
    results: Vec<Option<Outcome>>,
    /// Whether a field has led back to itself, so that results depend on where they started.
    is_cyclic: bool,
    old_name: ValueId,
    new_name: Option<ValueId>,
}

#[derive(Clone, Copy)]
enum Outcome {
    Underway,
    Done(ValueId),
}

impl Fields {
    pub(super) fn new(def: DefId, record: &Record, new_name: Option<ValueId>) -> Self {
        let layout = Arc::clone(&record.layout);
        Fields {
            def,
            layout,
            results: Vec::new(),
            is_cyclic: false,
            old_name: record.name,
            new_name,
        }
    }

    /// What the field in `slot` comes to, if another field has already needed that.
    #[inline]
    pub(super) fn known(&self, slot: usize) -> Option<ValueId> {
        match self.results.get(slot) {
            Some(&Some(Outcome::Done(value))) if !self.is_cyclic => Some(value),
            _ => None,
        }
    }
}

impl Environment for Fields {
    // An encoding must go on naming the operands that have no value yet.
    const KEEPS_UNSET_BITS: bool = true;

    #[inline]
    fn kinds(&self) -> Mentions {
        Mentions::all()
    }

    #[inline(always)]
    fn peek(&self, store: &Store, name: Symbol) -> Option<ValueId> {
        let slot = self.layout.slot(name)?;
        let value = match self.results.get(slot).copied().flatten() {
            Some(Outcome::Done(result)) => result,
            Some(Outcome::Underway) => return None,
            None => store.defs[self.def].values[slot],
        };
        (value.is_concrete() && value != ValueId::UNSET).then_some(value)
    }

    #[inline]
    fn lookup(
        reducer: &mut Reducer,
        pass: &mut Pass<Self>,
        name: Symbol,
    ) -> Result<Option<ValueId>> {
        let fields = &mut pass.environment;
        let Some(slot) = fields.layout.slot(name) else { return Ok(None) };
        let value = reducer.store.defs[fields.def].values[slot];
        match fields.results.get(slot).copied().flatten() {
            Some(Outcome::Done(result)) => return Ok(Some(result)),
            Some(Outcome::Underway) => {
                fields.is_cyclic = true;
                pass.stop_remembering();
                return Ok(None);
            }
            None if value == ValueId::UNSET => return Ok(None),
            None => {}
        }
        fields.results.resize(fields.layout.fields().len(), None);
        fields.results[slot] = Some(Outcome::Underway);
        let result =
            reducer.outside_arms(|reducer| reducer.substitute_definition(pass, value, None))?;
        pass.environment.results[slot] = Some(Outcome::Done(result));
        Ok(Some(result))
    }

    fn rename(&self, name: ValueId) -> Option<ValueId> {
        self.new_name.filter(|_| name == self.old_name)
    }
}
