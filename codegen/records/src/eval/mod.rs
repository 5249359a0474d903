//! From statements to records.
//!
//! This is a partial evaluator, in layers that each use only those after them:
//!
//! 1. [`statements`] defines classes and defs, and copies the bodies of multiclasses and loops.
//! 2. [`elaborate`] turns each expression into a value, once: names are looked up and types checked.
//! 3. [`reduce`] substitutes values for variables, and completes records. It never sees syntax.
//! 4. [`fold`] carries out operations whose operands are known.
//!
//! When and in what order things fold can be seen from outside: classes print half evaluated, and
//! anonymous records are numbered as they are made. Both follow LLVM.

mod elaborate;
mod fold;
mod reduce;
mod report;
mod statements;

use tdgen_syntax::{Diagnostic, Input, Severity};

use self::fold::Conversion;
use self::reduce::{Reducer, Strategy};
use self::report::Stop;
use self::statements::Evaluator;
use crate::store::Store;

/// What a run does besides evaluating.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Settings {
    pub warn_of_unused_parameters: bool,
    pub keep_history: bool,
}

/// The records of `input` and all messages about it. The records are of no use after an error.
pub(crate) fn evaluate(input: &mut Input<'_>, settings: Settings) -> (Store, Vec<Diagnostic>) {
    let Run { store, diagnostics, conversion } = run(input, settings, Conversion::Unneeded);
    let Some(error) = first_error(&diagnostics).filter(|_| conversion == Conversion::Skipped)
    else {
        return (store, diagnostics);
    };
    drop(store);
    let mut second = run(input, settings, Conversion::Applied);
    if first_error(&second.diagnostics).is_some() {
        return (second.store, diagnostics);
    }
    let message =
        "this needs the value of a `!cond` to be converted to the type that its arms share";
    let warning = Diagnostic::new(Severity::Warning, error.span(), message).help(
        "every `!cond` is now converted, as in LLVM 22; to avoid that, give the arms one type",
    );
    second.diagnostics.push(warning);
    (second.store, second.diagnostics)
}

fn first_error(diagnostics: &[Diagnostic]) -> Option<&Diagnostic> {
    diagnostics.iter().find(|diagnostic| diagnostic.severity() == Severity::Error)
}

/// What one way of reading the input comes to.
struct Run {
    store: Store,
    diagnostics: Vec<Diagnostic>,
    conversion: Conversion,
}

/// Evaluates `input` with eager arms, and if one of them fails, again with lazy ones.
fn run(input: &mut Input<'_>, settings: Settings, conversion: Conversion) -> Run {
    let mut attempt = |strategy| {
        let reducer = Reducer::new(strategy, conversion, settings.keep_history);
        let mut evaluator = Evaluator::new(reducer, settings.warn_of_unused_parameters);
        let outcome = input.parse(|statement| match statement {
            Ok(statement) => evaluator.statement(statement),
            Err(error) => evaluator.reducer.complain(error),
        });
        let Reducer { store, report, conversion, .. } = evaluator.reducer;
        (outcome, Run { store, diagnostics: report.finish(), conversion })
    };
    if let (Ok(()) | Err(Stop::Abort), run) = attempt(Strategy::Eager) {
        return run;
    }
    attempt(Strategy::Lazy).1
}
