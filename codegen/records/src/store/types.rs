//! Types, the class hierarchy, and which types stand in for which.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::ids::id;
use crate::limits::Limit;

id! {
    /// An interned [`Type`].
    TypeId
}

id! {
    /// A class.
    ClassId
}

id! {
    /// An interned list of direct superclasses, in the order in which they were named.
    Parents
}

impl TypeId {
    /// The type of `?`, which has none.
    pub(crate) const NONE: TypeId = TypeId::at(0);
    pub(crate) const BIT: TypeId = TypeId::at(1);
    pub(crate) const INT: TypeId = TypeId::at(2);
    pub(crate) const STRING: TypeId = TypeId::at(3);
    pub(crate) const DAG: TypeId = TypeId::at(4);
    pub(crate) const ANY_RECORD: TypeId = TypeId::at(5);
    pub(crate) const INTS: TypeId = TypeId::at(6);
    pub(crate) const STRINGS: TypeId = TypeId::at(7);
}

impl Parents {
    pub(crate) const NONE: Parents = Parents::at(0);
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    None,
    Bit,
    Bits(u16),
    Int,
    String,
    Dag,
    List(TypeId),
    /// Records that derive from all of these classes, which are sorted.
    Record(Box<[ClassId]>),
}

#[derive(Debug)]
struct Hierarchy {
    parents: Parents,
    /// Itself and all that it derives from, sorted.
    ancestors: Vec<ClassId>,
    /// Its superclasses, each counted once for every path to it.
    paths: usize,
    has_children: bool,
}

#[derive(Debug)]
pub(crate) struct Types {
    types: IndexVec<TypeId, Type>,
    index: FxHashMap<Type, TypeId>,
    /// The list type of each type, where it has been asked for.
    lists: IndexVec<TypeId, Option<TypeId>>,
    /// The `bits` type of each width, likewise.
    widths: Vec<Option<TypeId>>,
    classes: IndexVec<ClassId, Hierarchy>,
    parents: IndexVec<Parents, (Box<[ClassId]>, TypeId)>,
    longer_parents: FxHashMap<(Parents, ClassId), Parents>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Types {
            types: IndexVec::default(),
            index: FxHashMap::default(),
            lists: IndexVec::default(),
            widths: Vec::new(),
            classes: IndexVec::default(),
            parents: [([].into(), TypeId::ANY_RECORD)].into_iter().collect(),
            longer_parents: FxHashMap::default(),
        };
        // In the order of `TypeId`'s constants.
        for ty in
            [Type::None, Type::Bit, Type::Int, Type::String, Type::Dag, Type::Record([].into())]
        {
            types.intern(ty);
        }
        types.list_of(TypeId::INT);
        types.list_of(TypeId::STRING);
        types
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.types[id]
    }
}

impl Types {
    fn intern(&mut self, ty: Type) -> TypeId {
        *self.index.entry(ty).or_insert_with_key(|ty| {
            self.lists.push(None);
            self.types.push(ty.clone())
        })
    }

    pub(crate) fn bits(&mut self, width: usize) -> Result<TypeId, Limit> {
        if let Some(&Some(known)) = self.widths.get(width) {
            return Ok(known);
        }
        let ty = self.intern(Type::Bits(width.try_into().map_err(|_| Limit::BitsWidth)?));
        self.widths.resize(self.widths.len().max(width + 1), None);
        Ok(*self.widths[width].insert(ty))
    }

    pub(crate) fn list_of(&mut self, element: TypeId) -> TypeId {
        self.lists[element].unwrap_or_else(|| {
            let list = self.intern(Type::List(element));
            *self.lists[element].insert(list)
        })
    }

    pub(crate) fn record(&mut self, mut classes: Vec<ClassId>) -> TypeId {
        classes.sort_unstable();
        classes.dedup();
        self.intern(Type::Record(classes.into()))
    }

    #[inline]
    pub(crate) fn element_of(&self, list: TypeId) -> Option<TypeId> {
        if let Type::List(element) = self[list] { Some(element) } else { None }
    }

    #[inline]
    pub(crate) fn width_of(&self, bits: TypeId) -> Option<u16> {
        if let Type::Bits(width) = self[bits] { Some(width) } else { None }
    }

