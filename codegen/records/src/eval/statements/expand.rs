//! Copying the bodies of multiclasses and loops, once for each use.

use std::rc::Rc;

use tdgen_syntax::ast;
use tdgen_syntax::{Diagnostic, Operator, Span};

use super::bodies::{Entry, Loop, Repetition};
use super::state::Evaluator;
use crate::eval::elaborate::{Passing, TemplateId};
use crate::eval::reduce::{Bindings, GivenList, Pass};
use crate::eval::report::{Result, Stop};
use crate::store::{
    Argument, Cause, Expansion, Form, Frame, FrameId, Happening, Mentions, Node, Origin, Record,
    Symbol, ValueId,
};

/// One expansion in progress.
struct Expander<'o> {
    /// The multiclass's arguments, then the iterators of the enclosing loops.
    arguments: Vec<(Argument, Mentions)>,
    frame: Option<FrameId>,
    /// Whether no variable is left to get a value, so that every loop must be unrolled.
    is_last: bool,
    /// Where copies go. Without it they become defs at once.
    output: Option<&'o mut Vec<Entry>>,
}

impl Expander<'_> {
    fn bindings(&self) -> Bindings {
        let mut bindings = Bindings::default();
        for &(argument, kinds) in &self.arguments {
            bindings.bind(argument.variable, argument.value, kinds);
        }
        bindings
    }
}

impl Evaluator {
    /// Hands `entry` to the enclosing loop or multiclass, or else carries it out.
    pub(super) fn emit(&mut self, entry: Entry) -> Result {
        if let Some(body) = self.bodies.open.last_mut() {
            body.push(entry);
            return Ok(());
        }
        let Some(multiclass) = self.scopes.multiclass else { return self.carry_out(entry) };
        let mut entries = Vec::new();
        match entry {
            Entry::Loop(inner) => {
                let output = Some(&mut entries);
                self.unroll(
                    &inner,
                    &mut Expander { arguments: Vec::new(), frame: None, is_last: false, output },
                )?;
            }
            other => entries.push(other),
        }
        Rc::make_mut(self.bodies.of(multiclass)).extend(entries);
        Ok(())
    }

    fn carry_out(&mut self, entry: Entry) -> Result {
        match entry {
            Entry::Record(record) => self.define(record),
            Entry::Check(check, origin) => {
                let checked =
                    self.reducer.run_check(check, |error, store| store.trace_origin(error, origin));
                self.reducer.recover(checked, check.span).map(drop)
            }
            Entry::Loop(inner) => self.unroll(
                &inner,
                &mut Expander { arguments: Vec::new(), frame: None, is_last: true, output: None },
            ),
        }
    }

    /// Appends a copy of a multiclass's body to `output`, with `name` as its `NAME`.
    pub(super) fn expand_multiclass(
        &mut self,
        reference: &ast::Reference<'_>,
        name: ValueId,
        cause: fn(Symbol) -> Cause,
        output: &mut Vec<Entry>,
    ) -> Result {
        let multiclass = self.elaborator().multiclass_named(reference.name)?;
        let (id, span) = (TemplateId::Multiclass(multiclass), reference.name.span);
        let cause = cause(self.template(id).name);
        let given = &mut GivenList::new();
        let passing = match cause {
            Cause::Defm { .. } => Passing::Converted,
            _ => Passing::AsWritten,
        };
        self.elaborator().arguments(id, reference, passing, given)?;
        let name = Argument {
            variable: self.template(id).instance_name,
            value: name,
            span,
            is_default: false,
        };
        let arguments = std::iter::once(name).chain(self.template(id).with_defaults(given));
        let mut expander = Expander {
            arguments: arguments.map(|argument| (argument, id.parameter_kind())).collect(),
            frame: None,
            is_last: self.scopes.multiclass.is_none() && !self.bodies.in_block(),
            output: Some(output),
        };
        let entries = Rc::clone(self.bodies.of(multiclass));
        self.expand_in_frame(&entries, cause, span, &mut expander)
    }

    fn expand_in_frame(
        &mut self,
        entries: &[Entry],
        cause: Cause,
        span: Span,
        expander: &mut Expander<'_>,
    ) -> Result {
        let outer = expander.frame;
        self.reducer.store.meter.allocate(size_of::<Frame>())?;
        // Binding each argument looks through those before it.
        self.reducer.store.meter.work(4 + expander.arguments.len().saturating_pow(2) / 32)?;
        expander.frame = Some(self.reducer.store.frames.push(Frame { cause, span, outer }));
        let outcome = self.deeper(|this| this.expand(entries, expander));
        expander.frame = outer;
        outcome
    }

