//! How records refer to each other.

use serde::{Deserialize, Serialize};

const FNV_OFFSET: u32 = 0x811C_9DC5;
const FNV_PRIME: u32 = 0x0100_0193;

/// A record's number in DOS data, or a hash of its name. Neither moves when content is added, so saves hold ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub i32);

impl Id {
    /// No name has a lower id, and no DOS record so high a one.
    pub const FIRST_NAMED: Self = Self(1 << 30);

    /// FNV-1a, in any letter case.
    pub const fn of(name: &str) -> Self {
        let mut hash = FNV_OFFSET;
        let mut bytes = name.as_bytes();
        while let [first, rest @ ..] = bytes {
            hash = (hash ^ first.to_ascii_lowercase() as u32).wrapping_mul(FNV_PRIME);
            bytes = rest;
        }
        Self((hash >> 2) as i32 | Self::FIRST_NAMED.0)
    }

    /// DOS writes "none" as a negative number.
    pub fn numbered(number: impl Into<i32>) -> Option<Self> {
        let number = number.into();
        (number >= 0).then_some(Self(number))
    }

    /// A number as it is, and any other word by its hash.
    pub fn parse(word: &str) -> Self {
        match word.parse() {
            Ok(number) => Self(number),
            Err(_) => Self::of(word),
        }
    }
}

#[test]
fn names_keep_the_ids_that_saves_know_them_by() {
    assert_eq!(Id::of("a"), Id((0xE40C_292C_u32 >> 2 | 1 << 30) as i32));
    assert_eq!(Id::of("Hero"), Id::parse("hero"));
}
