//! Questions about what a value still depends on.

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};
use tdgen_syntax::Operator;

use super::{Form, Mentions, Node, Run, Store, Symbol, ValueId};

/// A value with fewer parts is quicker to visit again than to remember.
const WORTH_REMEMBERING: usize = 32;

type Pending = SmallVec<[ValueId; 16]>;

impl Store {
    /// `value`, and all that `descend` leads to from there. Shared parts do not multiply the time.
    fn reachable(
        &self,
        value: ValueId,
        descend: impl Fn(ValueId, &mut Pending),
    ) -> impl Iterator<Item = ValueId> {
        let (mut pending, mut seen): (Pending, _) = (smallvec![value], FxHashSet::default());
        std::iter::from_fn(move || {
            let part = std::iter::from_fn(|| pending.pop())
                .find(|&part| self.size_of(part) < WORTH_REMEMBERING || seen.insert(part))?;
            descend(part, &mut pending);
            Some(part)
        })
    }

    /// The variables of these `kinds` in `value`, outside the bodies of operators that bind `hidden`.
    fn variables(
        &self,
        value: ValueId,
        kinds: Mentions,
        hidden: Option<Symbol>,
    ) -> impl Iterator<Item = Symbol> {
        let is_wanted = move |part: &ValueId| part.mentions().intersects(kinds);
        let descend = move |part, pending: &mut Pending| {
            let visible = match (self.node(part), hidden) {
                (Node::Compound(form, operands), Some(name))
                    if self.operands(operands)[form.binders()].contains(&ValueId::string(name)) =>
                {
                    operands.len() - 1
                }
                _ => usize::MAX,
            };
            pending.extend(self.children(part).take(visible).filter(is_wanted));
        };
        self.reachable(value, descend).filter(is_wanted).filter_map(|part| match self.node(part) {
            Node::Variable(name) => Some(name),
            _ => None,
        })
    }

    /// Whether `value` has a free variable of one of the `kinds` that is called `name`.
    pub(crate) fn has_variable(&self, value: ValueId, kinds: Mentions, name: Symbol) -> bool {
        self.variables(value, kinds, Some(name)).any(|other| other == name)
    }

    /// The variables of these `kinds` in `value` that no operator inside it binds, each once.
    pub(crate) fn free_variables(
        &self,
        value: ValueId,
        kinds: Mentions,
    ) -> impl Iterator<Item = Symbol> {
        let mut seen = FxHashSet::default();
        self.variables(value, kinds, None)
            .filter(move |&name| seen.insert(name) && self.has_variable(value, kinds, name))
    }

    /// Whether `value` has a variable that no operator inside it binds.
    #[inline]
    pub(crate) fn is_open(&self, value: ValueId) -> bool {
        value.mentions().intersects(Mentions::ALWAYS_FREE)
            || value.mentions() == Mentions::ITERATOR
            || value.mentions().contains(Mentions::ITERATOR)
                && self.free_variables(value, Mentions::ITERATOR).next().is_some()
    }

    /// Whether `value` will do as the default of a parameter. One with `?` in it will not, and
    /// LLVM says the same of a few operators.
    pub(crate) fn serves_as_default(&self, value: ValueId) -> bool {
        use Operator::{
            Cond, Dag, Filter, Find, Foldl, Foreach, If, Range, SetDagArg, SetDagName, Sort, Subst,
            Substr,
        };
        let descend = |part, pending: &mut Pending| match self.node(part) {
            Node::Bits(runs) => {
                pending.extend(self.runs(runs).iter().filter_map(|&run| match run {
                    Run::Unset { .. } => Some(ValueId::UNSET),
                    Run::Whole(bit) => Some(bit),
                    Run::Known { .. } | Run::Part { .. } => None,
                }))
            }
            Node::Compound(
                Form::List
                | Form::Apply(
                    Cond | Dag | Filter | Find | Foreach | If | Range | SetDagArg | SetDagName
                    | Sort | Subst | Substr,
                ),
                _,
            ) => pending.extend(self.children(part)),
            _ => {}
        };
        self.reachable(value, descend).all(|part| match self.node(part) {
            Node::Unset | Node::Compound(Form::Apply(Foldl), _) => false,
            Node::Compound(form, _) => !form.is_query(),
            _ => true,
        })
    }
}
