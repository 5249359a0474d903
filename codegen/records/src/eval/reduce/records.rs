//! Operations that look at records.

use super::pass::Stage;
use super::state::Reducer;
use crate::eval::fold::{Fault, Folded, Problem, invalid, known};
use crate::store::{DefId, Head, Quoting, Store, Symbol, Type, TypeId, ValueId};

pub(super) fn is_a(store: &Store, value: ValueId, ty: TypeId) -> Option<ValueId> {
    let own = store.type_of(value);
    if store.types.converts(own, ty) {
        return Some(ValueId::truth(true));
    }
    // What is not yet known may turn out to be a record of a narrower class.
    let may_become = store.types.is_record(ty) && !value.is_concrete();
    (value != ValueId::UNSET && !may_become).then_some(ValueId::truth(false))
}

impl Reducer {
    /// The def called `name`. The one being completed counts only at the last stage.
    fn def_named(&mut self, stage: Stage, name: Symbol) -> Option<DefId> {
        let is_it = |&own: &DefId| {
            stage == Stage::Last && self.store.defs[own].name == ValueId::string(name)
        };
        let found =
            self.store.def_names.get(name).or_else(|| self.context.subject?.def.filter(is_it));
        self.caches.open_questions += u64::from(found.is_none());
        found
    }

    fn is_being_completed(&self, def: DefId) -> bool {
        self.context.subject.is_some_and(|subject| subject.def == Some(def))
    }

    /// `record.name`, if that is known.
    #[inline(always)]
    pub(super) fn readable_field(&self, record: ValueId, name: Symbol) -> Option<ValueId> {
        let fields =
            &self.store.defs[record.as_def().filter(|&def| !self.is_being_completed(def))?];
        Some(fields.values[fields.layout.slot(name)?]).filter(|value| value.is_concrete())
    }

    pub(super) fn field_of(&mut self, record: ValueId, name: Symbol, head: Head) -> Folded {
        if let Some(known) = self.readable_field(record, name) {
            return Ok(Some(known));
        }
        let def = known!(record.as_def());
        let complaint = match self.store.defs[def].layout.field(name) {
            _ if self.is_being_completed(def) => "cannot read, through its own name, its field",
            None => "has no field",
            // It stays as it is written, but now with the type that this def gives the field.
            Some(field) => {
                return Ok(Some(self.store.compound(Head { ty: field.ty, ..head }, &[record])?));
            }
        };
        Err(invalid(format!(
            "`{}` {complaint} `{}`",
            self.store.unquoted(record),
            self.store.text(name)
        )))
    }

    pub(super) fn cast(&mut self, stage: Stage, value: ValueId, ty: TypeId) -> Folded {
        let store = &mut self.store;
        if ty == TypeId::STRING {
            if let Some(def) = value.as_def() {
                return Ok(store.as_symbol(store.defs[def].name).map(ValueId::string));
            }
            if let Some(number) = store.to_int(value) {
                return Ok(Some(store.string(itoa::Buffer::new().format(number), Quoting::Plain)?));
            }
        }
        match store.as_symbol(value) {
            Some(name) if store.types.is_record(ty) => self.cast_name(stage, name, ty),
            _ => Ok(store.convert(value, ty)?),
        }
    }

    fn cast_name(&mut self, stage: Stage, name: Symbol, ty: TypeId) -> Folded {
        let found = self.def_named(stage, name);
        let store = &self.store;
        match found.map(ValueId::def) {
            Some(def) if store.types.is_a(store.type_of(def), ty) => Ok(Some(def)),
            Some(def) => Err(invalid(format!(
                "expected `{}`, found {}",
                store.type_name(ty),
                store.describe_value(def)
            ))),
            None if stage == Stage::Early => Ok(None),
            None => {
                self.report.require_not_lost(store, name)?;
                let known = store.def_names.names().map(|other| store.text(other));
                let suggestion = tdgen_syntax::nearest(store.text(name), known).map(str::to_owned);
                let message = format!("there is no def `{}`", store.text(name));
                Err(Fault::Invalid(Box::new(Problem { message, suggestion })))
            }
        }
    }

    pub(super) fn exists(&mut self, stage: Stage, name: ValueId, ty: TypeId) -> Option<ValueId> {
        match self.def_named(stage, self.store.as_symbol(name)?) {
            Some(def) => Some(ValueId::truth(
                self.store.types.is_a(self.store.type_of(ValueId::def(def)), ty),
            )),
            None => (stage == Stage::Last).then_some(ValueId::truth(false)),
        }
    }

    /// In a record, `!instances` waits until the record is completed.
    pub(super) fn instances_of(&mut self, stage: Stage, pattern: ValueId, ty: TypeId) -> Folded {
        self.caches.open_questions += 1;
        let pattern = known!(
            self.store
                .as_symbol(pattern)
                .filter(|_| stage == Stage::Last || self.context.subject.is_none())
        );
        let store = &mut self.store;
        let pattern = self.caches.patterns.compiled(store, pattern)?;
        store.meter.work(16 * store.defs.len())?;
        let (mut items, mut outcome) = (Vec::new(), Ok(()));
        store.metered(|store, meter| {
            let Type::Record(classes) = &store.types[ty] else { return };
            let mut keep = |name: &[u8]| {
                let found = outcome.and_then(|()| pattern.is_match(name, meter));
                outcome = found.map(drop);
                found == Ok(true)
            };
            let defs = classes.iter().flat_map(|&class| store.defs_of(class, &mut keep));
            items.extend(defs.map(ValueId::def));
        });
        outcome?;
        Ok(Some(store.list(ty, &items)?))
    }
}
