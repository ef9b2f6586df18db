//! Heroes of Jin Yong's archives, an IDX of end offsets beside a GRP of entries, and the sprites in them.

use glam::{IVec2, UVec2};

use super::{FormatError, Reader, Result, within_limit};
use crate::base::{IndexedImage, Transparency};

const MAX_SPRITE_SIDE: u64 = 2048;

/// Cuts a GRP into its entries.
pub fn entries<'a>(index: &[u8], data: &'a [u8]) -> Result<Vec<&'a [u8]>> {
    let mut ends: Vec<_> = index.as_chunks().0.iter().map(|&end| u32::from_le_bytes(end) as usize).collect();
    // Zeros pad some indexes, and in others stand for the end of the file.
    let padded = ends.last() == Some(&0);
    while ends.pop_if(|end| *end == 0).is_some() {}
    if padded && ends.last().copied().unwrap_or(0) < data.len() {
        ends.push(data.len());
    }
    let mut start = 0;
    let entry = |end: usize| {
        let bytes =
            data.get(start..end.max(start)).ok_or(FormatError::Truncated { what: "an entry", offset: start });
        start = end.max(start);
        bytes
    };
    ends.into_iter().map(entry).collect()
}

pub fn words(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&word| i16::from_le_bytes(word)).collect()
}

/// A run-length sprite, and its anchor from its top left corner.
pub fn sprite(bytes: &[u8]) -> Result<(IndexedImage, IVec2)> {
    let mut reader = Reader::new(bytes, "a sprite");
    let width = within_limit("a sprite's width", reader.u16()?.into(), MAX_SPRITE_SIDE)?;
    let height = within_limit("a sprite's height", reader.u16()?.into(), MAX_SPRITE_SIDE)?;
    let anchor = IVec2::new(reader.i16()?.into(), reader.i16()?.into());
    let (mut indices, mut mask) = (vec![0; width * height], vec![false; width * height]);
    for y in 0..height {
        let len = reader.u8()?.into();
        let (mut row, mut x) = (Reader::new(reader.bytes(len)?, "a sprite's row"), 0);
        while !row.rest().is_empty() {
            x += usize::from(row.u8()?);
            let len = row.u8()?.into();
            if x + len > width {
                return Err(FormatError::damaged("sprite")("a row is wider than the picture"));
            }
            indices[y * width + x..][..len].copy_from_slice(row.bytes(len)?);
            mask[y * width + x..][..len].fill(true);
            x += len;
        }
    }
    Ok((
        IndexedImage::new(UVec2::new(width as u32, height as u32), indices, Transparency::Mask(mask)),
        anchor,
    ))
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
        assert_eq!(
            ([0, 1, 2].map(|x| image.pixel(x, 0)), anchor),
            ([None, Some(0), Some(255)], IVec2::new(1, 2))
        );
        assert!((0..bytes.len()).all(|len| sprite(&bytes[..len]).is_err()));
    }
}
