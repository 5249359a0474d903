//! From statements to records.
//!
//! This is a partial evaluator. Each expression is [elaborated](elaborate) once, into a value that
//! is [folded](fold) as far as its variables allow. Inheritance, `defm` and loops then
//! [substitute](substitute) values for variables, and a def is [completed](complete) by
//! substituting its own fields.
//!
//! When and in what order things fold can be seen from outside: classes print half evaluated, and
//! anonymous records are numbered as they are made. Both follow LLVM.

mod arguments;
mod arms;
mod assign;
mod complete;
mod draft;
mod elaborate;
mod environment;
mod expand;
mod fold;
mod inherit;
mod memo;
mod report;
mod scope;
mod statements;
mod substitute;
mod templates;
mod unresolved;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tdgen_syntax::{Diagnostic, Input, Severity};

use self::arms::{Arms, Strategy};
use self::fold::Conversion;
use self::memo::{Memo, Stamp};
use self::report::{Report, Result, Stop};
use crate::store::{
    DefId, Layout, Origin, Parents, Signature, SignatureId, Store, Symbol, Table, ValueId,
};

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

/// Evaluates `input` with eager [arms], and if one of them fails, again with lazy ones.
fn run(input: &mut Input<'_>, settings: Settings, conversion: Conversion) -> Run {
    let mut attempt = |strategy| {
        let mut evaluator = Evaluator::new(settings, strategy, conversion);
        let outcome = input.parse(|statement| match statement {
            Ok(statement) => evaluator.statement(statement),
            Err(error) => evaluator.complain(error),
        });
        let Evaluator { store, report, conversion, .. } = evaluator;
        (outcome, Run { store, diagnostics: report.finish(), conversion })
    };
    if let (Ok(()) | Err(Stop::Abort), run) = attempt(Strategy::Eager) {
        return run;
    }
    attempt(Strategy::Lazy).1
}

/// The record that values are being computed for.
#[derive(Clone, Copy)]
struct Subject {
    origin: Origin,
    parents: Parents,
    /// Once it is being completed, and so can refer to itself.
    def: Option<DefId>,
}

struct Evaluator {
    settings: Settings,
    store: Store,
    report: Report,

    // What names mean.
    scopes: scope::Scopes,
    multiclasses: Table<templates::MulticlassId, templates::Multiclass>,
    multiclass_names: FxHashMap<Symbol, templates::MulticlassId>,

    // What encloses the current statement, outermost first.
    defsets: Vec<statements::Defset>,
    lets: Vec<assign::Assignment>,
    multiclass: Option<templates::MulticlassId>,
    loop_bodies: Vec<Vec<expand::Entry>>,
    draft: Option<draft::Draft>,

    // What encloses the current expression.
    subject: Option<Subject>,
    arms: Arms,
    conversion: Conversion,
    /// The variables of `!foreach`, `!filter` and `!foldl`, which substitution leaves as they are.
    bound: Vec<Symbol>,
    depth: usize,

    // The anonymous records so far.
    anonymous_count: u32,
    signatures: FxHashMap<Signature, SignatureId>,
    instances: FxHashMap<ValueId, DefId>,

    // Caches.
    empty_layout: Arc<Layout>,
    merges: inherit::Merges,
    /// The latest that was handed out.
    stamp: Stamp,
    rewritten: Memo<(Stamp, ValueId)>,
    rewritten_in_arguments: Memo<(Stamp, ValueId), (ValueId, substitute::Leftovers), 256>,
    /// What the body of a `!foreach` or a `!filter` comes to, by variable, body and element.
    mapped: Memo<[ValueId; 3]>,
    /// How often a def has been sought in vain, or defs listed. A later def could change the answer.
    open_questions: u64,
    /// By start, end and step.
    ranges: Memo<[ValueId; 3], ValueId, 64>,
    patterns: fold::Patterns,
}

impl Evaluator {
    fn new(settings: Settings, strategy: Strategy, conversion: Conversion) -> Self {
        Evaluator {
            settings,
            store: Store::default(),
            report: Report::default(),
            scopes: scope::Scopes::default(),
            multiclasses: Table::default(),
            multiclass_names: FxHashMap::default(),
            defsets: Vec::new(),
            lets: Vec::new(),
            multiclass: None,
            loop_bodies: Vec::new(),
            draft: None,
            subject: None,
            arms: Arms::new(strategy),
            conversion,
            bound: Vec::new(),
            depth: 0,
            anonymous_count: 0,
            signatures: FxHashMap::default(),
            instances: FxHashMap::default(),
            empty_layout: Arc::default(),
            merges: inherit::Merges::default(),
            stamp: Stamp::default(),
            rewritten: Memo::default(),
            rewritten_in_arguments: Memo::default(),
            mapped: Memo::default(),
            open_questions: 0,
            ranges: Memo::default(),
            patterns: fold::Patterns::default(),
        }
    }

    #[inline]
    fn with_subject<T>(&mut self, subject: Option<Subject>, job: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.subject, subject);
        let result = job(self);
        self.subject = outer;
        result
    }

    /// Runs `job` on behalf of a record that is not yet being completed.
    #[inline]
    fn working_on<T>(
        &mut self,
        origin: Origin,
        parents: Parents,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.with_subject(Some(Subject { origin, parents, def: None }), job)
    }

    fn next_anonymous_name(&mut self) -> Result<ValueId> {
        self.anonymous_count += 1;
        Ok(self.store.anonymous_name(self.anonymous_count - 1)?)
    }
}
