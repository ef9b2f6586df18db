//! The pictures of particles, kept inline so that an emitter is `Copy` and starting one allocates nothing.

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::draw::ImageId;

/// What each particle of an emitter looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picture {
    /// As read from a file. The game looks the name up, and calls [`Emitter::frames`](super::Emitter::frames).
    Named(PictureName),
    /// Images in the atlas, each of which is centred on its particle.
    Frames(ShortList<ImageId>),
}

impl<'de> Deserialize<'de> for Picture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let too_long = || D::Error::custom(format!("a name may have {} bytes", PictureName::MAX_BYTES));
        PictureName::new(&name).map(Self::Named).ok_or_else(too_long)
    }
}

/// Which frame of its picture a particle shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Animation {
    /// Each in turn, once, over its life.
    #[default]
    OverLife,
    /// One at random.
    Random,
    /// Each in turn for this many ticks, round and round, from one at random.
    Loop(u8),
}

/// A game's own name for a picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PictureName {
    bytes: [u8; Self::MAX_BYTES],
    len: u8,
}

impl PictureName {
    const MAX_BYTES: usize = 48;

    fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        Some(Self { bytes, len: name.len() as u8 })
    }

    /// As it was typed.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.len.into()]).expect("it was copied from a string")
    }
}

impl fmt::Debug for PictureName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(out)
    }
}

/// The most frames in a picture, and the most colours in a gradient.
pub const MAX_ITEMS: usize = 8;

/// From one to eight frames or colours. An emitter with any other number is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortList<T> {
    /// Padded with the default.
    pub(crate) items: [T; MAX_ITEMS],
    /// How many were given, which may be more than were kept.
    pub(crate) len: u32,
}

impl<T: Copy + Default> ShortList<T> {
    pub(super) fn new(given: &[T]) -> Self {
        let items = std::array::from_fn(|number| given.get(number).copied().unwrap_or_default());
        Self { items, len: given.len().try_into().unwrap_or(u32::MAX) }
    }

    /// In the order that they were given.
    pub fn as_slice(&self) -> &[T] {
        &self.items[..MAX_ITEMS.min(self.len as usize)]
    }
}

impl<'de, T: Copy + Default + Deserialize<'de>> Deserialize<'de> for ShortList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&Vec::deserialize(deserializer)?))
    }
}
