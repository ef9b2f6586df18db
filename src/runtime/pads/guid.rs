//! How SDL names a model of pad.

use std::fmt;
use std::str::FromStr;

/// The places of a GUID's words.
const BUS: usize = 0;
const CHECKSUM: usize = 1;
const VENDOR: usize = 2;
const PRODUCT: usize = 4;
const VERSION: usize = 6;
const PADDING: [usize; 3] = [3, 5, 7];
/// A name ends in a zero byte.
const MAX_NAME_BYTES: usize = 11;

/// Eight little-endian words: the bus, a checksum of the name, and then the vendor, the product and the
/// version with a word of padding after each. A pad that has no vendor has its name in place of the last six.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guid([u8; 16]);

impl Guid {
    /// It leaves out the checksum, which only some tools write.
    pub fn new(mut bytes: [u8; 16]) -> Self {
        bytes[2 * CHECKSUM..][..2].fill(0);
        Self(bytes)
    }

    fn word(self, index: usize) -> u16 {
        u16::from_le_bytes([self.0[2 * index], self.0[2 * index + 1]])
    }

    pub fn bus(self) -> u16 {
        self.word(BUS)
    }

    /// The vendor and the product. A mark in the last word means that one of SDL's own drivers numbered the
    /// buttons, which says nothing of the system's.
    pub fn model(self) -> Option<(u16, u16)> {
        let is_padded = PADDING.into_iter().all(|index| self.word(index) == 0);
        (is_padded && self.word(VENDOR) != 0).then(|| (self.word(VENDOR), self.word(PRODUCT)))
    }

    pub fn version(self) -> u16 {
        self.word(VERSION)
    }

    /// What SDL calls a pad that the system knows by this GUID and name.
    pub fn as_listed(mut self, name: &str) -> Self {
        if self.model().is_none() {
            let name = &name.as_bytes()[..name.len().min(MAX_NAME_BYTES)];
            self.0[2 * VENDOR..].fill(0);
            self.0[2 * VENDOR..][..name.len()].copy_from_slice(name);
        }
        self
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl FromStr for Guid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.replace('-', "");
        match u128::from_str_radix(&digits, 16) {
            Ok(number) if digits.len() == 32 => Ok(Self::new(number.to_be_bytes())),
            _ => Err(format!("`{text}` is not a pad's UUID of 32 hexadecimal digits")),
        }
    }
}
