//! A picture that fills the screen, and so brings its own palette.

use std::collections::HashMap;

use color_quant::NeuQuant;

use super::indexer::HALF_OPAQUE;
use super::{GameTables, Indexer};
use crate::base::{IndexedImage, Palette, Rgb, Transparency};
use crate::formats::{Bitmap, Pixels};

/// How many pixels the quantiser learns from.
const SAMPLES: usize = 50_000;

/// The picture and its colours. An index that it does not use keeps its colour in `spare`, if there is one.
pub fn split(bitmap: Bitmap, spare: Option<&Palette>, remarks: &mut Vec<String>) -> (IndexedImage, Palette) {
    let (indices, colors) = match &bitmap.pixels {
        Pixels::Indexed { indices, colors } => (indices.clone(), Palette::new(colors)),
        Pixels::True(pixels) => {
            let colors = Palette::new(&[&[Rgb::BLACK], &best_colors(pixels)[..]].concat());
            let image = Indexer::new(&colors, &[], &GameTables::default()).index(bitmap.clone(), remarks);
            (image.indices().into(), colors)
        }
    };
    let mut used = [false; 256];
    for &index in &indices {
        used[usize::from(index)] = true;
    }
    let palette =
        Palette::from_fn(|index| spare.filter(|_| !used[usize::from(index)]).unwrap_or(&colors)[index]);
    let mask = bitmap.alpha.map(|alpha| alpha.iter().map(|&alpha| alpha >= HALF_OPAQUE).collect());
    (IndexedImage::new(bitmap.size, indices, mask.map_or(Transparency::Opaque, Transparency::Mask)), palette)
}

/// At most 255: all of them if they fit.
fn best_colors(pixels: &[Rgb]) -> Vec<Rgb> {
    let mut first_seen = HashMap::new();
    for (at, run) in pixels.chunk_by(|left, right| left == right).enumerate() {
        first_seen.entry(run[0]).or_insert(at);
        if first_seen.len() > 255 {
            // An odd step does not keep to the same columns.
            let samples = pixels.iter().step_by((pixels.len() / SAMPLES) | 1);
            let samples = Vec::from_iter(samples.flat_map(|color| [color.0, color.1, color.2, u8::MAX]));
            return bytemuck::cast_slice(&NeuQuant::new(1, 255, &samples).color_map_rgb()).into();
        }
    }
    let mut colors = Vec::from_iter(first_seen.keys().copied());
    colors.sort_by_key(|color| first_seen[color]);
    colors
}
