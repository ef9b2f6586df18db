//! Puts a scene in an output of another size.

use rayon::prelude::*;

use super::pixel::lerp;
use crate::draw::Frame;

pub fn place(scene: &[u32], frame: &Frame, output: &mut [u32]) {
    let (size, (corner, shown)) = (frame.layout.scene(), frame.layout.placement());
    let scene_row = |y: usize| &scene[y * size.x as usize..][..size.x as usize];
    let (across, down) = (Axis::new(size.x, shown.x), Axis::new(size.y, shown.y));
    output.par_chunks_mut(frame.layout.output().x as usize).enumerate().for_each(|(y, row)| {
        row.fill(frame.background.to_u32());
        let Some(y) = y.checked_sub(corner.y as usize).filter(|&y| y < shown.y as usize) else { return };
        let row = &mut row[corner.x as usize..][..shown.x as usize];
        if size == shown {
            return row.copy_from_slice(scene_row(y));
        }
        let (above, below, lower) = down.taps(y);
        let (above, below) = (scene_row(above), scene_row(below));
        for (x, pixel) in row.iter_mut().enumerate() {
            let (left, right, further) = across.taps(x);
            *pixel = lerp(
                lerp(above[left], above[right], further),
                lerp(below[left], below[right], further),
                lower,
            );
        }
    });
}

/// Maps output pixels to scene pixels, in 32.32 fixed point.
struct Axis {
    step: i64,
    last: usize,
}

impl Axis {
    fn new(scene: u32, shown: u32) -> Self {
        Self { step: (i64::from(scene) << 32) / i64::from(shown), last: scene as usize - 1 }
    }

    /// The two scene pixels around an output pixel's centre, and the second's weight out of 256.
    #[inline]
    fn taps(&self, at: usize) -> (usize, usize, u32) {
        let centre = (at as i64 * self.step + self.step / 2 - (1 << 31) + (1 << 23)).max(0);
        let first = ((centre >> 32) as usize).min(self.last);
        (first, (first + 1).min(self.last), (centre >> 24) as u32 & 0xFF)
    }
}
