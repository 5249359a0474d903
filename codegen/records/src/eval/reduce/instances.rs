//! The anonymous defs that `Class<arguments>` stands for.

use super::arguments::{Given, GivenList, Parent};
use super::state::{Reducer, Subject};
use crate::eval::report::{Result, Stop};
use crate::store::{DefId, Form, Head, Mentions, Node, Record, ValueId};

impl Reducer {
    /// `Class<arguments>`, instantiated if its arguments are all known.
    pub(in crate::eval) fn instance(
        &mut self,
        head: Head,
        arguments: &[ValueId],
    ) -> Result<ValueId> {
        let instance = self.store.compound(head, arguments)?;
        for &argument in arguments {
            if self.stays_open(argument)? {
                return Ok(instance);
            }
        }
        if self.context.arms.postponing() { Ok(instance) } else { self.instantiate(instance) }
    }

    /// Whether `value` has a free variable that no substitution would drop.
    #[inline]
    pub(super) fn stays_open(&mut self, value: ValueId) -> Result<bool> {
        let is_unsettled = value.mentions().contains(Mentions::UNSETTLED);
        let value = if is_unsettled { self.settle(value)? } else { value };
        Ok(self.store.is_open(value))
    }

    /// The def for `Class<arguments>`, which is made the first time that it is asked for.
    #[inline]
    pub(super) fn instantiate(&mut self, instance: ValueId) -> Result<ValueId> {
        match self.anonymous.instances.get(&instance) {
            Some(&def) => Ok(ValueId::def(def)),
            None => self.instantiate_anew(instance),
        }
    }

    #[inline(never)]
    fn instantiate_anew(&mut self, instance: ValueId) -> Result<ValueId> {
        let Node::Compound(Form::Instance(signature), arguments) = self.store.node(instance) else {
            return Ok(instance);
        };
        let span =
            self.store.site_of(instance).map(|site| self.store.sites[site]).unwrap_or_default();
        let signature = &self.store.signatures[signature];
        let mut given = GivenList::new();
        let arguments = signature.keys.iter().zip(self.store.operands(arguments));
        given.extend(arguments.map(|(&key, &value)| Given { key, value, span }));
        let parent = Parent { class: signature.class, span, given: &given };
        let def = self.deeper(|this| this.make_instance(&parent));
        let def = def.map_err(|stop| self.blame_instance(stop, &parent))?;
        self.anonymous.instances.insert(instance, def);
        Ok(ValueId::def(def))
    }

    /// Leads the trail of an error in an anonymous record back to the record that asked for it.
    #[cold]
    fn blame_instance(&mut self, stop: Stop, parent: &Parent<'_>) -> Stop {
        let stop = self.trail(stop, parent.span, |store| {
            let template = &store.classes[parent.class].template;
            let arguments: Vec<_> =
                template.with_defaults(parent.given).map(|each| store.brief(each.value)).collect();
            format!("while making `{}<{}>`", store.text(template.name), arguments.join(", "))
        });
        let Some(Subject { origin, .. }) = self.context.subject else { return stop };
        let stop = self.trail(stop, origin.span, |_| "for this record".to_owned());
        self.amend(stop, |error, store| store.trace_origin(error, origin))
    }

    fn make_instance(&mut self, parent: &Parent<'_>) -> Result<DefId> {
        let name = self.next_anonymous_name()?;
        let mut record = Record { is_anonymous: true, ..self.new_record(name, parent.span) };
        self.absorb(&mut record, parent, None)?;
        let def = self.complete(record, None)?;
        if let Some(name) = self.store.as_symbol(self.store.defs[def].name)
            && let Some(first) = self.publish(def, name)
        {
            return Err(self.defined_twice(&self.store.defs[def].clone(), first));
        }
        self.run_checks(def).map(|()| def)
    }
}
