//! Walks a quad's rows, so that the code which draws them sees plain runs of indices.

use std::ops::Range;

use glam::IVec2;

use crate::draw::{Atlas, Layout, Quad};
use crate::render::quad::{QuadImage, QuadSource};

/// Rows are worked on this many pixels at a time. Every buffer that they are read from or written to
/// has this much to spare at its end.
pub const LANES: usize = 16;

/// Room for one row that has to be flipped or zoomed first. A zoomed texel may overhang each end.
pub type RowBuffer = [u8; Layout::MAX_SIDE as usize + 2 * 256 + LANES];

/// The part of a quad that lies in a band.
pub struct Blit<'a> {
    source: QuadSource,
    /// The texels of an image's page.
    page: &'a [u8],
    /// From the quad's corner to the first pixel drawn.
    skipped: IVec2,
    /// The first pixel drawn, from the band's corner.
    pub start: IVec2,
    pub size: IVec2,
}

impl<'a> Blit<'a> {
    /// The quad must touch the band.
    #[inline]
    pub fn new(quad: &Quad, atlas: &'a Atlas, band_corner: IVec2, band_size: IVec2) -> Self {
        let corner = quad.corner() - band_corner;
        let start = corner.max(IVec2::ZERO);
        let end = (corner + quad.size(atlas)).min(band_size);
        let source = quad.source(atlas);
        let page = match source {
            QuadSource::Fill { .. } => &[],
            QuadSource::Image(image) => image.page(atlas),
        };
        Self { source, page, skipped: start - corner, start, size: end - start }
    }

    /// The index that is not drawn.
    #[inline]
    pub fn key(&self) -> Option<u8> {
        match self.source {
            QuadSource::Fill { .. } => None,
            QuadSource::Image(image) => image.key(),
        }
    }

    /// Calls `draw` with each row's number in the band and its indices, followed by [`LANES`] spare ones.
    #[inline]
    pub fn draw_rows(&self, buffer: &mut RowBuffer, mut draw: impl FnMut(usize, &[u8])) {
        let rows = self.start.y as usize..(self.start.y + self.size.y) as usize;
        let len = self.size.x as usize + LANES;
        let skipped = self.skipped.as_usizevec2();
        match self.source {
            QuadSource::Fill { index } => {
                buffer[..len].fill(index);
                for row in rows {
                    draw(row, &buffer[..len]);
                }
            }
            // Such rows are read where they lie in the atlas.
            QuadSource::Image(image) if image.zoom == 1 && !image.flip.x => {
                for (row, y) in rows.zip(skipped.y..) {
                    draw(row, &self.page[image.row_start(y) + skipped.x..][..len]);
                }
            }
            QuadSource::Image(image) => {
                let zoom = image.zoom;
                let columns = skipped.x / zoom..(skipped.x + self.size.x as usize).div_ceil(zoom);
                let mut y = skipped.y / zoom;
                let mut times_drawn = skipped.y % zoom;
                for row in rows.clone() {
                    if times_drawn == 0 || row == rows.start {
                        self.stretch_row(&image, y, columns.clone(), buffer);
                    }
                    draw(row, &buffer[skipped.x % zoom..][..len]);
                    times_drawn += 1;
                    if times_drawn == zoom {
                        y += 1;
                        times_drawn = 0;
                    }
                }
            }
        }
    }

    /// Flips and zooms some columns of one of the image's rows into the buffer.
    fn stretch_row(&self, image: &QuadImage, y: usize, columns: Range<usize>, buffer: &mut RowBuffer) {
        let row = &self.page[image.row_start(y)..][..image.region.width.into()];
        if image.flip.x {
            let mirrored = row.len() - columns.end..row.len() - columns.start;
            repeat_each(row[mirrored].iter().rev(), image.zoom, buffer);
        } else {
            repeat_each(row[columns].iter(), image.zoom, buffer);
        }
    }
}

#[inline]
fn repeat_each<'a>(indices: impl Iterator<Item = &'a u8>, times: usize, buffer: &mut [u8]) {
    // A constant count lets the compiler use shuffles, and 1080p and 4K are what matter.
    fn fixed<'a, const TIMES: usize>(indices: impl Iterator<Item = &'a u8>, buffer: &mut [u8]) {
        for (run, &index) in buffer.as_chunks_mut().0.iter_mut().zip(indices) {
            *run = [index; TIMES];
        }
    }

    match times {
        1 => fixed::<1>(indices, buffer),
        2 => fixed::<2>(indices, buffer),
        3 => fixed::<3>(indices, buffer),
        4 => fixed::<4>(indices, buffer),
        _ => {
            for (run, &index) in buffer.chunks_exact_mut(times).zip(indices) {
                run.fill(index);
            }
        }
    }
}
