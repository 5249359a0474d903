//! A map and a set of ids that are cheap to clear, so that one allocation serves every register.

use index_vec::Idx;

/// A map that is read by indexing an array, and cleared in time proportional to its entries.
pub(super) struct SparseMap<K, V> {
    values: Vec<Option<V>>,
    keys: Vec<K>,
}

impl<K, V> Default for SparseMap<K, V> {
    fn default() -> Self {
        Self { values: Vec::new(), keys: Vec::new() }
    }
}

impl<K: Idx, V> SparseMap<K, V> {
    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    pub(super) fn get(&self, key: K) -> Option<&V> {
        self.values.get(key.index())?.as_ref()
    }

    pub(super) fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// Returns the value that the key had before.
    pub(super) fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.slot_to_fill(key).replace(value)
    }

    pub(super) fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.slot_to_fill(key).get_or_insert_default()
    }

    pub(super) fn clear(&mut self) {
        for key in self.keys.drain(..) {
            self.values[key.index()] = None;
        }
    }

    fn slot_to_fill(&mut self, key: K) -> &mut Option<V> {
        let position = key.index();
        if position >= self.values.len() {
            self.values.resize_with(position + 1, || None);
        }
        let slot = &mut self.values[position];
        if slot.is_none() {
            self.keys.push(key);
        }
        slot
    }
}

impl<K: Idx, V> std::ops::Index<K> for SparseMap<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.get(key).expect("the key is in the map")
    }
}

pub(super) type SparseSet<K> = SparseMap<K, ()>;

impl<K: Idx> SparseSet<K> {
    /// Returns whether the key is new.
    pub(super) fn add(&mut self, key: K) -> bool {
        self.insert(key, ()).is_none()
    }
}
