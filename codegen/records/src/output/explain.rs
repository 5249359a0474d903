//! Where a record, or the value of a field, came from.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use tdgen_syntax::{Diagnostic, Note, Severity, Span};

use crate::store::{Argument, EventId, Happening, Mentions, Record, Store, Symbol, ValueId};

/// No one reads the story of more fields than this.
const MOST_FIELDS: usize = 200;

/// Explains `record`, or the field in `slot`. Without history, only its origin can be told.
pub(crate) fn explain(store: &Store, record: &Record, slot: Option<usize>) -> Diagnostic {
    let name = store.unquoted(record.name);
    let mut story = Story { store, notes: Vec::new(), pending: FxHashSet::default() };
    let title = match slot {
        None => format!("`{name}` is defined here"),
        Some(slot) => {
            let (field, value) = (record.layout.fields()[slot], store.in_full(record.values[slot]));
            format!("{} {name}.{} = {value}", store.type_name(field.ty), store.text(field.name))
        }
    };
    match slot {
        None => story.classes(record.history, &name),
        Some(slot) => story.with_inputs(record, slot),
    }
    let start = store.trace_origin(
        Diagnostic::new(Severity::Note, Some(record.origin.span), title),
        record.origin,
    );
    story.notes.into_iter().fold(start, |whole, Note { span, message }| whole.note(span, message))
}

struct Story<'s> {
    store: &'s Store,
    notes: Vec<Note>,
    /// The variables that the field's value still mentions.
    pending: FxHashSet<Symbol>,
}

impl<'s> Story<'s> {
    /// What led up to `latest`, in order.
    fn events(&self, latest: Option<EventId>) -> impl Iterator<Item = &'s Happening> + use<'s> {
        let events = &self.store.events;
        let ids: Vec<_> = std::iter::successors(latest, |&id| events[id].earlier).collect();
        ids.into_iter().rev().map(|id| &events[id].what)
    }

    fn tell(&mut self, span: Span, message: String) {
        self.notes.push(Note { span, message });
    }

    fn classes(&mut self, history: Option<EventId>, owner: &str) {
        for event in self.events(history) {
            if let &Happening::Inherited { class, span, history } = event {
                let class = self.store.text(self.store.classes[class].template.name);
                self.tell(span, format!("`{owner}` derives from `{class}`"));
                self.classes(history, class);
            }
        }
    }

    /// Tells of the field in `slot`, and then of the fields that it was computed from.
    fn with_inputs(&mut self, record: &Record, slot: usize) {
        let mut told = FxHashSet::from_iter([slot]);
        let mut queue = VecDeque::from([slot]);
        while let Some(next) = queue.pop_front() {
            let field = record.layout.fields()[next];
            if next != slot {
                let (name, value) =
                    (self.store.text(field.name), self.store.brief(record.values[next]));
                self.tell(
                    field.span,
                    format!("that uses the field `{name}`, which comes to {value}"),
                );
            }
            self.field(record.history, field.name, "");
            let mut inputs: Vec<_> =
                self.pending.drain().filter_map(|name| record.layout.slot(name)).collect();
            inputs.sort_unstable();
            queue.extend(
                inputs.into_iter().filter(|&input| told.len() < MOST_FIELDS && told.insert(input)),
            );
        }
    }

    /// `place` ends a sentence with the class that `history` is of.
    fn field(&mut self, history: Option<EventId>, wanted: Symbol, place: &str) {
        for event in self.events(history) {
            match *event {
                Happening::Declared { field, span } if field == wanted => {
                    self.pending.clear();
                    self.tell(span, format!("declared{place}"));
                }
                Happening::Assigned { field, span, value, replaces } if field == wanted => {
                    if replaces {
                        self.pending.clear();
                    }
                    self.await_variables(value);
                    let verb = if replaces { "set to" } else { "changed in part, with" };
                    self.tell(span, format!("{verb} {}{place}", self.store.brief(value)));
                }
                Happening::Inherited { class, history, .. } => {
                    let class = self.store.text(self.store.classes[class].template.name);
                    self.field(history, wanted, &format!(" in `{class}`"));
                }
                Happening::Substituted(ref arguments) => self.arguments(arguments),
                Happening::Declared { .. } | Happening::Assigned { .. } => {}
            }
        }
    }

    /// Tells of those that matter. A default may bring in earlier ones, so this goes backwards.
    fn arguments(&mut self, arguments: &[Argument]) {
        for &Argument { variable, value, span, is_default } in arguments.iter().rev() {
            if self.pending.remove(&variable) {
                self.await_variables(value);
                let (variable, value) = (self.store.text(variable), self.store.brief(value));
                let verb = if is_default { "defaults to" } else { "is" };
                self.tell(span, format!("where {variable} {verb} {value}"));
            }
        }
    }

    fn await_variables(&mut self, value: ValueId) {
        self.pending.extend(self.store.free_variables(value, Mentions::all()));
    }
}
