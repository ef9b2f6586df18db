//! Turns true colour into a table of at most 256 colours, and indices.

use color_quant::NeuQuant;
use glam::UVec2;

use super::distinct_colors;
use crate::base::{IndexedImage, Palette, Rgb, Transparency};

/// The quantiser learns too little from fewer colours, so they are repeated up to this many.
const LEAST_SAMPLES: usize = 10_000;
/// From more colours it learns little more, so it takes an even share of them.
const MOST_SAMPLES: usize = 60_000;

/// The colours are exact if they fit the table. Otherwise each pixel gets the nearest that it holds.
///
/// `drawn` has a flag for each pixel. If it is given, the image has a key, which leaves 255 colours.
pub fn quantise(size: UVec2, pixels: &[Rgb], drawn: Option<&[bool]>) -> (IndexedImage, Palette) {
    let is_drawn = |&pixel: &usize| drawn.is_none_or(|drawn| drawn[pixel]);
    let shown = Vec::from_iter((0..pixels.len()).filter(is_drawn).map(|pixel| pixels[pixel]));
    let distinct = distinct_colors(&shown, usize::MAX).unwrap_or_default();
    Quantiser::of(distinct, drawn.is_some()).index(size, pixels, drawn)
}

/// One table, which several pictures may share.
pub struct Quantiser {
    table: Vec<Rgb>,
    /// The index of every 24-bit colour that it was made for. Untouched pages cost no memory.
    index_of: Vec<u8>,
}

impl Quantiser {
    /// How many colours a table holds.
    pub fn room(is_keyed: bool) -> usize {
        256 - usize::from(is_keyed)
    }

    /// `distinct` has every colour that is drawn, once.
    pub fn of(distinct: Vec<Rgb>, is_keyed: bool) -> Self {
        let mut index_of = vec![0; 1 << 24];
        if distinct.len() <= Self::room(is_keyed) {
            for (index, color) in distinct.iter().enumerate() {
                index_of[color.to_u32() as usize] = index as u8;
            }
            return Self { table: distinct, index_of };
        }
        let network = learn(&distinct, Self::room(is_keyed));
        for color in distinct {
            index_of[color.to_u32() as usize] = network.index_of(&opaque(color)) as u8;
        }
        Self { table: bytemuck::cast_slice(&network.color_map_rgb()).into(), index_of }
    }

    /// `drawn` is given if it was made with a key, and is as for [`quantise`].
    pub fn index(&self, size: UVec2, pixels: &[Rgb], drawn: Option<&[bool]>) -> (IndexedImage, Palette) {
        let key = self.table.len() as u8;
        let index_at = |pixel: usize| match drawn {
            Some(drawn) if !drawn[pixel] => key,
            _ => self.index_of[pixels[pixel].to_u32() as usize],
        };
        let indices = (0..pixels.len()).map(index_at).collect();
        let transparency = if drawn.is_some() { Transparency::Key(key) } else { Transparency::Opaque };
        (IndexedImage::new(size, indices, transparency), Palette::new(&self.table))
    }
}

/// Each colour counts once, or a small bright thing would lose its colour to a large dull background.
fn learn(distinct: &[Rgb], room: usize) -> NeuQuant {
    let samples = distinct.iter().step_by(distinct.len().div_ceil(MOST_SAMPLES));
    let count = samples.len().max(LEAST_SAMPLES);
    let samples = Vec::from_iter(samples.cycle().take(count).map(|&color| opaque(color)));
    NeuQuant::new(1, room, samples.as_flattened())
}

fn opaque(Rgb(red, green, blue): Rgb) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::mix;

    #[test]
    fn colours_that_fit_the_table_are_exact_and_a_key_takes_one_place() {
        let pixels = Vec::from_iter((0..256).map(|number| Rgb::from_u32(mix(number))));
        let (image, palette) = quantise(UVec2::splat(16), &pixels, None);
        assert_eq!(Vec::from_iter(image.indices().iter().map(|&index| palette[index])), pixels);

        let drawn = Vec::from_iter((0..256).map(|pixel| pixel != 3));
        let (image, palette) = quantise(UVec2::splat(16), &pixels, Some(&drawn));
        for (pixel, &color) in (0..).zip(&pixels) {
            let shown = image.pixel(pixel % 16, pixel / 16).map(|index| palette[index]);
            assert_eq!(shown, (pixel != 3).then_some(color));
        }
    }

    #[test]
    fn a_small_bright_spot_keeps_its_colour_among_many_dull_ones() {
        const RED: Rgb = Rgb(230, 30, 20);
        let size = UVec2::new(192, 108);
        let dull = |number: u32| Rgb::from_u32(0x30_3040 + (mix(number) & 0x07_0707));
        let mut pixels = Vec::from_iter((0..size.element_product()).map(dull));
        for (pixel, shade) in pixels.iter_mut().zip(0..20) {
            *pixel = Rgb(RED.0 - shade, RED.1, RED.2);
        }

        let (image, palette) = quantise(size, &pixels, None);
        let shown = palette[image.indices()[0]];
        assert!(shown.0.abs_diff(RED.0) < 24 && shown.1.abs_diff(RED.1) < 24, "{shown}");
    }
}