    pub(crate) fn is_record(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Record(_))
    }

    /// Whether every value of type `ty` is one of type `wanted` as it stands.
    #[inline]
    pub(crate) fn is_a(&self, ty: TypeId, wanted: TypeId) -> bool {
        ty == wanted
            || match (&self[ty], &self[wanted]) {
                (&Type::List(ty), &Type::List(wanted)) => self.is_a(ty, wanted),
                (Type::Record(have), Type::Record(wanted)) => {
                    wanted.iter().all(|&class| self.any_derives(have, class))
                }
                _ => false,
            }
    }

    /// Whether some values of type `ty` can be converted to `wanted`.
    pub(crate) fn converts(&self, ty: TypeId, wanted: TypeId) -> bool {
        match (&self[ty], &self[wanted]) {
            (Type::Bit | Type::Bits(_), Type::Int)
            | (Type::Int, Type::Bit | Type::Bits(_))
            | (Type::Bit, Type::Bits(1))
            | (Type::Bits(1), Type::Bit) => true,
            (&Type::List(ty), &Type::List(wanted)) => self.converts(ty, wanted),
            _ => self.is_a(ty, wanted),
        }
    }

    /// A type that both convert to. Where either would do, it is the second.
    pub(crate) fn common(&mut self, first: TypeId, second: TypeId) -> Option<TypeId> {
        match (&self[first], &self[second]) {
            _ if first == second => Some(first),
            (Type::Record(first), Type::Record(second)) => {
                Some(self.record(self.nearest_shared(first, second)))
            }
            _ if self.converts(first, second) => Some(second),
            _ if self.converts(second, first) => Some(first),
            (&Type::List(first), &Type::List(second)) => {
                self.common(first, second).map(|element| self.list_of(element))
            }
            _ => None,
        }
    }

    /// On each path up from `classes`, the first class that one of `others` is or derives from.
    fn nearest_shared(&self, classes: &[ClassId], others: &[ClassId]) -> Vec<ClassId> {
        let (mut shared, mut pending) = (Vec::new(), classes.to_vec());
        while let Some(class) = pending.pop() {
            match self.any_derives(others, class) {
                true => shared.push(class),
                false => pending.extend(self.direct(self.classes[class].parents)),
            }
        }
        shared
    }

    fn any_derives(&self, classes: &[ClassId], ancestor: ClassId) -> bool {
        classes.iter().any(|&class| self.classes[class].ancestors.binary_search(&ancestor).is_ok())
    }

    pub(crate) fn direct(&self, parents: Parents) -> &[ClassId] {
        &self.parents[parents].0
    }

    /// The type of a def that has these parents.
    #[inline]
    pub(crate) fn of_parents(&self, parents: Parents) -> TypeId {
        self.parents[parents].1
    }

    pub(crate) fn all_parents(&self) -> impl Iterator<Item = Parents> {
        self.parents.indices()
    }

    pub(crate) fn derives(&self, parents: Parents, ancestor: ClassId) -> bool {
        self.any_derives(self.direct(parents), ancestor)
    }

    /// Each superclass after its own superclasses, and once for every path to it.
    pub(crate) fn superclasses(&self, parents: Parents) -> Vec<ClassId> {
        let mut reversed = Vec::with_capacity(self.paths(self.direct(parents)));
        let mut pending = self.direct(parents).to_vec();
        while let Some(class) = pending.pop() {
            reversed.push(class);
            pending.extend(self.direct(self.classes[class].parents));
        }
        reversed.reverse();
        reversed
    }

    fn paths(&self, classes: &[ClassId]) -> usize {
        classes.iter().map(|&class| 1 + self.classes[class].paths).sum()
    }

    pub(crate) fn add_parent(
        &mut self,
        parents: Parents,
        class: ClassId,
    ) -> Result<Parents, Limit> {
        if let Some(&longer) = self.longer_parents.get(&(parents, class)) {
            return Ok(longer);
        }
        let classes = [self.direct(parents), &[class]].concat();
        Limit::Superclasses.check(self.paths(&classes))?;
        self.classes[class].has_children = true;
        let ty = self.record(classes.clone());
        let longer = self.parents.push((classes.into(), ty));
        self.longer_parents.insert((parents, class), longer);
        Ok(longer)
    }

    pub(crate) fn declare_class(&mut self) -> ClassId {
        let ancestors = vec![self.classes.next_idx()];
        self.classes.push(Hierarchy {
            parents: Parents::NONE,
            ancestors,
            paths: 0,
            has_children: false,
        })
    }

    /// Gives `class` one more parent, the last of `parents`.
    pub(crate) fn set_parents(&mut self, class: ClassId, parents: Parents) -> Result<(), Limit> {
        let Some(&parent) = self.direct(parents).last() else { return Ok(()) };
        self.classes[class].parents = parents;
        // A class that was declared ahead of its definition may have descendants already.
        let affected: Vec<ClassId> = match self.classes[class].has_children {
            true => {
                self.classes.indices().filter(|&other| self.any_derives(&[other], class)).collect()
            }
            false => vec![class],
        };
        let gained = self.classes[parent].ancestors.clone();
        for &class in &affected {
            let ancestors = &mut self.classes[class].ancestors;
            ancestors.extend(&gained);
            ancestors.sort();
            ancestors.dedup();
        }
        self.recount_paths(affected)
    }

    fn recount_paths(&mut self, mut classes: Vec<ClassId>) -> Result<(), Limit> {
        // A class has more ancestors than any of its parents, so they come before it.
        classes.sort_by_key(|&class| self.classes[class].ancestors.len());
        for class in classes {
            self.classes[class].paths = self.paths(self.direct(self.classes[class].parents));
            Limit::Superclasses.check(self.classes[class].paths)?;
        }
        Ok(())
    }
}
