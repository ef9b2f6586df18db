//! PNG, read with its indices kept.

use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, Decoder, Encoder, Transformations};

use super::{Bitmap, FormatError, Pixels, Result, checked_area, rgb_triples};
use crate::base::{Rgb, Screenshot};

pub const SIGNATURE: &[u8] = b"\x89PNG";

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    let damaged = FormatError::damaged("PNG picture");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(&damaged)?;
    let (size, bits_per_pixel) = (UVec2::from(header.size()), header.bits_per_pixel() as u16);
    checked_area(size)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(&damaged)?;
    let mut raw = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut raw).map_err(&damaged)?;
    // An animation's first frame may be smaller than its canvas.
    let size = UVec2::new(frame.width, frame.height);
    raw.truncate(frame.buffer_size());

    let pixels = if frame.color_type == ColorType::Indexed {
        let depth = frame.bit_depth as usize;
        let index_at = move |row: &[u8], bit: usize| row[bit / 8] << (bit % 8) >> (8 - depth);
        let rows = raw.chunks_exact(frame.line_size);
        let indices =
            rows.flat_map(|row| (0..size.x as usize).map(move |x| index_at(row, x * depth))).collect();
        Pixels::Indexed { indices, colors: rgb_triples(reader.info().palette.as_deref().unwrap_or_default()) }
    } else {
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => Rgb(red, green, blue),
            _ => Rgb(pixel[0], pixel[0], pixel[0]),
        };
        Pixels::True(raw.chunks_exact(frame.color_type.samples()).map(color).collect())
    };
    Ok(Bitmap { size, bits_per_pixel, pixels })
}

pub fn encode(shot: &Screenshot) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, shot.size.x, shot.size.y);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytemuck::cast_slice(&shot.pixels))?;
    writer.finish()?;
    Ok(file)
}
