//! PNG, read with its indices kept.

use std::io::{BufRead, Cursor, Seek};

use glam::UVec2;
use png::{ColorType, Decoder, Info, OutputInfo, Transformations};

use super::bitmap::{Bitmap, Pixels, checked_size, rgb_triples};
use super::png_encoder::write;
use super::{FormatError, Result};
use crate::base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};

pub const SIGNATURE: &[u8] = b"\x89PNG";
const WHAT: &str = "PNG picture";

pub fn size(bytes: &[u8]) -> Result<UVec2> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let header = decoder.read_header_info().map_err(FormatError::undecodable(WHAT))?;
    checked_size(header.size().into())
}

/// The red, green and blue of each index of an indexed picture, without decoding its pixels.
pub fn table(bytes: &[u8]) -> Option<Vec<u8>> {
    let reader = decoder(Cursor::new(bytes)).read_info().ok()?;
    let info = reader.info();
    if info.color_type == ColorType::Indexed { info.palette.as_deref().map(Vec::from) } else { None }
}

/// It skips the chunks that could take long to inflate, and that are of no use here.
fn decoder<R: BufRead + Seek>(source: R) -> Decoder<R> {
    let mut decoder = Decoder::new(source);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_ignore_text_chunk(true);
    decoder
}

pub fn parse(bytes: &[u8]) -> Result<Bitmap> {
    Pictures::open(Cursor::new(bytes))?.decode_next()
}

/// A file's pictures in turn. Only an animation has more than one, and each may be smaller than its canvas.
pub(super) struct Pictures<R: BufRead + Seek> {
    reader: png::Reader<R>,
    bits_per_pixel: u16,
}

impl<R: BufRead + Seek> Pictures<R> {
    pub(super) fn open(source: R) -> Result<Self> {
        let damaged = FormatError::undecodable(WHAT);
        let mut decoder = decoder(source);
        let header = decoder.read_header_info().map_err(&damaged)?;
        let bits_per_pixel = header.bits_per_pixel() as u16;
        checked_size(header.size().into())?;
        if header.color_type != ColorType::Indexed {
            decoder.set_transformations(Transformations::normalize_to_color8());
        }
        Ok(Self { reader: decoder.read_info().map_err(&damaged)?, bits_per_pixel })
    }

    pub(super) fn decode_next(&mut self) -> Result<Bitmap> {
        let mut raw = vec![0; self.reader.output_buffer_size().unwrap_or_default()];
        let frame = self.reader.next_frame(&mut raw).map_err(FormatError::undecodable(WHAT))?;
        raw.truncate(frame.buffer_size());
        let (pixels, alpha) = match frame.color_type {
            ColorType::Indexed => indexed_pixels(&raw, &frame, self.reader.info()),
            color_type => true_color_pixels(&raw, color_type),
        };
        Ok(Bitmap {
            size: UVec2::new(frame.width, frame.height),
            bits_per_pixel: self.bits_per_pixel,
            pixels,
            alpha,
        })
    }
}

/// Also returns each pixel's opacity, if the file has any.
fn indexed_pixels(raw: &[u8], frame: &OutputInfo, info: &Info) -> (Pixels, Option<Vec<u8>>) {
    let depth = frame.bit_depth as usize;
    let mut indices = Vec::with_capacity(frame.width as usize * frame.height as usize);
    for row in raw.chunks_exact(frame.line_size) {
        // Pixels of under eight bits are packed from the top of each byte.
        let first_bits = (0..frame.width as usize).map(|x| x * depth);
        indices.extend(first_bits.map(|bit| (row[bit / 8] << (bit % 8)) >> (8 - depth)));
    }
    // The indices past the end of the table of opacities are opaque.
    let alpha = info.trns.as_deref().map(|opacities| {
        indices.iter().map(|&index| opacities.get(usize::from(index)).copied().unwrap_or(u8::MAX)).collect()
    });
    let colors = rgb_triples(info.palette.as_deref().unwrap_or_default());
    (Pixels::Indexed { indices, colors }, alpha)
}

/// Also returns each pixel's opacity, if the file has any.
fn true_color_pixels(raw: &[u8], color_type: ColorType) -> (Pixels, Option<Vec<u8>>) {
    let samples = color_type.samples();
    let colors = raw.chunks_exact(samples).map(|pixel| match *pixel {
        [red, green, blue, ..] => Rgb(red, green, blue),
        _ => Rgb(pixel[0], pixel[0], pixel[0]),
    });
    let has_alpha = matches!(color_type, ColorType::Rgba | ColorType::GrayscaleAlpha);
    let alpha = has_alpha.then(|| raw.chunks_exact(samples).map(|pixel| pixel[samples - 1]).collect());
    (Pixels::True(colors.collect()), alpha)
}

pub fn encode(shot: &Screenshot) -> std::io::Result<Vec<u8>> {
    shot.to_png()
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

/// It stays indexed, unless pixels of one index differ in their opacity.
pub fn encode_bitmap(bitmap: &Bitmap) -> std::io::Result<Vec<u8>> {
    if let Pixels::Indexed { indices, colors } = &bitmap.pixels
        && let Some(opacities) = opacity_table(indices, bitmap)
    {
        let highest_index = indices.iter().copied().max().unwrap_or_default();
        let mut colors = colors.clone();
        colors.resize(colors.len().clamp(usize::from(highest_index) + 1, 256), Rgb::BLACK);
        return write(bitmap.size, indices, |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(bytemuck::cast_slice(&colors).to_vec());
            if !opacities.is_empty() {
                encoder.set_trns(opacities);
            }
        });
    }
    let color_type = if bitmap.alpha.is_some() { ColorType::Rgba } else { ColorType::Rgb };
    let mut bytes = Vec::with_capacity(bitmap.area() * color_type.samples());
    for pixel in 0..bitmap.area() {
        let Rgb(red, green, blue) = bitmap.pixels.color_at(pixel);
        bytes.extend_from_slice(&[red, green, blue, bitmap.alpha_at(pixel)][..color_type.samples()]);
    }
    write(bitmap.size, &bytes, |encoder| encoder.set_color(color_type))
}

/// The opacity of each index, up to the last that is not opaque.
fn opacity_table(indices: &[u8], bitmap: &Bitmap) -> Option<Vec<u8>> {
    let mut known = [None; 256];
    for (&index, &alpha) in indices.iter().zip(bitmap.alpha.iter().flatten()) {
        if *known[usize::from(index)].get_or_insert(alpha) != alpha {
            return None;
        }
    }
    let mut table = Vec::from_iter(known.map(|alpha| alpha.unwrap_or(u8::MAX)));
    while table.pop_if(|alpha| *alpha == u8::MAX).is_some() {}
    Some(table)
}
