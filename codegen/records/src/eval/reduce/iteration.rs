//! `!foreach`, `!filter`, `!sort` and `!foldl`.

use smallvec::SmallVec;

use super::environment::Bindings;
use super::memo::Memo;
use super::pass::Pass;
use super::state::Reducer;
use crate::eval::fold::{Assembly, Folded, known};
use crate::eval::report::Result;
use crate::store::{Checkpoint, Form, Node, TypeId, ValueId};

type Items = SmallVec<[ValueId; 16]>;

/// The body of an operator, to be evaluated for one value after another.
pub(super) struct Function {
    pass: Pass<Bindings>,
    body: ValueId,
}

impl Reducer {
    #[inline(always)]
    pub(super) fn function<const N: usize>(
        &mut self,
        names: [ValueId; N],
        body: ValueId,
    ) -> Function {
        let names = names.map(|name| self.store.as_symbol(name));
        let kinds = names.iter().flatten().map(|&name| self.kinds_of_iterator(name)).collect();
        let mut function = Function { pass: Pass::new(self, Bindings::of_kinds(kinds)), body };
        for &name in names.iter().flatten() {
            function.pass.environment.add(name, ValueId::UNSET);
        }
        function.pass.expect_few_repeats();
        function
    }

    #[inline(always)]
    pub(super) fn call<const N: usize>(
        &mut self,
        function: &mut Function,
        arguments: [ValueId; N],
    ) -> Result<ValueId> {
        function.pass.environment.rebind(arguments);
        function.pass.restart(self);
        self.deeper(|this| this.substitute(&mut function.pass, function.body))
    }

    /// Calls a function of the one variable `name`. The same body tends to meet the same elements
    /// in record after record, and a concrete result holds for good unless
    /// it depends on which defs there are so far.
    #[inline(always)]
    fn call_with(
        &mut self,
        function: &mut Function,
        name: ValueId,
        element: ValueId,
    ) -> Result<ValueId> {
        let key = [name, function.body, element];
        if let Some(known) = self.caches.mapped.get(key) {
            return Ok(known);
        }
        let open_questions = self.caches.open_questions;
        let result = self.call(function, [element])?;
        if result.is_concrete()
            && !self.context.arms.are_lazy()
            && self.caches.open_questions == open_questions
        {
            self.caches.mapped.set(key, result);
        }
        Ok(result)
    }

    #[inline(never)]
    pub(super) fn map(
        &mut self,
        ty: TypeId,
        name: ValueId,
        input: ValueId,
        body: ValueId,
    ) -> Folded {
        let mut function = self.function([name], body);
        let Node::Compound(Form::List, items) = self.store.node(input) else {
            return self.map_dag(&mut function, input);
        };
        let mut results = Items::with_capacity(items.len());
        for index in 0..items.len() {
            results.push(self.call_with(&mut function, name, self.store.operands(items)[index])?);
        }
        Ok(Some(self.store.list(known!(self.store.types.element_of(ty)), &results)?))
    }

    /// Maps the operator and then each argument, going into those that are dags.
    fn map_dag(&mut self, function: &mut Function, dag: ValueId) -> Folded {
        let mut assembly = Assembly::of(known!(self.store.as_dag(dag)));
        let (operator, arguments) = known!(assembly.parts.split_last_mut());
        *operator = self.call(function, [*operator])?;
        for argument in arguments {
            *argument = match self.deeper(|this| Ok(this.map_dag(function, *argument)))?? {
                Some(nested) => nested,
                None => self.call(function, [*argument])?,
            };
        }
        assembly.finish(&mut self.store)
    }

    #[inline(never)]
    pub(super) fn filter(
        &mut self,
        ty: TypeId,
        name: ValueId,
        list: ValueId,
        test: ValueId,
    ) -> Folded {
        let Node::Compound(Form::List, items) = self.store.node(list) else { return Ok(None) };
        self.store.meter.work(items.len())?;
        let mut function = self.function([name], test);
        let mut kept = Items::new();
        for index in 0..items.len() {
            let item = self.store.operands(items)[index];
            let verdict = self.call_with(&mut function, name, item)?;
            if known!(self.store.to_int(verdict)) != 0 {
                kept.push(item);
            }
        }
        Ok(Some(self.store.list(known!(self.store.types.element_of(ty)), &kept)?))
    }

    /// Elements with equal keys keep their order.
    #[inline(never)]
    pub(super) fn sort(
        &mut self,
        ty: TypeId,
        name: ValueId,
        list: ValueId,
        key: ValueId,
    ) -> Folded {
        let items = Items::from_slice(known!(self.store.as_list(list)));
        let mut function = self.function([name], key);
        let keys: Items = items
            .iter()
            .map(|&item| self.call_with(&mut function, name, item))
            .collect::<Result<_>>()?;
        let store = &mut self.store;
        let bytes: usize = keys.iter().filter_map(|&key| Some(store.as_string(key)?.0.len())).sum();
        store.meter.work((items.len() + bytes / 64) * items.len().max(2).ilog2() as usize)?;
        let sorted = sorted_by(&items, keys.iter().map(|&key| store.to_int(key)))
            .or_else(|| sorted_by(&items, keys.iter().map(|&key| Some(store.as_string(key)?.0))));
        Ok(Some(store.list(known!(store.types.element_of(ty)), &known!(sorted))?))
    }

    pub(super) fn foldl(
        &mut self,
        start: ValueId,
        list: ValueId,
        names @ [total_name, item_name]: [ValueId; 2],
        body: ValueId,
    ) -> Folded {
        let items = Items::from_slice(known!(self.store.as_list(list)));
        if let Some(result) = self.accumulate(start, &items, names, body)? {
            return Ok(Some(result));
        }
        // The item comes first, since it hides a total of the same name.
        let mut function = self.function([item_name, total_name], body);
        let (mut total, mut checkpoint) = (start, self.store.checkpoint());
        for item in items {
            total = self.call(&mut function, [item, total])?;
            if self.store.is_worth_reclaiming(&checkpoint) {
                self.drop_earlier_totals(&mut checkpoint, total)?;
            }
        }
        Ok(Some(total))
    }

    /// Keeping every total would cost the square of the result's length.
    #[cold]
    fn drop_earlier_totals(&mut self, checkpoint: &mut Checkpoint, total: ValueId) -> Result {
        (self.caches.mapped, self.caches.ranges) = (Memo::default(), Memo::default());
        Ok(self
            .store
            .reclaim(checkpoint, self.anonymous.instances.keys().copied().chain([total]))?)
    }
}

/// `items` in the order of their `keys`. `None` if a key is missing.
fn sorted_by<K: Ord>(items: &[ValueId], keys: impl Iterator<Item = Option<K>>) -> Option<Items> {
    let mut keyed: Vec<_> =
        keys.zip(items).map(|(key, &item)| Some((key?, item))).collect::<Option<_>>()?;
    keyed.sort_by(|(first, _), (second, _)| first.cmp(second));
    Some(keyed.into_iter().map(|(_, item)| item).collect())
}
