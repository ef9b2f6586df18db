//! Puts a scene in an output of another size.

use rayon::prelude::*;

use super::pixel::lerp;
use crate::draw::Frame;

/// Fills `output` with the scene, shrunk if need be, and with the background around it.
pub fn place(scene: &[u32], frame: &Frame, output: &mut [u32]) {
    let size = frame.layout.scene();
    let (corner, shown) = frame.layout.placement();
    let shown_rows = corner.y as usize..(corner.y + shown.y) as usize;
    let scene_row = |y: usize| &scene[y * size.x as usize..][..size.x as usize];
    let across = Axis::new(size.x, shown.x);
    let down = Axis::new(size.y, shown.y);

    output.par_chunks_mut(frame.layout.output().x as usize).enumerate().for_each(|(y, row)| {
        row.fill(frame.background.to_u32());
        if !shown_rows.contains(&y) {
            return;
        }
        let y = y - shown_rows.start;
        let row = &mut row[corner.x as usize..][..shown.x as usize];
        if size == shown {
            row.copy_from_slice(scene_row(y));
        } else {
            let rows = down.taps(y);
            blend_rows(scene_row(rows.first), scene_row(rows.second), rows.weight, &across, row);
        }
    });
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

    fn new(scene: u32, shown: u32) -> Self {
        Self { step: i64::from(scene) * Self::PIXEL / i64::from(shown), last: scene as usize - 1 }
    }

    #[inline]
    fn taps(&self, output_pixel: usize) -> Taps {
        let centre = output_pixel as i64 * self.step + self.step / 2;
        // This is measured from the centre of scene pixel 0, and rounds the weight to the nearest.
        let position = (centre - Self::PIXEL / 2 + Self::WEIGHT_UNIT / 2).max(0);
        let first = ((position >> Self::FRACTION_BITS) as usize).min(self.last);
        let weight = (position % Self::PIXEL / Self::WEIGHT_UNIT) as u32;
        Taps { first, second: (first + 1).min(self.last), weight }
    }
}
