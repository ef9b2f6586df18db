//! ZSoft's PCX.

use glam::UVec2;

use super::{Bitmap, FormatError, Pixels, Result, checked_area, rgb_triples};

pub fn has_signature(bytes: &[u8]) -> bool {
    matches!(bytes, [10, 0..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    if !has_signature(bytes) {
        return Err(FormatError::NotA("a PCX picture"));
    }
    let damaged = FormatError::damaged("PCX picture");
    let mut reader = pcx::Reader::from_mem(bytes).map_err(&damaged)?;
    let size = UVec2::new(reader.width().into(), reader.height().into());
    let area = checked_area(size)?;
    let bits_per_pixel = u16::from(reader.header.bit_depth) * u16::from(reader.header.number_of_color_planes);
    let pixels = if reader.is_paletted() {
        let mut indices = vec![0; area];
        for row in indices.chunks_exact_mut(size.x.max(1) as usize) {
            reader.next_row_paletted(row).map_err(&damaged)?;
        }
        let mut table = [0; 768];
        let count = reader.get_palette(&mut table).map_err(&damaged)?;
        Pixels::Indexed { indices, colors: rgb_triples(&table[..3 * count]) }
    } else {
        let mut channels = vec![0; 3 * area];
        reader.read_rgb_pixels(&mut channels).map_err(&damaged)?;
        Pixels::True(rgb_triples(&channels))
    };
    Ok(Bitmap { size, bits_per_pixel, pixels, drawn: None })
}
