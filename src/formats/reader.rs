//! Reads the fields of a binary format.

use super::{FormatError, Result};

/// A cursor that knows what it is reading, so that its errors can say. Only the `_be` fields are big-endian.
#[derive(Clone)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    what: &'static str,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], what: &'static str) -> Self {
        Self::starting_at(bytes, 0, what)
    }

    pub fn starting_at(bytes: &'a [u8], offset: usize, what: &'static str) -> Self {
        Self { bytes, offset, what }
    }

    /// Another cursor over the same bytes.
    pub fn at(&self, offset: usize, what: &'static str) -> Self {
        Self::starting_at(self.bytes, offset, what)
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        let Some(taken) = self.rest().get(..len) else {
            return Err(FormatError::Truncated { what: self.what, offset: self.offset });
        };
        self.offset += len;
        Ok(taken)
    }

    /// Skipping past the end is no error until something is read there.
    pub fn skip(&mut self, len: usize) -> &mut Self {
        self.offset = self.offset.saturating_add(len);
        self
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.bytes(N)?;
        Ok(std::array::from_fn(|at| bytes[at]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_le_bytes)
    }

    pub fn u16_be(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32_be(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }

    /// A 32-bit offset, length or count.
    pub fn usize(&mut self) -> Result<usize> {
        self.u32().map(|value| value as usize)
    }

    pub fn i16s<const N: usize>(&mut self) -> Result<[i16; N]> {
        let (words, _) = self.bytes(2 * N)?.as_chunks();
        Ok(std::array::from_fn(|at| i16::from_le_bytes(words[at])))
    }

    pub fn i32s<const N: usize>(&mut self) -> Result<[i32; N]> {
        let (words, _) = self.bytes(4 * N)?.as_chunks();
        Ok(std::array::from_fn(|at| i32::from_le_bytes(words[at])))
    }

    /// Latin-1 text in a field of `len` bytes, up to its first NUL.
    pub fn text(&mut self, len: usize) -> Result<String> {
        Ok(self.bytes(len)?.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect())
    }

    /// Latin-1 text that a NUL closes.
    pub fn text_to_nul(&mut self) -> Result<String> {
        let rest = self.rest();
        let len = rest.iter().position(|&byte| byte == 0).unwrap_or(rest.len());
        self.text(len + 1)
    }
}
