//! The one palette that an artwork has in the window, which the player's palettes and the studio change.

use glam::UVec2;

use super::artwork::Artwork;
use super::export::drawn_colors;
use crate::base::{Matcher, Palette, Rgb};
use crate::formats::{Bitmap, FormatError, Patch, Pixels, distinct_colors, quantise};

/// A palette is made from no more pixels than this, so that a large file is quick to open.
const MAX_SAMPLES: u64 = 1 << 20;
/// They come from so many frames, if it has them.
const LEAST_FRAMES: u64 = 4;
const MOST_FRAMES: u64 = 1024;
/// Colours that the palette lacks share a search if they agree in this many bits of each channel.
const COARSE_BITS: u32 = 5;
/// A palette that is made here has a ramp for each of these parts of the colour wheel, and one of greys.
const HUES: f32 = 12.0;
/// In Oklab.
const MOST_CHROMA_OF_GREY: f32 = 0.02;

pub struct ColorTable {
    /// The file's own if it has one. Otherwise they are the colours of its pixels, or near them.
    colors: Vec<Rgb>,
    pub palette: Palette,
    /// Whether the file has more colours than these.
    pub is_reduced: bool,
    /// For every 24-bit colour, its index if it has one. Untouched pages cost no memory.
    exact: Vec<u8>,
    matcher: Matcher<u8>,
    nearest: Vec<Option<u8>>,
}

impl ColorTable {
    pub fn of(artwork: &mut Artwork) -> Result<Self, FormatError> {
        let samples = samples_of(artwork)?;
        let own = match artwork {
            Artwork::Map { canvas, .. } => canvas.table.clone(),
            Artwork::Picture(_) => table_of(&samples[0]).map(Vec::from),
        };
        let is_indexed = own.is_some() && samples.iter().all(|sample| table_of(sample) == own.as_deref());
        let shown = if is_indexed { Vec::new() } else { samples.iter().flat_map(drawn_colors).collect() };

        Ok(match (own, distinct_colors(&shown, 256)) {
            (Some(own), Some(used)) if used.iter().all(|color| own.contains(color)) => Self::new(own, false),
            (_, Some(used)) => Self::new(in_ramps(used), false),
            (_, None) => {
                let (_, palette) = quantise(UVec2::new(shown.len() as u32, 1), &shown, None);
                Self::new(in_ramps(palette.colors().into()), true)
            }
        })
    }

    fn new(colors: Vec<Rgb>, is_reduced: bool) -> Self {
        let mut exact = vec![0; 1 << 24];
        for (color, index) in colors.iter().zip(0..=u8::MAX).rev() {
            exact[color.to_u32() as usize] = index;
        }
        Self {
            palette: Palette::new(&colors),
            is_reduced,
            exact,
            matcher: Matcher::new(colors.iter().copied().zip(0..=u8::MAX)),
            nearest: vec![None; 1 << (3 * COARSE_BITS)],
            colors,
        }
    }

    /// A bitmap that has this table keeps its indices.
    pub fn indices_of(&mut self, bitmap: &Bitmap) -> Vec<u8> {
        match &bitmap.pixels {
            Pixels::Indexed { indices, colors } if *colors == self.colors => indices.clone(),
            _ => (0..bitmap.area()).map(|pixel| self.index_of(bitmap.pixels.color_at(pixel))).collect(),
        }
    }

    fn index_of(&mut self, color: Rgb) -> u8 {
        let index = self.exact[color.to_u32() as usize];
        if self.palette[index] == color {
            return index;
        }
        let channels = [color.0, color.1, color.2].map(|channel| usize::from(channel >> (8 - COARSE_BITS)));
        let cell = channels.into_iter().fold(0, |cell, channel| cell << COARSE_BITS | channel);
        *self.nearest[cell].get_or_insert_with(|| self.matcher.nearest(color).unwrap_or_default())
    }
}

fn table_of(bitmap: &Bitmap) -> Option<&[Rgb]> {
    if let Pixels::Indexed { colors, .. } = &bitmap.pixels { Some(colors) } else { None }
}

/// The first frames, of which there is at least one, at a lower resolution if they are large.
fn samples_of(artwork: &mut Artwork) -> Result<Vec<Bitmap>, FormatError> {
    let size = artwork.size();
    let area = size.as_u64vec2().element_product().max(1);
    let frames = (MAX_SAMPLES / area).clamp(LEAST_FRAMES, MOST_FRAMES).min(artwork.frame_count() as u64);
    let stride = ((area * frames) as f64 / MAX_SAMPLES as f64).sqrt().ceil() as u32;
    (0..frames as usize).map(|frame| artwork.paint(frame, Patch::of_whole(size, stride))).collect()
}

/// By hue and then from dark to light, so that the studio finds ramps.
fn in_ramps(mut colors: Vec<Rgb>) -> Vec<Rgb> {
    colors.sort_by_cached_key(|color| {
        let [lightness, a, b] = color.oklab().into();
        let hue = (b.atan2(a) / std::f32::consts::TAU * HUES).rem_euclid(HUES) as u8;
        ((a.hypot(b) > MOST_CHROMA_OF_GREY).then_some(hue), (lightness * 1000.0) as u32, color.to_u32())
    });
    colors
}
