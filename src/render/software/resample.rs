//! Puts a scene in an output of another size.

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::pixel::lerp;
use crate::draw::{Frame, Layout};

/// Fills `picture`, which has the size that the scene is shown at.
pub fn to_shown_size(scene: &[u32], layout: Layout, picture: &mut [u32]) {
    let size = layout.scene();
    let shown = layout.shown();
    let scene_row = |y: usize| &scene[y * size.x as usize..][..size.x as usize];
    let across = Axis::new(size.x, shown.x);
    let down = Axis::new(size.y, shown.y);

    picture.par_chunks_mut(shown.x as usize).enumerate().for_each(|(y, row)| {
        let rows = down.taps(y);
        blend_rows(scene_row(rows.first), scene_row(rows.second), rows.weight, &across, row);
    });
}

/// Fills `output` with the picture, and with the border around it.
pub fn add_border(picture: &[u32], frame: &Frame, output: &mut [u32]) {
    let (corner, shown) = frame.layout.placement();
    let width = shown.x as usize;
    output.par_chunks_mut(frame.layout.output().x as usize).enumerate().for_each(|(y, row)| {
        row.fill(frame.border().to_u32());
        if let Some(y) = y.checked_sub(corner.y as usize)
            && y < shown.y as usize
        {
            row[corner.x as usize..][..width].copy_from_slice(&picture[y * width..][..width]);
        }
    });
}

/// The scene's colour at a point that goes from 0 to 1, with bilinear filtering.
#[inline]
pub fn sample(scene: &[u32], size: UVec2, point: Vec2) -> u32 {
    // In 256ths of a pixel, from the centre of the first.
    let position = ((point * size.as_vec2() - 0.5) * 256.0).as_uvec2();
    let first = (position / 256).min(size - 1);
    let second = (first + 1).min(size - 1);
    let weight = position % 256;
    let across = |y: u32| {
        let row = &scene[(y * size.x) as usize..];
        lerp(row[first.x as usize], row[second.x as usize], weight.x)
    };
    lerp(across(first.y), across(second.y), weight.y)
}

/// Bilinear filtering. `weight` is that of the row below, out of 256.
#[inline]
fn blend_rows(above: &[u32], below: &[u32], weight: u32, across: &Axis, output: &mut [u32]) {
    for (x, pixel) in output.iter_mut().enumerate() {
        let columns = across.taps(x);
        let upper = lerp(above[columns.first], above[columns.second], columns.weight);
        let lower = lerp(below[columns.first], below[columns.second], columns.weight);
        *pixel = lerp(upper, lower, weight);
    }
}

/// Maps output pixels to scene pixels along one axis, in fixed point.
struct Axis {
    /// The length of an output pixel in scene pixels.
    step: i64,
    /// How many times the scene is enlarged, and at least 1, in [`Self::SHARPNESS_UNIT`]s.
    sharpness: i64,
    last: usize,
}

/// The two scene pixels around an output pixel's centre.
struct Taps {
    first: usize,
    second: usize,
    /// That of the second, out of 256.
    weight: u32,
}

impl Axis {
    const FRACTION_BITS: u32 = 32;
    const PIXEL: i64 = 1 << Self::FRACTION_BITS;
    const WEIGHT_UNIT: i64 = Self::PIXEL / 256;
    const SHARPNESS_UNIT: i64 = 1 << 16;

    fn new(scene: u32, shown: u32) -> Self {
        Self {
            step: i64::from(scene) * Self::PIXEL / i64::from(shown),
            sharpness: i64::from(shown.max(scene)) * Self::SHARPNESS_UNIT / i64::from(scene),
            last: scene as usize - 1,
        }
    }

    #[inline]
    fn taps(&self, output_pixel: usize) -> Taps {
        let centre = output_pixel as i64 * self.step + self.step / 2;
        // Where the scene is enlarged, two of its pixels blend over one of the output's. `resample.wgsl` is the same.
        let edge = (centre + Self::PIXEL / 2) / Self::PIXEL * Self::PIXEL;
        let past_edge = (centre - edge) / Self::SHARPNESS_UNIT * self.sharpness;
        let point = edge + past_edge.clamp(-Self::PIXEL / 2, Self::PIXEL / 2);
        // This is measured from the centre of scene pixel 0, and rounds the weight to the nearest.
        let position = (point - Self::PIXEL / 2 + Self::WEIGHT_UNIT / 2).max(0);
        let first = ((position >> Self::FRACTION_BITS) as usize).min(self.last);
        let weight = (position % Self::PIXEL / Self::WEIGHT_UNIT) as u32;
        Taps { first, second: (first + 1).min(self.last), weight }
    }
}
