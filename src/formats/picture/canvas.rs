//! Puts pictures together, and keeps their indices for as long as that loses nothing.

use std::ops::Range;

use glam::{IVec2, UVec2};

use super::blend::{BlendMode, scale};
use crate::base::Rgb;
use crate::formats::{Bitmap, Pixels};

/// How a picture is painted over what is there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Paint {
    pub opacity: u8,
    pub mode: BlendMode,
}

impl Paint {
    pub const PLAIN: Self = Self { opacity: u8::MAX, mode: BlendMode::Normal };
}

#[derive(Clone)]
pub struct Canvas {
    size: UVec2,
    pixels: Pixels,
    alpha: Vec<u8>,
    /// While it is, it takes on the colour table of whatever is drawn.
    is_blank: bool,
}

impl Canvas {
    pub fn new(size: UVec2) -> Self {
        Self::with_table(size, Vec::new(), 0)
    }

    /// Its pixels have `clear_index` wherever nothing is drawn.
    pub fn with_table(size: UVec2, colors: Vec<Rgb>, clear_index: u8) -> Self {
        let area = size.x as usize * size.y as usize;
        let pixels = Pixels::Indexed { indices: vec![clear_index; area], colors };
        Self { size, pixels, alpha: vec![0; area], is_blank: true }
    }

    /// What falls outside is cut off.
    pub fn draw(&mut self, picture: &Bitmap, corner: IVec2, paint: Paint) {
        let rows = overlap(self.size, corner, picture.size);
        let pairs = rows.flat_map(|(own, other)| own.zip(other));
        let was_blank = std::mem::take(&mut self.is_blank);

        if let Pixels::Indexed { indices, colors } = &mut self.pixels
            && let Pixels::Indexed { indices: new_indices, colors: new_colors } = &picture.pixels
            && (was_blank || colors == new_colors)
            && paint == Paint::PLAIN
            && picture.alpha.iter().flatten().all(|&alpha| alpha == 0 || alpha == u8::MAX)
        {
            colors.clone_from(new_colors);
            for (own, other) in pairs.filter(|&(_, other)| picture.alpha_at(other) != 0) {
                indices[own] = new_indices[other];
                self.alpha[own] = u8::MAX;
            }
            return;
        }

        let mut colors = match std::mem::replace(&mut self.pixels, Pixels::True(Vec::new())) {
            Pixels::True(colors) => colors,
            indexed => Vec::from_iter((0..self.alpha.len()).map(|pixel| indexed.color_at(pixel))),
        };
        for (own, other) in pairs {
            let over = (picture.pixels.color_at(other), scale(picture.alpha_at(other), paint.opacity));
            (colors[own], self.alpha[own]) = paint.mode.paint((colors[own], self.alpha[own]), over);
        }
        self.pixels = Pixels::True(colors);
    }

    pub fn clear(&mut self, corner: IVec2, size: UVec2) {
        for (row, _) in overlap(self.size, corner, size) {
            self.alpha[row].fill(0);
        }
    }

    /// The picture has no opacities if none of its pixels needs one, unless its file `states_alpha`.
    pub fn finish(self, states_alpha: bool) -> Bitmap {
        let has_alpha = states_alpha || self.alpha.iter().any(|&alpha| alpha != u8::MAX);
        let bits_per_pixel = match self.pixels {
            Pixels::Indexed { .. } => 8,
            Pixels::True(_) if has_alpha => 32,
            Pixels::True(_) => 24,
        };
        Bitmap {
            size: self.size,
            bits_per_pixel,
            pixels: self.pixels,
            alpha: has_alpha.then_some(self.alpha),
        }
    }
}

/// Row by row, the pixels of a canvas and those of a picture that lie over each other.
fn overlap(
    canvas: UVec2,
    corner: IVec2,
    picture: UVec2,
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let min = corner.max(IVec2::ZERO);
    let max = (corner + picture.as_ivec2()).min(canvas.as_ivec2());
    let rows = if min.x < max.x { min.y..max.y } else { 0..0 };
    let run = move |x: i32, y: i32, width: u32| {
        let start = y as usize * width as usize + x as usize;
        start..start + (max.x - min.x) as usize
    };
    rows.map(move |y| (run(min.x, y, canvas.x), run(min.x - corner.x, y - corner.y, picture.x)))
}
