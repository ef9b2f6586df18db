//! Heroes of Jin Yong's archives, an IDX of end offsets beside a GRP of entries, and the sprites in them.

use glam::{IVec2, UVec2};

use super::{FormatError, Reader, Result, check_limit};
use crate::base::{IndexedImage, Transparency};

const MAX_SPRITE_SIDE: u64 = 2048;

/// Cuts a GRP into its entries. An end that is before its entry's start makes that entry empty.
pub fn entries<'a>(index: &[u8], data: &'a [u8]) -> Result<Vec<&'a [u8]>> {
    let mut entries = Vec::new();
    let mut start = 0;
    for end in entry_ends(index, data.len()) {
        let end = end.max(start);
        entries.push(data.get(start..end).ok_or(FormatError::Truncated { what: "an entry", offset: start })?);
        start = end;
    }
    Ok(entries)
}

/// Zeros pad some indexes, and in others stand for the end of the file.
fn entry_ends(index: &[u8], data_bytes: usize) -> Vec<usize> {
    let (ends, _) = index.as_chunks();
    let mut ends = Vec::from_iter(ends.iter().map(|&end| u32::from_le_bytes(end) as usize));
    let has_closing_zero = ends.last() == Some(&0);
    while ends.last() == Some(&0) {
        ends.pop();
    }
    if has_closing_zero && ends.last().copied().unwrap_or(0) < data_bytes {
        ends.push(data_bytes);
    }
    ends
}

/// The game's numbers are signed 16-bit words. An odd byte at the end is left out.
pub fn words(bytes: &[u8]) -> Vec<i16> {
    let (words, _) = bytes.as_chunks();
    words.iter().map(|&word| i16::from_le_bytes(word)).collect()
}

/// A run-length sprite, and its anchor from its top left corner. Every index is a colour, and only the pixels
/// that it skips are transparent.
pub fn sprite(bytes: &[u8]) -> Result<(IndexedImage, IVec2)> {
    let mut reader = Reader::new(bytes, "a sprite");
    let width = check_limit("a sprite's width", reader.u16()?.into(), MAX_SPRITE_SIDE)?;
    let height = check_limit("a sprite's height", reader.u16()?.into(), MAX_SPRITE_SIDE)?;
    let anchor = IVec2::new(reader.i16()?.into(), reader.i16()?.into());

    let mut indices = vec![0; width * height];
    let mut mask = vec![false; width * height];
    for y in 0..height {
        let row_bytes = reader.u8()?.into();
        let row = y * width..(y + 1) * width;
        unpack_row(reader.bytes(row_bytes)?, &mut indices[row.clone()], &mut mask[row])?;
    }
    let size = UVec2::new(width as u32, height as u32);
    Ok((IndexedImage::new(size, indices, Transparency::Mask(mask)), anchor))
}

/// Each run is a count of pixels to skip, a count of pixels to draw, and their indices.
fn unpack_row(runs: &[u8], indices: &mut [u8], mask: &mut [bool]) -> Result<()> {
    let mut runs = Reader::new(runs, "a sprite's row");
    let mut x = 0;
    while !runs.rest().is_empty() {
        x += usize::from(runs.u8()?);
        let len = runs.u8()?.into();
        if x + len > indices.len() {
            return Err(FormatError::Inconsistent {
                what: "sprite",
                problem: "a row is wider than the picture",
            });
        }
        indices[x..x + len].copy_from_slice(runs.bytes(len)?);
        mask[x..x + len].fill(true);
        x += len;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closing_zero_stands_for_the_end_of_the_file() {
        let index = |ends: &[u32]| Vec::from_iter(ends.iter().flat_map(|end| end.to_le_bytes()));
        assert_eq!(entries(&index(&[1, 1, 0]), b"abc").unwrap(), [&b"a"[..], b"", b"bc"]);
        assert_eq!(entries(&index(&[3, 0, 0]), b"abc").unwrap(), [b"abc"]);
        assert!(entries(&index(&[4]), b"abc").is_err());
    }

    #[test]
    fn only_skipped_pixels_are_transparent_and_no_cut_sprite_opens() {
        let bytes = [3, 0, 1, 0, 1, 0, 2, 0, 4, 1, 2, 0, 255];
        let (image, anchor) = sprite(&bytes).unwrap();
        assert_eq!([0, 1, 2].map(|x| image.pixel(x, 0)), [None, Some(0), Some(255)]);
        assert_eq!(anchor, IVec2::new(1, 2));
        assert!((0..bytes.len()).all(|len| sprite(&bytes[..len]).is_err()));
    }
}
