//! The small pictures that saves are known by.

use std::collections::HashMap;
use std::path::Path;

use glam::{UVec2, UVec3};

use crate::base::{IndexedImage, Matcher, Palette, Rgb, Screenshot, Transparency};
use crate::draw::{Frame, Renderer};
use crate::formats::{Pixels, png};
use crate::render::software::SoftwareRenderer;
use crate::ui::Picture;
use crate::vfs::read_file;

pub const SIZE: UVec2 = UVec2::new(192, 108);

/// Each pixel is the mean of those that it covers.
pub fn take(frame: &Frame) -> Option<Screenshot> {
    let mut renderer = SoftwareRenderer::default();
    let whole = renderer.render(frame).and_then(|_| renderer.screenshot()).ok()?;
    let mean = |at: u32| {
        let cell = UVec2::new(at % SIZE.x, at / SIZE.x);
        let start = cell * whole.size / SIZE;
        let end = ((cell + 1) * whole.size / SIZE).max(start + 1);
        let rows = (start.y..end.y).map(|y| &whole.pixels[(y * whole.size.x) as usize..]);
        let covered = rows.flat_map(|row| &row[start.x as usize..end.x as usize]);
        let sum: UVec3 =
            covered.map(|color| UVec3::new(color.0.into(), color.1.into(), color.2.into())).sum();
        let mean = sum / (end - start).element_product();
        Rgb(mean.x as u8, mean.y as u8, mean.z as u8)
    };
    Some(Screenshot { size: SIZE, pixels: (0..SIZE.element_product()).map(mean).collect() })
}

/// In 256 colours, one from each of the most crowded corners of the colour cube.
pub fn open(path: &Path) -> Option<Picture> {
    let picture = png::parse(&read_file(path).ok()?).ok().filter(|picture| picture.size == SIZE)?;
    let Pixels::True(pixels) = picture.pixels else { return None };
    let mut crowds = HashMap::new();
    for &color in &pixels {
        crowds.entry(color.to_u32() & 0xF0_F0F0).or_insert((0, color)).0 += 1;
    }
    let mut crowds = Vec::from_iter(crowds.into_values());
    crowds.sort_by_key(|&(count, color)| (-count, color.to_u32()));
    let palette = Palette::new(&Vec::from_iter(crowds.iter().map(|crowd| crowd.1)));
    let (matcher, mut known) =
        (Matcher::new(palette.colors().iter().copied().zip(0..=u8::MAX)), HashMap::new());
    let index_of = |color| *known.entry(color).or_insert_with(|| matcher.nearest(color).unwrap_or_default());
    let indices = pixels.into_iter().map(index_of).collect();
    Some(Picture { image: IndexedImage::new(SIZE, indices, Transparency::Opaque), palette })
}
