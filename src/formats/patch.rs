//! A part of a picture, which may be taken at a lower resolution.

use glam::UVec2;

use super::{Bitmap, Pixels};

/// A grid of a picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Patch {
    /// The first pixel that is taken.
    pub corner: UVec2,
    /// How many are taken across and down.
    pub size: UVec2,
    /// From one that is taken to the next.
    pub stride: u32,
}

impl Patch {
    /// All of a picture.
    pub fn of_whole(picture_size: UVec2, stride: u32) -> Self {
        Self { corner: UVec2::ZERO, size: picture_size.map(|side| side.div_ceil(stride)), stride }
    }

    pub fn pixel(corner: UVec2) -> Self {
        Self { corner, size: UVec2::ONE, stride: 1 }
    }

    /// The last pixel that is taken.
    pub fn last(self) -> UVec2 {
        self.corner + self.size.saturating_sub(UVec2::ONE) * self.stride
    }

    /// It must lie within the bitmap.
    pub fn cut_from(self, bitmap: &Bitmap) -> Bitmap {
        let width = bitmap.size.x as usize;
        let pixels = match &bitmap.pixels {
            Pixels::Indexed { indices, colors } => {
                Pixels::Indexed { indices: self.take(indices, width), colors: colors.clone() }
            }
            Pixels::True(colors) => Pixels::True(self.take(colors, width)),
        };
        let alpha = bitmap.alpha.as_ref().map(|alpha| self.take(alpha, width));
        Bitmap { size: self.size, bits_per_pixel: bitmap.bits_per_pixel, pixels, alpha }
    }

    fn take<T: Copy>(self, all: &[T], width: usize) -> Vec<T> {
        let mut taken = Vec::with_capacity(self.size.element_product() as usize);
        for row in 0..self.size.y {
            let start = (self.corner.y + row * self.stride) as usize * width + self.corner.x as usize;
            taken.extend(all[start..].iter().step_by(self.stride as usize).take(self.size.x as usize));
        }
        taken
    }
}
