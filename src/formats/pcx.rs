//! ZSoft's PCX.

use std::io::Read;
use std::ops::Range;

use glam::UVec2;
use pcx::low_level::rle::Decompressor;

use super::bitmap::{Bitmap, Pixels, checked_size, rgb_triples};
use super::{FormatError, Reader, Result};
use crate::base::Rgb;

const WHAT: &str = "PCX picture";
const MANUFACTURER: u8 = 10;

const HEADER_BYTES: usize = 128;
/// Where the header's fields are.
const ENCODING_AT: usize = 2;
const DEPTH_AT: usize = 3;
const CORNERS_AT: usize = 4;
const FIRST_TWO_COLORS: Range<usize> = 16..22;
const PLANE_COUNT_AT: usize = 65;
const ROW_BYTES_AT: usize = 66;

const RUN_LENGTH_ENCODING: u8 = 1;
const MAX_ROW_PADDING_BYTES: usize = 64;

/// The manufacturer is followed by the version, the encoding and the bits of a pixel in each plane.
pub fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [MANUFACTURER, 0..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
}

fn field(bytes: &[u8], offset: usize) -> Reader<'_> {
    Reader::starting_at(bytes, offset, "the header")
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut corners = field(bytes, CORNERS_AT);
    let first = UVec2::new(corners.u16()?.into(), corners.u16()?.into());
    let last = UVec2::new(corners.u16()?.into(), corners.u16()?.into());
    checked_size((last + 1).saturating_sub(first))
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !has_signature(bytes) {
        return Err(FormatError::NotA("a PCX picture"));
    }
    let size = size(bytes)?;
    let depth = bytes[DEPTH_AT];
    let plane_count = field(bytes, PLANE_COUNT_AT).u8()?;
    if depth == 8 && plane_count == 4 {
        return with_alpha(bytes, size);
    }
    let pixels = decode(bytes, size).map_err(FormatError::undecodable(WHAT))?;
    Ok(Bitmap { size, bits_per_pixel: u16::from(depth) * u16::from(plane_count), pixels, alpha: None })
}

fn decode(bytes: &[u8], size: UVec2) -> std::io::Result<Pixels> {
    let mut reader = pcx::Reader::from_mem(bytes)?;
    let area = size.element_product() as usize;
    if !reader.is_paletted() {
        let mut channels = vec![0; 3 * area];
        reader.read_rgb_pixels(&mut channels)?;
        return Ok(Pixels::True(rgb_triples(&channels)));
    }

    let mut indices = vec![0; area];
    for row in indices.chunks_exact_mut(size.x.max(1) as usize) {
        reader.next_row_paletted(row)?;
    }
    let mut table = [0; 3 * 256];
    let count = reader.get_palette(&mut table)?;
    let mut colors = rgb_triples(&table[..3 * count]);
    // The decoder takes any two colours for black and white. Only a header without them means that.
    let stated = rgb_triples(&bytes[FIRST_TWO_COLORS]);
    if count == 2 && stated[0] != stated[1] {
        colors = stated;
    }
    Ok(Pixels::Indexed { indices, colors })
}

/// Each row is its reds, greens, blues and opacities in turn, which the decoder refuses.
fn with_alpha(bytes: &[u8], size: UVec2) -> Result<Bitmap> {
    let stride = usize::from(field(bytes, ROW_BYTES_AT).u16()?);
    let width = size.x as usize;
    if !(width..=width + MAX_ROW_PADDING_BYTES).contains(&stride) {
        return Err(FormatError::invalid_value("the length of a row", stride as i64));
    }
    let body = bytes.get(HEADER_BYTES..).unwrap_or_default();
    let is_packed = bytes[ENCODING_AT] == RUN_LENGTH_ENCODING;
    let mut rows: Box<dyn Read> = if is_packed { Box::new(Decompressor::new(body)) } else { Box::new(body) };

    let mut row = vec![0; 4 * stride];
    let mut colors = Vec::new();
    let mut alpha = Vec::new();
    for _ in 0..size.y {
        rows.read_exact(&mut row).map_err(FormatError::undecodable(WHAT))?;
        colors.extend((0..width).map(|x| Rgb(row[x], row[stride + x], row[2 * stride + x])));
        alpha.extend_from_slice(&row[3 * stride..][..width]);
    }
    Ok(Bitmap { size, bits_per_pixel: 32, pixels: Pixels::True(colors), alpha: Some(alpha) })
}
