//! Questions about what a value still depends on.

use tdgen_syntax::Operator;

use super::{Form, Mentions, Node, Run, Store, Symbol, ValueId};

impl Store {
    /// Whether `value` has a variable that no operator inside it binds.
    #[inline]
    pub(crate) fn is_open(&self, value: ValueId) -> bool {
        value.mentions().intersects(Mentions::ALWAYS_FREE)
            || value.mentions().contains(Mentions::ITERATOR)
                && self.any_variable(value, Mentions::ITERATOR, &mut |_| true)
    }

    /// Whether `test` holds for any free variable of one of the `kinds` in `value`.
    pub(crate) fn any_variable(
        &self,
        value: ValueId,
        kinds: Mentions,
        test: &mut dyn FnMut(Symbol) -> bool,
    ) -> bool {
        match self.node(value) {
            _ if !value.mentions().intersects(kinds) => false,
            Node::Variable(name) => test(name),
            Node::Compound(form, operands) if !form.binders().is_empty() => {
                let operands = self.operands(operands);
                let bound = &operands[form.binders()];
                let (inputs, body) = operands.split_at(operands.len() - 1);
                inputs.iter().any(|&input| self.any_variable(input, kinds, test))
                    || self.any_variable(body[0], kinds, &mut |name| {
                        !bound.contains(&ValueId::string(name)) && test(name)
                    })
            }
            _ => self.children(value).any(|child| self.any_variable(child, kinds, test)),
        }
    }

    /// Whether `value` will do as the default of a parameter. One with `?` in it will not, and
    /// LLVM says the same of a few operators.
    pub(crate) fn serves_as_default(&self, value: ValueId) -> bool {
        use Operator::{
            Cond, Dag, Filter, Find, Foldl, Foreach, If, Range, SetDagArg, SetDagName, Subst,
            Substr,
        };
        match self.node(value) {
            Node::Unset | Node::Compound(Form::Apply(Foldl), _) => false,
            Node::Compound(form, _) if form.is_query() => false,
            Node::Bits(runs) => self.runs(runs).iter().all(|&run| match run {
                Run::Unset { .. } => false,
                Run::Whole(bit) => self.serves_as_default(bit),
                Run::Known { .. } | Run::Part { .. } => true,
            }),
            Node::Compound(
                Form::List
                | Form::Apply(
                    Cond | Dag | Filter | Find | Foreach | If | Range | SetDagArg | SetDagName
                    | Subst | Substr,
                ),
                _,
            ) => self.children(value).all(|child| self.serves_as_default(child)),
            _ => true,
        }
    }
}
