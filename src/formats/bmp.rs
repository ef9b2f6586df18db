//! Windows and OS/2 BMP.

use std::io::Cursor;

use glam::UVec2;
use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Bitmap, FormatError, Pixels, Reader, Result, checked_area, rgb_triples};
use crate::base::Rgb;

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !bytes.starts_with(b"BM") {
        return Err(FormatError::NotA("a BMP picture"));
    }
    let mut header = Reader::new(bytes, "the header");
    let header_len = header.skip(14).usize()?;
    let is_os2 = header_len == 12;
    let bits_per_pixel = header.skip(if is_os2 { 6 } else { 10 }).u16()?;
    if !(1..=8).contains(&bits_per_pixel) {
        let (size, colors) = decode(bytes)?;
        return Ok(Bitmap { drawn: None, size, bits_per_pixel, pixels: Pixels::True(colors) });
    }

    // The decoder's own indexed mode fails below 8 bits. So it is given a table in which each colour is its index.
    let stated = if is_os2 { 0 } else { header.skip(16).usize()? };
    let count = if stated == 0 { 1 << bits_per_pixel } else { stated.min(256) };
    let (table_at, entry_len) = (header_len.saturating_add(14), if is_os2 { 3 } else { 4 });
    let table = header.at(table_at, "the colour table").bytes(count * entry_len)?;
    let mut numbered = bytes.to_vec();
    for (index, entry) in numbered[table_at..][..table.len()].chunks_exact_mut(entry_len).enumerate() {
        entry.fill(index as u8);
    }
    let (size, greys) = decode(&numbered)?;
    let colors = table.chunks_exact(entry_len).map(|entry| Rgb(entry[2], entry[1], entry[0])).collect();
    Ok(Bitmap {
        drawn: None,
        size,
        bits_per_pixel,
        pixels: Pixels::Indexed { indices: greys.iter().map(|grey| grey.0).collect(), colors },
    })
}

fn decode(bytes: &[u8]) -> Result<(UVec2, Vec<Rgb>)> {
    let damaged = FormatError::damaged("BMP picture");
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(&damaged)?;
    let size = UVec2::from(decoder.dimensions());
    checked_area(size)?;
    Ok((size, rgb_triples(&DynamicImage::from_decoder(decoder).map_err(&damaged)?.into_rgb8())))
}
