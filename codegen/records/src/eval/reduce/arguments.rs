//! The arguments of a class or a multiclass, once they have been evaluated.

use smallvec::SmallVec;
use tdgen_syntax::Span;

use crate::store::{Argument, ClassId, Key, Parameter, Template, ValueId};

/// An argument as it was written.
#[derive(Clone, Copy)]
pub(in crate::eval) struct Given {
    pub key: Key,
    pub value: ValueId,
    pub span: Span,
}

/// Callers lend this to be filled, since it is large to move.
pub(in crate::eval) type GivenList = SmallVec<[Given; 8]>;

/// The argument for the parameter at `index`: in that position, or among the named ones at the end.
#[inline]
pub(in crate::eval) fn given_for(given: &[Given], index: usize) -> Option<&Given> {
    let is_for_it = |each: &&Given| usize::from(each.key.parameter) == index;
    let mut named = given.iter().rev().take_while(|each| each.key.is_named);
    given.get(index).filter(is_for_it).or_else(|| named.find(is_for_it))
}

/// A class with its arguments.
pub(in crate::eval) struct Parent<'g> {
    pub class: ClassId,
    pub span: Span,
    pub given: &'g [Given],
}

impl Template {
    /// A value for every parameter, in their order.
    #[inline]
    pub(in crate::eval) fn with_defaults(&self, given: &[Given]) -> impl Iterator<Item = Argument> {
        self.parameters.iter().enumerate().map(move |(index, parameter)| {
            let &Parameter { variable, default, span, .. } = parameter;
            match given_for(given, index) {
                Some(&Given { value, span, .. }) => {
                    Argument { variable, value, span, is_default: false }
                }
                None => Argument { variable, value: default, span, is_default: true },
            }
        })
    }
}
