//! The small pictures that saves are known by.

use std::collections::BTreeSet;
use std::path::Path;

use color_quant::NeuQuant;
use glam::UVec2;
use image::{RgbImage, imageops};

use crate::base::{IndexedImage, Palette, Rgb, Screenshot, Transparency};
use crate::draw::{Frame, Renderer};
use crate::formats::{Pixels, png};
use crate::render::software::SoftwareRenderer;
use crate::ui::Picture;
use crate::vfs::storage;

pub const SIZE: UVec2 = UVec2::new(192, 108);
/// The quantiser learns too little from fewer colours, so they are repeated up to this many.
const LEAST_SAMPLES: usize = 10_000;

/// Draws a frame, and shrinks it. Each pixel is the mean of those that it covers.
pub fn take(frame: &Frame) -> Option<Screenshot> {
    let mut renderer = SoftwareRenderer::default();
    renderer.render(frame).ok()?;
    let whole = renderer.screenshot().ok()?;

    let whole = RgbImage::from_raw(whole.size.x, whole.size.y, bytemuck::cast_slice(&whole.pixels).into())?;
    let small = imageops::thumbnail(&whole, SIZE.x, SIZE.y);
    Some(Screenshot { size: SIZE, pixels: bytemuck::cast_slice(small.as_raw()).into() })
}

/// Reads one back, in 256 colours. A save whose picture is missing or broken is shown without it.
pub fn open(path: &Path) -> Option<Picture> {
    let bitmap = png::parse(&storage::read(path).ok()?).ok()?;
    match bitmap.pixels {
        Pixels::True(pixels) if bitmap.size == SIZE => Some(quantise(&pixels)),
        _ => None,
    }
}

fn quantise(pixels: &[Rgb]) -> Picture {
    let rgba = Vec::from_iter(pixels.iter().map(|&Rgb(red, green, blue)| [red, green, blue, u8::MAX]));

    // Each colour counts once, or a small bright thing would lose its colour to a large dull background.
    let distinct = BTreeSet::from_iter(rgba.iter().copied());
    let samples = Vec::from_iter(distinct.iter().copied().cycle().take(distinct.len().max(LEAST_SAMPLES)));
    let quantiser = NeuQuant::new(1, 256, samples.as_flattened());

    let indices = rgba.iter().map(|pixel| quantiser.index_of(pixel) as u8).collect();
    Picture {
        image: IndexedImage::new(SIZE, indices, Transparency::Opaque),
        palette: Palette::new(bytemuck::cast_slice(&quantiser.color_map_rgb())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn a_small_bright_spot_keeps_its_colour_among_many_dull_ones() {
        const RED: Rgb = Rgb(230, 30, 20);
        let dull = |number: u32| Rgb::from_u32(0x30_3040 + (mix(number) & 0x07_0707));
        let mut pixels = Vec::from_iter((0..SIZE.element_product()).map(dull));
        for (pixel, shade) in pixels.iter_mut().zip(0..20) {
            *pixel = Rgb(RED.0 - shade, RED.1, RED.2);
        }

        let picture = quantise(&pixels);
        let shown = picture.palette[picture.image.indices()[0]];
        assert!(shown.0.abs_diff(RED.0) < 24 && shown.1.abs_diff(RED.1) < 24, "{shown}");
    }
}
