//! A decoded picture, and what the decoders of pictures share.

use std::collections::HashSet;

use glam::UVec2;

use super::{Result, check_limit};
use crate::base::Rgb;

/// The longest side of a picture that is decoded, in pixels.
const MAX_SIDE_PX: u64 = 8192;
pub const MAX_AREA_PX: u64 = MAX_SIDE_PX * MAX_SIDE_PX;

/// A picture from a general-purpose format.
#[derive(Clone, Debug)]
pub struct Bitmap {
    pub size: UVec2,
    pub bits_per_pixel: u16,
    pub pixels: Pixels,
    /// Each pixel's opacity, if the file says.
    pub alpha: Option<Vec<u8>>,
}

/// Row by row from the top.
#[derive(Clone, Debug)]
pub enum Pixels {
    Indexed { indices: Vec<u8>, colors: Vec<Rgb> },
    True(Vec<Rgb>),
}

impl Pixels {
    /// An index that the table lacks is black.
    pub fn color_at(&self, pixel: usize) -> Rgb {
        match self {
            Self::Indexed { indices, colors } => {
                colors.get(usize::from(indices[pixel])).copied().unwrap_or_default()
            }
            Self::True(colors) => colors[pixel],
        }
    }
}

impl Bitmap {
    /// The opacities of a picture in which one index is transparent.
    pub fn keyed_alpha(indices: &[u8], key: u8) -> Vec<u8> {
        indices.iter().map(|&index| if index == key { 0 } else { u8::MAX }).collect()
    }

    pub fn alpha_at(&self, pixel: usize) -> u8 {
        self.alpha.as_ref().map_or(u8::MAX, |alpha| alpha[pixel])
    }

    /// The number of its pixels.
    pub fn area(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// Makes one colour transparent, and leaves the others as they are.
    pub fn hide(&mut self, hidden: Rgb) {
        let area = self.area();
        let alpha = self.alpha.get_or_insert_with(|| vec![u8::MAX; area]);
        for (pixel, alpha) in alpha.iter_mut().enumerate() {
            let color = match &self.pixels {
                Pixels::Indexed { indices, colors } => colors.get(usize::from(indices[pixel])),
                Pixels::True(colors) => colors.get(pixel),
            };
            if color == Some(&hidden) {
                *alpha = 0;
            }
        }
    }
}

pub fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// VGA's channels go up to 63. Their top bits are repeated below, so that 63 becomes 255.
pub fn widen_six_bit(channel: u8) -> u8 {
    (channel << 2) | ((channel >> 4) & 0b11)
}

/// A picture's size, once it is known to be within the limit.
pub fn checked_size(size: UVec2) -> Result<UVec2> {
    check_limit("the picture's width", size.x.into(), MAX_SIDE_PX)?;
    check_limit("the picture's height", size.y.into(), MAX_SIDE_PX)?;
    Ok(size)
}

/// In the order in which they first appear. `None` if there are more than `limit`.
pub fn distinct_colors(pixels: &[Rgb], limit: usize) -> Option<Vec<Rgb>> {
    let mut seen = HashSet::new();
    let mut colors = Vec::new();
    for run in pixels.chunk_by(|left, right| left == right) {
        if seen.insert(run[0]) {
            colors.push(run[0]);
        }
        if colors.len() > limit {
            return None;
        }
    }
    Some(colors)
}

/// Three bytes a colour: red, green and blue.
pub fn rgb_triples(bytes: &[u8]) -> Vec<Rgb> {
    let (triples, _) = bytes.as_chunks();
    triples.iter().map(|&[red, green, blue]| Rgb(red, green, blue)).collect()
}
