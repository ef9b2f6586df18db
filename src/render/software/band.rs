//! The strips that the scene is cut into, so that each fits a core's cache.

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use crate::base::Rect;

/// The height of a band, in scene pixels.
pub const BAND_ROWS: i32 = 32;

/// The pixels of up to [`BAND_ROWS`] whole rows of the scene.
pub struct Band<'a, Pixel = u32> {
    /// Counted from the top.
    pub number: usize,
    /// In the coordinates of the part of the frame that is being drawn.
    pub area: Rect,
    pub pixels: &'a mut [Pixel],
}

impl<Pixel> Band<'_, Pixel> {
    /// Some pixels of one row, which must all be in the band.
    #[inline]
    pub fn row(&mut self, start: IVec2, len: usize) -> &mut [Pixel] {
        let offset = start - self.area.min();
        &mut self.pixels[(offset.y * self.area.size().x + offset.x) as usize..][..len]
    }
}

/// Calls `paint` for every band, in parallel. `pixels` are those of `visible`.
pub fn paint_bands<Pixel: Send>(
    pixels: &mut [Pixel],
    visible: Rect,
    paint: impl Fn(&mut Band<Pixel>) + Sync,
) {
    let width = visible.size().x;
    pixels.par_chunks_mut((width * BAND_ROWS) as usize).enumerate().for_each(|(number, pixels)| {
        let corner = visible.min() + ivec2(0, number as i32 * BAND_ROWS);
        let area = Rect::with_size(corner, ivec2(width, pixels.len() as i32 / width));
        paint(&mut Band { number, area, pixels });
    });
}
