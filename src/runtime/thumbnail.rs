//! The small pictures that saves are known by.

use std::path::Path;

use glam::UVec2;
use image::{RgbImage, imageops};

use crate::base::Screenshot;
use crate::draw::{Frame, Renderer};
use crate::formats::{Pixels, png, quantise};
use crate::render::software::SoftwareRenderer;
use crate::ui::Picture;
use crate::vfs::storage;

pub const SIZE: UVec2 = UVec2::new(192, 108);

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
        Pixels::True(pixels) if bitmap.size == SIZE => {
            let (image, palette) = quantise(SIZE, &pixels, None);
            Some(Picture { image, palette })
        }
        _ => None,
    }
}
