//! PNG, read with its indices kept.

use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, Decoder, Encoder, Transformations};

use super::{Bitmap, FormatError, Pixels, Result, checked_area, rgb_triples};
use crate::base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};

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

    let (pixels, drawn) = if frame.color_type == ColorType::Indexed {
        let depth = frame.bit_depth as usize;
        let index_at = move |row: &[u8], bit: usize| row[bit / 8] << (bit % 8) >> (8 - depth);
        let rows = raw.chunks_exact(frame.line_size);
        let indices: Vec<_> =
            rows.flat_map(|row| (0..size.x as usize).map(move |x| index_at(row, x * depth))).collect();
        let info = reader.info();
        let drawn_by = |alphas: &[u8]| {
            indices.iter().map(|&index| alphas.get(usize::from(index)).is_none_or(is_drawn)).collect()
        };
        let drawn = info.trns.as_deref().map(drawn_by);
        (Pixels::Indexed { indices, colors: rgb_triples(info.palette.as_deref().unwrap_or_default()) }, drawn)
    } else {
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => Rgb(red, green, blue),
            _ => Rgb(pixel[0], pixel[0], pixel[0]),
        };
        let pixels = || raw.chunks_exact(frame.color_type.samples());
        let has_alpha = matches!(frame.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha);
        (
            Pixels::True(pixels().map(color).collect()),
            has_alpha.then(|| pixels().flat_map(<[u8]>::last).map(is_drawn).collect()),
        )
    };
    Ok(Bitmap { size, bits_per_pixel, pixels, drawn })
}

fn is_drawn(alpha: &u8) -> bool {
    *alpha >= 128
}

pub fn encode(shot: &Screenshot) -> std::io::Result<Vec<u8>> {
    write(shot.size, bytemuck::cast_slice(&shot.pixels), |encoder| encoder.set_color(ColorType::Rgb))
}

pub fn encode_indexed(image: &IndexedImage, palette: &Palette) -> std::io::Result<Vec<u8>> {
    write(image.size(), image.indices(), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(bytemuck::cast_slice(palette.colors()).to_vec());
        if let Transparency::Key(key) = *image.transparency() {
            encoder.set_trns(Vec::from_iter((0..=key).map(|index| if index == key { 0 } else { u8::MAX })));
        }
    })
}

fn write(
    size: UVec2,
    bytes: &[u8],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> std::io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, size.x, size.y);
    encoder.set_compression(png::Compression::Fast);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(bytes)?;
    writer.finish()?;
    Ok(file)
}
