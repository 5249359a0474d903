//! The names that have been declared, and what encloses the current statement.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::store::{ClassId, Mentions, Record, Store, Symbol, Template, TypeId, ValueId, id};

id! {
    /// A multiclass.
    MulticlassId
}

#[derive(Clone, Copy)]
pub(in crate::eval) enum TemplateId {
    Class(ClassId),
    Multiclass(MulticlassId),
}

impl TemplateId {
    /// The kind of variable that its parameters are.
    pub(in crate::eval) fn parameter_kind(self) -> Mentions {
        match self {
            TemplateId::Class(_) => Mentions::CLASS_PARAMETER,
            TemplateId::Multiclass(_) => Mentions::MULTICLASS_PARAMETER,
        }
    }
}

/// The class or def whose body is being evaluated.
pub(in crate::eval) enum Draft {
    /// It is in the store from the start, because its body may refer to it.
    Class(ClassId),
    Def(Record),
}

impl Draft {
    pub(in crate::eval) fn class(&self) -> Option<ClassId> {
        if let Draft::Class(class) = *self { Some(class) } else { None }
    }
}

/// What a scope belongs to, which gives it names besides its `defvar`s.
#[derive(Clone, Copy)]
pub(in crate::eval) enum Owner {
    Block,
    Draft,
    Template(TemplateId),
    Loop { name: Symbol, variable: ValueId },
}

pub(super) struct Scope {
    pub owner: Owner,
    pub defvars: FxHashMap<Symbol, ValueId>,
    /// The variables and fields whose definitions failed.
    pub broken: Vec<Symbol>,
}

/// All that has a name, but for the classes and defs in the store.
#[derive(Default)]
pub(in crate::eval) struct Scopes {
    /// Top-level `defvar`s and `defset`s.
    pub(super) globals: FxHashMap<Symbol, ValueId>,
    pub type_aliases: FxHashMap<Symbol, TypeId>,
    pub(super) stack: Vec<Scope>,
    /// The variables of the enclosing operators, such as `!foreach`.
    pub(super) bound: Vec<(Symbol, ValueId)>,
    pub multiclasses: IndexVec<MulticlassId, Template>,
    pub multiclass_names: FxHashMap<Symbol, MulticlassId>,
    /// The multiclass whose body is being evaluated.
    pub multiclass: Option<MulticlassId>,
    pub draft: Option<Draft>,
}

impl Scopes {
    pub(in crate::eval) fn enter(&mut self, owner: Owner) {
        self.stack.push(Scope { owner, defvars: FxHashMap::default(), broken: Vec::new() });
    }

    pub(in crate::eval) fn leave(&mut self) {
        self.stack.pop();
    }

    pub(in crate::eval) fn define_global(&mut self, name: Symbol, value: ValueId) {
        self.globals.entry(name).or_insert(value);
    }

    #[inline]
    pub(in crate::eval) fn template<'t>(
        &'t self,
        store: &'t Store,
        id: TemplateId,
    ) -> &'t Template {
        match id {
            TemplateId::Class(class) => &store.classes[class].template,
            TemplateId::Multiclass(multiclass) => &self.multiclasses[multiclass],
        }
    }

    #[inline]
    pub(in crate::eval) fn template_mut<'t>(
        &'t mut self,
        store: &'t mut Store,
        id: TemplateId,
    ) -> &'t mut Template {
        match id {
            TemplateId::Class(class) => &mut store.classes[class].template,
            TemplateId::Multiclass(multiclass) => &mut self.multiclasses[multiclass],
        }
    }

    #[inline]
    pub(in crate::eval) fn draft_record<'r>(&'r self, store: &'r Store) -> Option<&'r Record> {
        Some(match self.draft.as_ref()? {
            Draft::Class(class) => &store.classes[*class].record,
            Draft::Def(record) => record,
        })
    }
}
