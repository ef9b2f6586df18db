//! The hashed names by which the rules refer to pictures, animations, sounds and the entries of tables.

use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};

use serde::de::{Deserialize, Deserializer, Error, Visitor};

const FNV_OFFSET: u64 = 0xCBF2_9CE4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01B3;

/// The name of an image set, an animation, a sound or a table's entry, as its FNV-1a hash.
///
/// Unlike a string it is `Copy`, and unlike an index it means the same whatever mods are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Key(u64);

/// A [`Key`] that is hashed at compile time.
macro_rules! key {
    ($name:literal) => {
        const { $crate::platformer::Key::of($name) }
    };
}
pub(crate) use key;

impl Key {
    /// Letter case and outer spaces do not matter.
    pub const fn of(name: &str) -> Self {
        Self(FNV_OFFSET).extended(name.as_bytes().trim_ascii())
    }

    /// The key of this name, `_` and `suffix`.
    pub const fn join(self, suffix: &str) -> Self {
        self.extended(b"_").extended(suffix.as_bytes())
    }

    const fn extended(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ byte.to_ascii_uppercase() as u64).wrapping_mul(FNV_PRIME);
            bytes = rest;
        }
        self
    }
}

/// Tables spell a key as its name, and saves as its number.
impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrNumber;

        impl Visitor<'_> for NameOrNumber {
            type Value = Key;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a name")
            }

            fn visit_str<E: Error>(self, name: &str) -> Result<Key, E> {
                Ok(Key::of(name))
            }

            fn visit_u64<E: Error>(self, number: u64) -> Result<Key, E> {
                Ok(Key(number))
            }
        }

        deserializer.deserialize_any(NameOrNumber)
    }
}

/// For look-up only: rules never walk one, since its order is arbitrary.
pub type KeyMap<T> = HashMap<Key, T, BuildHasherDefault<AlreadyHashed>>;

#[derive(Default)]
pub struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = Key(self.0).extended(bytes).0;
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
