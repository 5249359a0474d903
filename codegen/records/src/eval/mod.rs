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
use tdgen_syntax::{Diagnostic, Input};

use self::arms::{Arms, Strategy};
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
    let mut attempt = |strategy| {
        let mut evaluator = Evaluator::new(settings, strategy);
        let outcome = input.parse(|statement| match statement {
            Ok(statement) => evaluator.statement(statement),
            Err(error) => evaluator.complain(error),
        });
        (outcome, evaluator.store, evaluator.report.finish())
    };
    if let (Ok(()) | Err(Stop::Abort), store, diagnostics) = attempt(Strategy::Eager) {
        return (store, diagnostics);
    }
    let (_, store, diagnostics) = attempt(Strategy::Lazy);
    (store, diagnostics)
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
    /// What the body of a `!foreach` or a `!filter` comes to, by variable, body and element.
    mapped: Memo<[ValueId; 3]>,
    /// How often a def has been sought in vain, or defs listed. A later def could change the answer.
    open_questions: u64,
    /// By start, end and step.
    ranges: Memo<[ValueId; 3], 64>,
    patterns: fold::Patterns,
}

impl Evaluator {
    fn new(settings: Settings, strategy: Strategy) -> Self {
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
            bound: Vec::new(),
            depth: 0,
            anonymous_count: 0,
            signatures: FxHashMap::default(),
            instances: FxHashMap::default(),
            empty_layout: Arc::default(),
            merges: inherit::Merges::default(),
            stamp: Stamp::default(),
            rewritten: Memo::default(),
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
