//! `!foreach`, `!filter` and `!foldl`.

use smallvec::SmallVec;

use super::dags::Assembly;
use super::{Folded, known};
use crate::eval::environment::Bindings;
use crate::eval::substitute::Pass;
use crate::eval::{Evaluator, Result};
use crate::store::{Mentions, Symbol, TypeId, ValueId};

type Items = SmallVec<[ValueId; 16]>;

/// The variable of an operator.
#[derive(Clone, Copy)]
struct Binder {
    name: Symbol,
    kinds: Mentions,
}

impl Evaluator {
    fn binder(&self, name: ValueId) -> Option<Binder> {
        let name = self.store.as_symbol(name)?;
        Some(Binder { name, kinds: self.scopes.kinds_of_iterator(name) })
    }

    #[inline]
    fn apply(&mut self, body: ValueId, values: &[(Binder, ValueId)]) -> Result<ValueId> {
        let mut bindings = Bindings::default();
        for &(Binder { name, kinds }, value) in values {
            bindings.bind(name, value, kinds);
        }
        let mut pass = Pass::new(self, bindings);
        self.deeper(|this| this.substitute(&mut pass, body))
    }

    pub(super) fn map(
        &mut self,
        ty: TypeId,
        name: ValueId,
        input: ValueId,
        body: ValueId,
    ) -> Folded {
        let binder = known!(self.binder(name));
        let Some(mut items) = self.store.as_list(input).map(Items::from_slice) else {
            return self.map_dag(binder, input, body);
        };
        for item in &mut items {
            *item = self.apply(body, &[(binder, *item)])?;
        }
        Ok(Some(self.store.list(known!(self.store.types.element_of(ty)), &items)?))
    }

    /// Maps the operator and then each argument, going into those that are dags.
    fn map_dag(&mut self, binder: Binder, dag: ValueId, body: ValueId) -> Folded {
        let mut assembly = Assembly::of(known!(self.store.as_dag(dag)));
        let (operator, arguments) = known!(assembly.parts.split_last_mut());
        *operator = self.apply(body, &[(binder, *operator)])?;
        for argument in arguments {
            *argument = match self.map_dag(binder, *argument, body)? {
                Some(nested) => nested,
                None => self.apply(body, &[(binder, *argument)])?,
            };
        }
        assembly.finish(&mut self.store)
    }

    pub(super) fn filter(
        &mut self,
        ty: TypeId,
        name: ValueId,
        list: ValueId,
        test: ValueId,
    ) -> Folded {
        let binder = known!(self.binder(name));
        let mut kept = Items::new();
        for item in Items::from_slice(known!(self.store.as_list(list))) {
            let verdict = self.apply(test, &[(binder, item)])?;
            if known!(self.store.to_int(verdict)) != 0 {
                kept.push(item);
            }
        }
        Ok(Some(self.store.list(known!(self.store.types.element_of(ty)), &kept)?))
    }

    pub(super) fn foldl(
        &mut self,
        start: ValueId,
        list: ValueId,
        names: [ValueId; 2],
        body: ValueId,
    ) -> Folded {
        let items = Items::from_slice(known!(self.store.as_list(list)));
        let (total, each) = (known!(self.binder(names[0])), known!(self.binder(names[1])));
        let step = |so_far, item| self.apply(body, &[(total, so_far), (each, item)]);
        Ok(Some(items.into_iter().try_fold(start, step)?))
    }
}
