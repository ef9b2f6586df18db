//! The small pictures that saves and looks are known by.

use std::collections::HashMap;
use std::path::Path;

use glam::UVec2;
use image::{RgbImage, imageops};

use crate::base::{IndexedImage, Matcher, Palette, Rgb, Screenshot, Transparency};
use crate::draw::{Frame, Renderer};
use crate::formats::{Pixels, png, quantise};
use crate::render::software::SoftwareRenderer;
use crate::ui::Picture;
use crate::vfs::storage;

pub const SIZE: UVec2 = UVec2::new(192, 108);

/// Draws a frame, and shrinks it. Each pixel is the mean of those that it covers.
pub fn take(frame: &Frame) -> Option<Screenshot> {
    let small = imageops::thumbnail(&render(frame)?, SIZE.x, SIZE.y);
    Some(Screenshot { size: SIZE, pixels: bytemuck::cast_slice(small.as_raw()).into() })
}

/// As much of the middle of a frame as has the shape of `size`, at that size and in a palette's indices.
pub fn take_indexed(frame: &Frame, size: UVec2, palette: &Palette) -> Option<IndexedImage> {
    let whole = render(frame)?;
    let whole_size = UVec2::from(whole.dimensions());
    let scale = (whole_size.as_vec2() / size.as_vec2()).min_element();
    let part = (size.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, whole_size);
    let corner = (whole_size - part) / 2;
    let middle = imageops::crop_imm(&whole, corner.x, corner.y, part.x, part.y);
    let small = imageops::thumbnail(&*middle, size.x, size.y);

    let matcher = Matcher::new((0..=u8::MAX).map(|index| (palette[index], index)));
    // Colours that differ only in their lowest bits share one search.
    let mut found = HashMap::new();
    let index_of = |&color: &Rgb| {
        *found.entry(color.to_u32() & 0xFC_FCFC).or_insert_with(|| matcher.nearest(color).unwrap_or_default())
    };
    let indices = bytemuck::cast_slice(small.as_raw()).iter().map(index_of).collect();
    Some(IndexedImage::new(size, indices, Transparency::Opaque))
}

fn render(frame: &Frame) -> Option<RgbImage> {
    let mut renderer = SoftwareRenderer::default();
    renderer.render(frame).ok()?;
    let whole = renderer.screenshot().ok()?;
    RgbImage::from_raw(whole.size.x, whole.size.y, bytemuck::cast_slice(&whole.pixels).into())
}

/// Reads one back, in 256 colours. A save whose picture is missing or broken is shown without it.
pub fn open(path: &Path) -> Option<Picture> {
    let bitmap = png::parse(&storage::read(path).ok()?).ok()?;
    match bitmap.pixels {
        Pixels::True(pixels) if bitmap.size == SIZE => {
            let (image, palette) = quantise(SIZE, &pixels, None);
            Some(Picture { image, palette })
        }
        _ => None,
    }
}
