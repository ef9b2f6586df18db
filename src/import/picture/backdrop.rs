//! A picture that fills the screen, and so brings its own palette.

use color_quant::NeuQuant;

use super::indexer::Indexer;
use super::tables::GameTables;
use crate::base::{IndexedImage, Palette, Rgb, Transparency};
use crate::formats::picture::color_search::HALF_OPAQUE;
use crate::formats::{Bitmap, Pixels, distinct_colors};

/// Index 0 is kept for transparency.
const MAX_COLORS: usize = 255;
/// How many pixels the quantiser learns from.
const SAMPLES: usize = 50_000;

/// The picture and its colours. An index that it does not use keeps its colour in `spare`, if there is one.
pub fn split(bitmap: Bitmap, spare: Option<&Palette>, remarks: &mut Vec<String>) -> (IndexedImage, Palette) {
    let (indices, mut palette) = indices_and_colors(&bitmap, remarks);
    if let Some(spare) = spare {
        let mut is_used = [false; 256];
        for &index in &indices {
            is_used[usize::from(index)] = true;
        }
        for index in (0..=255).filter(|&index| !is_used[usize::from(index)]) {
            palette[index] = spare[index];
        }
    }
    let transparency = match bitmap.alpha {
        Some(alpha) => Transparency::Mask(alpha.iter().map(|&alpha| alpha >= HALF_OPAQUE).collect()),
        None => Transparency::Opaque,
    };
    (IndexedImage::new(bitmap.size, indices, transparency), palette)
}

fn indices_and_colors(bitmap: &Bitmap, remarks: &mut Vec<String>) -> (Vec<u8>, Palette) {
    match &bitmap.pixels {
        Pixels::Indexed { indices, colors } => (indices.clone(), Palette::new(colors)),
        Pixels::True(pixels) => {
            let mut colors = vec![Rgb::BLACK];
            colors.extend(distinct_colors(pixels, MAX_COLORS).unwrap_or_else(|| quantised_colors(pixels)));
            let palette = Palette::new(&colors);
            let image = Indexer::new(&palette, &[], &GameTables::default()).index(bitmap.clone(), remarks);
            (image.indices().into(), palette)
        }
    }
}

fn quantised_colors(pixels: &[Rgb]) -> Vec<Rgb> {
    // An odd step does not keep to the same columns.
    let step = (pixels.len() / SAMPLES) | 1;
    let samples = pixels.iter().step_by(step).flat_map(|&Rgb(red, green, blue)| [red, green, blue, u8::MAX]);
    let quantiser = NeuQuant::new(1, MAX_COLORS, &Vec::from_iter(samples));
    bytemuck::cast_slice(&quantiser.color_map_rgb()).into()
}
