//! Reads an emitter from a table. An emitter often fills one line, so every error names its key.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Emitter;
use crate::formats::KeyNaming;

/// Defines the list of keys, and the function that reads the value of one into the field of that name.
macro_rules! keys {
    ($($field:ident)+) => {
        const KEYS: &[&str] = &[$(stringify!($field)),+];

        fn read<'de, M: MapAccess<'de>>(key: Key, map: &mut M, emitter: &mut Emitter) -> Result<(), M::Error> {
            match key.0 {
                $(stringify!($field) => emitter.$field = map.next_value()?,)+
                _ => unreachable!("a key is one of the list"),
            }
            Ok(())
        }
    };
}

keys! {
    position area ring count timing warm delay life
    velocity_x velocity_y round speed cone squash gravity drag floor bounce
    size streak disc picture animation silhouette scale angle outward spin
    colors coloring gradient opacity fade blend
    group tag seed first_slot
}

/// One of [`KEYS`].
struct Key(&'static str);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let typed = String::deserialize(deserializer)?;
        let known = KEYS.iter().find(|&&key| key == typed);
        known.map(|key| Self(key)).ok_or_else(|| D::Error::unknown_field(&typed, KEYS))
    }
}

struct TableVisitor;

impl<'de> Visitor<'de> for TableVisitor {
    type Value = Emitter;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a table")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Emitter, M::Error> {
        // An effect in a file looks the same each time.
        let mut emitter = Emitter { seed: 0, ..Emitter::default() };
        while let Some(key) = map.next_key()? {
            read(key, &mut map, &mut emitter)?;
        }
        emitter.check().map_err(M::Error::custom)?;
        // It takes the same indices in any palette.
        Ok(emitter.with_exact_colors())
    }
}

impl<'de> Deserialize<'de> for Emitter {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        KeyNaming(deserializer).deserialize_map(TableVisitor)
    }
}
