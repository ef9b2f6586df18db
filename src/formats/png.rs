//! PNG, read with its indices kept.

use std::io::Cursor;

use glam::UVec2;
use png::{ColorType, Decoder, Encoder, Transformations};

use super::{Bitmap, FormatError, Pixels, Result, checked_area, rgb_triples};
use crate::base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const WHAT: &str = "PNG picture";

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let size = UVec2::from(decoder.read_header_info().map_err(FormatError::damaged(WHAT))?.size());
    checked_area(size).map(|_| size)
}

/// The red, green and blue of each index of an indexed picture, without decoding its pixels.
pub fn table(bytes: &[u8]) -> Option<Vec<u8>> {
    let reader = decoder(bytes).read_info().ok()?;
    let info = reader.info();
    info.palette.as_deref().filter(|_| info.color_type == ColorType::Indexed).map(Vec::from)
}

/// It skips the chunks that could take long to inflate, and that are of no use here.
fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    decoder
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    let damaged = FormatError::damaged(WHAT);
    let mut decoder = decoder(bytes);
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

    let (pixels, alpha) = if frame.color_type == ColorType::Indexed {
        let depth = frame.bit_depth as usize;
        let index_at = move |row: &[u8], bit: usize| row[bit / 8] << (bit % 8) >> (8 - depth);
        let rows = raw.chunks_exact(frame.line_size);
        let indices: Vec<_> =
            rows.flat_map(|row| (0..size.x as usize).map(move |x| index_at(row, x * depth))).collect();
        let info = reader.info();
        let alpha_by = |alphas: &[u8]| {
            indices.iter().map(|&index| alphas.get(usize::from(index)).copied().unwrap_or(u8::MAX)).collect()
        };
        let alpha = info.trns.as_deref().map(alpha_by);
        (Pixels::Indexed { indices, colors: rgb_triples(info.palette.as_deref().unwrap_or_default()) }, alpha)
    } else {
        let color = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => Rgb(red, green, blue),
            _ => Rgb(pixel[0], pixel[0], pixel[0]),
        };
        let samples = frame.color_type.samples();
        let has_alpha = matches!(frame.color_type, ColorType::Rgba | ColorType::GrayscaleAlpha);
        let alpha = has_alpha.then(|| raw.chunks_exact(samples).map(|pixel| pixel[samples - 1]).collect());
        (Pixels::True(raw.chunks_exact(samples).map(color).collect()), alpha)
    };
    Ok(Bitmap { size, bits_per_pixel, pixels, alpha })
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
