//! The notes that tell where a record, or the code in it, came from.

use tdgen_syntax::{Diagnostic, Span};

use crate::store::{Cause, ClassId, Frame, Origin, Parents, Store};

impl Store {
    /// Adds the `defm`s and loops that made a record to the trail, innermost first.
    pub(crate) fn trace_origin(&self, diagnostic: Diagnostic, origin: Origin) -> Diagnostic {
        self.expansions(origin)
            .fold(diagnostic, |diagnostic, frame| self.trace_frames(diagnostic, frame))
    }

    /// Adds the classes through which a record with `parents` comes by the code at `site`.
    pub(crate) fn trace_classes(
        &self,
        diagnostic: Diagnostic,
        parents: Parents,
        site: Span,
    ) -> Diagnostic {
        let holds_site = |&class: &ClassId| self.classes[class].span.contains(site);
        let Some(holder) = self.types.superclasses(parents).into_iter().find(holds_site) else {
            return diagnostic;
        };
        let toward = |parents| {
            let leads =
                |&class: &ClassId| self.types.is_a(self.classes[class].ty, self.classes[holder].ty);
            self.types.direct(parents).iter().copied().find(leads)
        };
        let path: Vec<_> = std::iter::successors(toward(parents), |&class| {
            toward(self.classes[class].record.parents)
        })
        .collect();
        path.into_iter().rev().fold(diagnostic, |diagnostic, class| {
            let relation = if class == holder { "in" } else { "by way of" };
            let name = self.text(self.classes[class].template.name);
            diagnostic.note(
                self.classes[class].record.origin.span,
                format!("{relation} the class `{name}`"),
            )
        })
    }

    fn trace_frames(&self, diagnostic: Diagnostic, innermost: &Frame) -> Diagnostic {
        let frames =
            std::iter::successors(Some(innermost), |frame| Some(&self.frames[frame.outer?]));
        frames.fold(diagnostic, |diagnostic, frame| match self.describe(frame.cause) {
            Some(message) => diagnostic.note(frame.span, message),
            None => diagnostic,
        })
    }

    fn describe(&self, cause: Cause) -> Option<String> {
        Some(match cause {
            Cause::Defm { multiclass } => {
                format!("made by this `defm` of `{}`", self.text(multiclass))
            }
            Cause::Inheritance { multiclass } => {
                format!("inherited from the multiclass `{}` here", self.text(multiclass))
            }
            Cause::Iteration { variable, value } => {
                format!(
                    "made by this `foreach`, with {} = {}",
                    self.text(variable),
                    self.brief(value)
                )
            }
            Cause::Block => return None,
        })
    }
}
