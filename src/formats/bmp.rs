//! Windows and OS/2 BMP.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Bitmap, FormatError, Pixels, Reader, Result, checked_area};
use crate::base::Rgb;

const WHAT: &str = "BMP picture";
const FILE_HEADER_LEN: usize = 14;
const OS2_HEADER_LEN: usize = 12;
const UNCOMPRESSED: u32 = 0;

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(FormatError::damaged(WHAT))?;
    let size = UVec2::from(decoder.dimensions());
    checked_area(size).map(|_| size)
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !bytes.starts_with(b"BM") {
        return Err(FormatError::NotA("a BMP picture"));
    }
    let mut header = Reader::new(bytes, "the header");
    let header_len = header.skip(FILE_HEADER_LEN).usize()?;
    let is_os2 = header_len == OS2_HEADER_LEN;
    let bits_per_pixel = header.skip(if is_os2 { 6 } else { 10 }).u16()?;
    let size = size(bytes)?;
    if !(1..=8).contains(&bits_per_pixel) {
        let pixels = decode(bytes)?;
        let alpha = if bits_per_pixel == 32 && header.u32()? == UNCOMPRESSED {
            spare_bytes(bytes, size)?
        } else {
            pixels.chunks_exact(4).map(|pixel| pixel[3]).collect()
        };
        let colors = pixels.chunks_exact(4).map(|pixel| Rgb(pixel[0], pixel[1], pixel[2])).collect();
        // A program that knows no opacity leaves its byte at 0.
        let alpha = alpha.iter().any(|&alpha| alpha != 0).then_some(alpha);
        return Ok(Bitmap { size, bits_per_pixel, pixels: Pixels::True(colors), alpha });
    }

    // The decoder's own indexed mode fails below 8 bits. So it is given a table in which each colour is its index.
    let stated = if is_os2 { 0 } else { header.skip(16).usize()? };
    let count = if stated == 0 { 1 << bits_per_pixel } else { stated.min(256) };
    let table_at = header_len.saturating_add(FILE_HEADER_LEN);
    let entry_len = if is_os2 { 3 } else { 4 };
    let table = header.at(table_at, "the colour table").bytes(count * entry_len)?;
    let mut numbered = bytes.to_vec();
    for (index, entry) in numbered[table_at..][..table.len()].chunks_exact_mut(entry_len).enumerate() {
        entry.fill(index as u8);
    }
    let indices = decode(&numbered)?.into_iter().step_by(4).collect();
    let colors = table.chunks_exact(entry_len).map(|entry| Rgb(entry[2], entry[1], entry[0])).collect();
    Ok(Bitmap { size, bits_per_pixel, pixels: Pixels::Indexed { indices, colors }, alpha: None })
}

/// Red, green, blue and opacity for each pixel.
fn decode(bytes: &[u8]) -> Result<Vec<u8>> {
    let damaged = FormatError::damaged(WHAT);
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(&damaged)?;
    Ok(DynamicImage::from_decoder(decoder).map_err(&damaged)?.into_rgba8().into_raw())
}

/// The fourth byte of each pixel. The format calls it unused, and paint programs keep the opacity in it.
fn spare_bytes(bytes: &[u8], size: UVec2) -> Result<Vec<u8>> {
    let mut header = Reader::new(bytes, "the header");
    let pixels_at = header.skip(10).usize()?;
    let [_, _, height] = header.i32s()?;
    let row_len = 4 * size.x as usize;
    let pixels = header.at(pixels_at, "the pixel data").bytes(row_len * size.y as usize)?;
    let mut rows = Vec::from_iter(pixels.chunks_exact(row_len.max(1)));
    if height > 0 {
        rows.reverse();
    }
    Ok(rows.iter().flat_map(|row| row.chunks_exact(4)).map(|pixel| pixel[3]).collect())
}
