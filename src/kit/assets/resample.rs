//! Cuts frames and tiles out of a picture.

use glam::UVec2;

use crate::base::{IndexedImage, Transparency};

/// An image of some of another's pixels, given by their numbers. `None` is transparent.
pub fn resample(
    source: &IndexedImage,
    size: UVec2,
    pixels: impl Iterator<Item = Option<usize>>,
) -> IndexedImage {
    let width = source.size().x as usize;
    let index_at = |pixel: usize| source.pixel((pixel % width) as u32, (pixel / width) as u32);
    let shown = pixels.map(|pixel| pixel.and_then(index_at));
    let (indices, mask) = shown.map(|index| (index.unwrap_or(0), index.is_some())).unzip();
    IndexedImage::new(size, indices, Transparency::Mask(mask))
}