    fn expand(&mut self, entries: &[Entry], expander: &mut Expander<'_>) -> Result {
        // Records have much in common, so they share a pass while no def comes between them.
        let mut shared = None;
        for entry in entries {
            let copy = match entry {
                Entry::Loop(inner) => {
                    self.unroll(inner, expander)?;
                    continue;
                }
                Entry::Record(record) => {
                    let shared = shared
                        .get_or_insert_with(|| Pass::new(&mut self.reducer, expander.bindings()));
                    Entry::Record(self.copy_record(record, shared, expander)?)
                }
                &Entry::Check(check, origin) => {
                    let origin = self.copied(origin, expander)?;
                    let mut pass = Pass::new(&mut self.reducer, expander.bindings());
                    let check = self
                        .reducer
                        .substitute_check(&mut pass, check)
                        .map_err(|stop| self.blame(stop, origin))?;
                    Entry::Check(check, origin)
                }
            };
            match &mut expander.output {
                Some(output) => output.push(copy),
                None => {
                    shared = None;
                    self.carry_out(copy)?;
                }
            }
        }
        Ok(())
    }

    fn copy_record(
        &mut self,
        record: &Record,
        pass: &mut Pass<Bindings>,
        expander: &Expander<'_>,
    ) -> Result<Record> {
        self.reducer.store.meter.allocate(record.bytes())?;
        let mut copy = Record { origin: self.copied(record.origin, expander)?, ..record.clone() };
        let arguments = expander.arguments.iter().map(|&(argument, _)| argument);
        self.reducer.chronicle(&mut copy, |_| Happening::Substituted(arguments.collect()));
        self.reducer
            .working_on(copy.origin, copy.parents, |it| it.substitute_record(pass, &mut copy))?;
        Ok(copy)
    }

    /// The origin of a copy that `expander` makes now.
    fn copied(&mut self, origin: Origin, expander: &Expander<'_>) -> Result<Origin> {
        let Some(frame) = expander.frame else { return Ok(origin) };
        self.reducer.store.meter.allocate(size_of::<Entry>())?;
        let latest =
            Some(self.reducer.store.expansions.push(Expansion { frame, earlier: origin.latest }));
        Ok(Origin { latest, ..origin })
    }

    /// Adds the trail of a statement that is not a record to an error in it.
    fn blame(&mut self, stop: Stop, origin: Origin) -> Stop {
        let stop = self.reducer.locate(stop, origin.span);
        self.reducer.amend(stop, |error, store| store.trace_origin(error, origin))
    }

    fn unroll(&mut self, inner: &Loop, expander: &mut Expander<'_>) -> Result {
        let (origin, span) = (self.copied(inner.origin, expander)?, inner.origin.span);
        let control = self.control(inner, expander).map_err(|stop| self.blame(stop, origin))?;
        match (
            inner.repetition,
            self.reducer.store.to_int(control),
            self.reducer.store.as_list(control),
        ) {
            (Repetition::If(when), Some(truth), _) if (truth != 0) != when => Ok(()),
            (Repetition::If(_), Some(_), _) => {
                self.expand_in_frame(&inner.body, Cause::Block, span, expander)
            }
            (Repetition::ForEach(variable), _, Some(items)) => {
                let kinds = self.reducer.kinds_of_iterator(variable);
                let items = items.to_vec();
                for value in items {
                    expander
                        .arguments
                        .push((Argument { variable, value, span, is_default: false }, kinds));
                    let outcome = self.expand_in_frame(
                        &inner.body,
                        Cause::Iteration { variable, value },
                        span,
                        expander,
                    );
                    expander.arguments.pop();
                    outcome?;
                }
                Ok(())
            }
            (repetition, ..) if expander.is_last => {
                Err(self.undecided(repetition, control, origin))
            }
            (repetition, ..) => {
                let mut body = Vec::new();
                let arguments = expander.arguments.clone();
                let mut nested = Expander { arguments, output: Some(&mut body), ..*expander };
                self.expand_in_frame(&inner.body, Cause::Block, span, &mut nested)?;
                if let Some(output) = &mut expander.output {
                    output.push(Entry::Loop(Loop { origin, repetition, control, body }));
                }
                Ok(())
            }
        }
    }

    /// The list or condition of a loop. At the last chance, a condition that waits for a record to
    /// be defined stops waiting.
    fn control(&mut self, inner: &Loop, expander: &Expander<'_>) -> Result<ValueId> {
        let mut pass = Pass::new(&mut self.reducer, expander.bindings());
        let control = self.reducer.substitute(&mut pass, inner.control)?;
        match (inner.repetition, self.reducer.store.node(control)) {
            _ if !expander.is_last => Ok(control),
            (Repetition::If(_), _) => self.reducer.finalize(control),
            (_, Node::Compound(Form::Apply(Operator::If), operands)) => {
                let &[condition, then, otherwise] = self.reducer.store.operands(operands) else {
                    return Ok(control);
                };
                let condition = self.reducer.finalize(condition)?;
                Ok(self
                    .reducer
                    .store
                    .to_int(condition)
                    .map_or(control, |truth| if truth != 0 { then } else { otherwise }))
            }
            _ => Ok(control),
        }
    }

    fn undecided(&mut self, repetition: Repetition, control: ValueId, origin: Origin) -> Stop {
        let wanted = match repetition {
            Repetition::If(_) => "the condition of this `if` does not come to a number",
            Repetition::ForEach(_) => "what this `foreach` goes through does not come to a list",
        };
        let error = Diagnostic::error(
            origin.span,
            format!("{wanted}: {}", self.reducer.store.brief(control)),
        );
        self.reducer.fail_in(origin, self.reducer.store.explain_unresolved(error, control))
    }
}
