//! Finds the defs of a class in time that depends on how many there are, not on all the records.

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use crate::order::compare_bytes;
use crate::store::{ClassId, DefId, Parents, Store};

/// Inheritance, from parents to children. Records that name the same parents form a family.
pub(super) struct Descendants {
    /// The families that name each class as a parent.
    families_of: IndexVec<ClassId, Vec<Parents>>,
    families: IndexVec<Parents, Family>,
}

#[derive(Default)]
struct Family {
    classes: Vec<ClassId>,
    defs: Vec<DefId>,
}

impl Descendants {
    pub(super) fn new(store: &Store) -> Self {
        let mut this = Self {
            families_of: store.classes.indices().map(|_| Vec::new()).collect(),
            families: store.types.all_parents().map(|_| Family::default()).collect(),
        };
        for parents in store.types.all_parents() {
            for &class in store.types.direct(parents) {
                this.families_of[class].push(parents);
            }
        }
        for class in store.classes.indices() {
            this.families[store.classes[class].record.parents].classes.push(class);
        }
        for (_, def) in store.def_names.iter() {
            this.families[store.defs[def].parents].defs.push(def);
        }
        this
    }

    /// The defs that derive from `class`, in the order of [`compare_names`](crate::compare_names).
    pub(super) fn defs_of(&self, class: ClassId, store: &Store) -> Vec<DefId> {
        let (mut pending, mut seen, mut defs) = (vec![class], FxHashSet::default(), Vec::new());
        while let Some(class) = pending.pop() {
            for &parents in self.families_of[class].iter().filter(|&&each| seen.insert(each)) {
                let family = &self.families[parents];
                pending.extend(&family.classes);
                defs.extend(family.defs.iter().map(|&def| (store.name_of(&store.defs[def]), def)));
            }
        }
        defs.sort_unstable_by(|a, b| compare_bytes(a.0, b.0));
        defs.into_iter().map(|(_, def)| def).collect()
    }
}
