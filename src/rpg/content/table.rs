//! A table of records that play can change.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Id;

/// Records that are copied when first written, so that a save holds only what play has changed.
/// A record that does not exist reads as a blank one, since mods name some.
#[derive(Clone, Default)]
pub struct Table<T, K = Id> {
    /// As the game's files define them.
    own: Arc<BTreeMap<K, T>>,
    changed: BTreeMap<K, T>,
    blank: T,
}

impl<T: Clone + Default + PartialEq, K: Ord + Copy> Table<T, K> {
    pub fn contains(&self, key: K) -> bool {
        self.own.contains_key(&key)
    }

    /// The game's own records, as they are now.
    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> {
        self.own.iter().map(|(key, own)| (*key, self.changed.get(key).unwrap_or(own)))
    }

    pub fn between(&self, first: K, last: K) -> impl Iterator<Item = (K, &T)> {
        self.own.range(first..=last).map(|(key, own)| (*key, self.changed.get(key).unwrap_or(own)))
    }

    /// Adds to the game's own records, as they are being read.
    pub fn define(&mut self, key: K, record: T) {
        Arc::make_mut(&mut self.own).insert(key, record);
    }

    pub fn set(&mut self, key: K, record: T) {
        if *self.own.get(&key).unwrap_or(&self.blank) == record {
            self.changed.remove(&key);
        } else {
            self.changed.insert(key, record);
        }
    }

    pub(super) fn rebase(&mut self, own: &Self) {
        self.own = Arc::clone(&own.own);
    }
}

impl<T: Default, K: Ord> FromIterator<(K, T)> for Table<T, K> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(records: I) -> Self {
        Self { own: Arc::new(records.into_iter().collect()), changed: BTreeMap::new(), blank: T::default() }
    }
}

impl<T, K: Ord> Index<K> for Table<T, K> {
    type Output = T;

    fn index(&self, key: K) -> &T {
        self.changed.get(&key).or_else(|| self.own.get(&key)).unwrap_or(&self.blank)
    }
}

impl<T: Clone, K: Ord + Copy> IndexMut<K> for Table<T, K> {
    fn index_mut(&mut self, key: K) -> &mut T {
        self.changed.entry(key).or_insert_with(|| self.own.get(&key).unwrap_or(&self.blank).clone())
    }
}

impl<T: Serialize, K: Serialize> Serialize for Table<T, K> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(&self.changed)
    }
}

impl<'de, T: Deserialize<'de> + Default, K: Deserialize<'de> + Ord> Deserialize<'de> for Table<T, K> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let changed = Vec::<(K, T)>::deserialize(from)?.into_iter().collect();
        Ok(Self { own: Arc::default(), changed, blank: T::default() })
    }
}
