//! The values that one use gives to the variables of a body.

use smallvec::SmallVec;
use tdgen_syntax::Span;

use crate::eval::reduce::{Bindings, Given, Pass, Reducer};
use crate::store::{Argument, Happening, Mentions, Symbol, Template, ValueId};

/// `NAME`, the template arguments and the enclosing iterators, which are substituted all at once.
#[derive(Clone, Default)]
pub(super) struct Variables {
    /// As they were given, outermost first. This includes an iterator that another hides.
    arguments: SmallVec<[Argument; 8]>,
    /// What each substitution starts from.
    bindings: Bindings,
}

impl Variables {
    /// Those of a multiclass that is named at `span`, and in which `NAME` means `name`.
    pub(super) fn of_multiclass(
        template: &Template,
        name: ValueId,
        span: Span,
        given: &[Given],
    ) -> Self {
        let name =
            Argument { variable: template.instance_name, value: name, span, is_default: false };
        let mut variables = Variables::default();
        for argument in std::iter::once(name).chain(template.with_defaults(given)) {
            variables.bind(argument, Mentions::MULTICLASS_PARAMETER);
        }
        variables
    }

    /// These, and the iterator of the loop at `span`.
    pub(super) fn with_iterator(
        &self,
        reducer: &Reducer,
        variable: Symbol,
        value: ValueId,
        span: Span,
    ) -> Self {
        let mut variables = self.clone();
        let argument = Argument { variable, value, span, is_default: false };
        variables.bind(argument, reducer.kinds_of_iterator(variable));
        variables
    }

    fn bind(&mut self, argument: Argument, kinds: Mentions) {
        self.bindings.bind(argument.variable, argument.value, kinds);
        self.arguments.push(argument);
    }

    /// The steps that a use costs. Binding a variable searches those before it.
    pub(super) fn steps(&self) -> usize {
        4 + self.arguments.len().pow(2) / 32
    }

    /// A substitution that remembers nothing yet.
    pub(super) fn pass(&self, reducer: &mut Reducer) -> Pass<Bindings> {
        Pass::new(reducer, self.bindings.clone())
    }

    /// What the history of a record says when it gets these values.
    pub(super) fn happening(&self) -> Happening {
        Happening::Substituted(self.arguments.to_vec())
    }
}
