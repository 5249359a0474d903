//! Values that never came to anything, and why.

use tdgen_syntax::Diagnostic;

use super::state::Reducer;
use crate::eval::report::{Result, Stop};
use crate::store::{DefId, Form, Mentions, Node, Origin, Record, Run, Store, ValueId};

impl Reducer {
    /// Reports each field of a def that is not fully evaluated, and was not declared with `field`.
    pub(in crate::eval) fn require_resolved(&mut self, def: DefId) -> Result {
        let (store, record) = (&self.store, &self.store.defs[def]);
        let mut errors = Vec::new();
        let open_from = |slot| record.next_mentioning(Mentions::all(), slot);
        for slot in std::iter::successors(open_from(0), |slot| open_from(slot + 1)) {
            let (field, value) = (record.layout.fields()[slot], record.values[slot]);
            if let Some(culprit) =
                store.unresolved_part(record, value).filter(|_| !field.may_be_unresolved)
            {
                let (field, name) = (store.text(field.name), store.unquoted(record.name));
                let message = format!(
                    "the field `{field}` of `{name}` does not come to a value: {}",
                    store.brief(culprit)
                );
                let error = store
                    .explain_unresolved(Diagnostic::error(record.origin.span, message), culprit);
                errors.push(store.trace_origin(error, record.origin));
            }
        }
        errors.into_iter().try_for_each(|error| self.complain(error))
    }

    /// Fails because the statement at `origin` cannot do without `value`, and says why it is stuck.
    #[cold]
    pub(in crate::eval) fn fail_unresolved(
        &mut self,
        origin: Origin,
        problem: &str,
        value: ValueId,
    ) -> Stop {
        let message = format!("{problem}: {}", self.store.brief(value));
        let error = self.store.explain_unresolved(Diagnostic::error(origin.span, message), value);
        self.fail_in(origin, error)
    }
}

impl Store {
    /// Bits may stay references to fields that have no value, as an encoding's operands do.
    fn unresolved_part(&self, record: &Record, value: ValueId) -> Option<ValueId> {
        let Some(runs) = self.as_bits(value) else { return Some(value) };
        runs.iter().find_map(|&run| {
            let source = run.source()?;
            match (run, self.node(source)) {
                (Run::Part { .. }, Node::Variable(name)) if record.layout.slot(name).is_some() => {
                    None
                }
                (Run::Whole(_), Node::Variable(_)) => None,
                (Run::Whole(bit), _) if bit.is_concrete() => None,
                _ => Some(source),
            }
        })
    }

    /// Adds the innermost reason why `value` is not fully evaluated.
    fn explain_unresolved(&self, error: Diagnostic, mut value: ValueId) -> Diagnostic {
        while let Some(child) = self.children(value).find(|child| !child.is_concrete()) {
            value = child;
        }
        let operand = |index| self.children(value).nth(index).unwrap_or(ValueId::UNSET);
        let reason = match self.node(value) {
            _ if value.is_concrete() => return error,
            Node::Variable(name) => {
                format!("`{}` has no value, or depends on itself", self.text(name))
            }
            Node::Compound(..) if self.children(value).any(|child| child == ValueId::UNSET) => {
                format!("an operand of {} is unset", self.brief(value))
            }
            Node::Compound(Form::CAST, _) => {
                format!(
                    "{} does not fit in `{}`",
                    self.brief(operand(0)),
                    self.type_name(self.type_of(value))
                )
            }
            Node::Compound(Form::Element | Form::Elements, _) => {
                let length = self.children(operand(0)).count();
                format!("the index {} is outside a list of {length}", self.brief(operand(1)))
            }
            Node::Compound(Form::Field(_), _) => {
                format!("{} is itself not fully evaluated", self.brief(value))
            }
            _ => format!("{} cannot be worked out from these operands", self.brief(value)),
        };
        match self.site_of(value) {
            Some(site) => error.note(self.sites[site], reason),
            None => error.help(reason),
        }
    }
}
