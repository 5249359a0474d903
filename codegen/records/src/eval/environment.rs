//! Where a substitution gets the values of variables.

use std::sync::Arc;

use smallvec::SmallVec;

use super::substitute::Pass;
use super::{Evaluator, Result};
use crate::store::{DefId, Layout, Mentions, Record, Store, Symbol, ValueId};

pub(super) trait Environment: Sized {
    /// Whether a bit that comes to `?` stays as it was written.
    const KEEPS_UNSET_BITS: bool;

    /// The kinds of variable that it may have values for.
    fn kinds(&self) -> Mentions;

    /// The value of a variable, if it is concrete and so needs no work.
    fn peek(&self, store: &Store, name: Symbol) -> Option<ValueId>;

    /// The value of a variable for which `peek` has none, itself substituted.
    fn lookup(
        evaluator: &mut Evaluator,
        pass: &mut Pass<Self>,
        name: Symbol,
    ) -> Result<Option<ValueId>>;

    /// The name that takes the place of an anonymous one.
    fn rename(&self, _name: ValueId) -> Option<ValueId> {
        None
    }
}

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
#[derive(Default)]
pub(super) struct Bindings {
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
    pub(super) fn bind(&mut self, name: Symbol, value: ValueId, kinds: Mentions) {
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
        evaluator: &mut Evaluator,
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
        let stamp = evaluator.stamp.advance();
        let value = evaluator.substitute_definition(pass, value, Some(stamp))?;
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
        evaluator: &mut Evaluator,
        pass: &mut Pass<Self>,
        name: Symbol,
    ) -> Result<Option<ValueId>> {
        let fields = &mut pass.environment;
        let Some(slot) = fields.layout.slot(name) else { return Ok(None) };
        let value = evaluator.store.defs[fields.def].values[slot];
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
        let result = evaluator
            .outside_arms(|evaluator| evaluator.substitute_definition(pass, value, None))?;
        pass.environment.results[slot] = Some(Outcome::Done(result));
        Ok(Some(result))
    }

    fn rename(&self, name: ValueId) -> Option<ValueId> {
        self.new_name.filter(|_| name == self.old_name)
    }
}
