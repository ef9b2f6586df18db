//! Monolith's CLT: a length, then a table of palette indices for blending or lighting.

use super::{Reader, Result};

/// The table, without its length.
pub fn parse(bytes: &[u8]) -> Result<&[u8]> {
    let mut reader = Reader::new(bytes, "the table");
    let len = reader.usize()?;
    reader.bytes(len)
}
