//! ZSoft's PCX.

use std::io::Read;

use glam::UVec2;
use pcx::low_level::rle::Decompressor;

use super::{Bitmap, FormatError, Pixels, Reader, Result, checked_area, rgb_triples};
use crate::base::Rgb;

const HEADER_LEN: usize = 128;
const WHAT: &str = "PCX picture";

pub fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [10, 0..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
}

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut header = Reader::new(bytes, "the header");
    let first = UVec2::new(header.skip(4).u16()?.into(), header.u16()?.into());
    let last = UVec2::new(header.u16()?.into(), header.u16()?.into());
    let size = (last + 1).saturating_sub(first);
    checked_area(size).map(|_| size)
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !has_signature(bytes) {
        return Err(FormatError::NotA("a PCX picture"));
    }
    let size = size(bytes)?;
    let depth = bytes[3];
    let planes = Reader::new(bytes, "the header").skip(65).u8()?;
    if depth == 8 && planes == 4 {
        return with_alpha(bytes, size);
    }
    let damaged = FormatError::damaged(WHAT);
    let mut reader = pcx::Reader::from_mem(bytes).map_err(&damaged)?;
    let area = checked_area(size)?;
    let pixels = if reader.is_paletted() {
        let mut indices = vec![0; area];
        for row in indices.chunks_exact_mut(size.x.max(1) as usize) {
            reader.next_row_paletted(row).map_err(&damaged)?;
        }
        let mut table = [0; 768];
        let count = reader.get_palette(&mut table).map_err(&damaged)?;
        // The decoder takes any two colours for black and white. Only a header without them means that.
        let stated = &bytes[16..22];
        if count == 2 && stated[..3] != stated[3..] {
            table[..6].copy_from_slice(stated);
        }
        Pixels::Indexed { indices, colors: rgb_triples(&table[..3 * count]) }
    } else {
        let mut channels = vec![0; 3 * area];
        reader.read_rgb_pixels(&mut channels).map_err(&damaged)?;
        Pixels::True(rgb_triples(&channels))
    };
    Ok(Bitmap { size, bits_per_pixel: u16::from(depth) * u16::from(planes), pixels, alpha: None })
}

/// Each row is its reds, greens, blues and opacities in turn, which the decoder refuses.
fn with_alpha(bytes: &[u8], size: UVec2) -> Result<Bitmap> {
    let stride = usize::from(Reader::new(bytes, "the header").skip(66).u16()?);
    let width = size.x as usize;
    if !(width..=width + 64).contains(&stride) {
        return Err(FormatError::invalid("the length of a row", stride as i64));
    }
    let body = bytes.get(HEADER_LEN..).unwrap_or_default();
    let is_packed = bytes[2] == 1;
    let mut rows: Box<dyn Read> = if is_packed { Box::new(Decompressor::new(body)) } else { Box::new(body) };
    let mut row = vec![0; 4 * stride];
    let mut colors = Vec::new();
    let mut alpha = Vec::new();
    for _ in 0..size.y {
        rows.read_exact(&mut row).map_err(FormatError::damaged(WHAT))?;
        colors.extend((0..width).map(|x| Rgb(row[x], row[stride + x], row[2 * stride + x])));
        alpha.extend_from_slice(&row[3 * stride..][..width]);
    }
    Ok(Bitmap { size, bits_per_pixel: 32, pixels: Pixels::True(colors), alpha: Some(alpha) })
}
