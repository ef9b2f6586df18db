//! Walks a quad's rows, so that the code which draws them sees plain runs of indices.

use glam::{IVec2, ivec2};

use crate::draw::{Atlas, Layout, PAGE_SIDE, Quad, Region};

/// Rows are worked on this many pixels at a time. Every buffer that they are read from or written to
/// has this much to spare at its end.
pub const LANES: usize = 16;

/// Room for one row that has to be flipped or zoomed first.
pub type RowBuffer = [u8; Layout::MAX_SIDE as usize + 2 * 256 + LANES];

fn region(quad: &Quad, atlas: &Atlas) -> Region {
    atlas.regions().get(quad.source as usize).copied().unwrap_or_default()
}

/// The corner and the size of a quad in the scene.
#[inline]
pub fn bounds(quad: &Quad, atlas: &Atlas) -> (IVec2, IVec2) {
    let size = if quad.has(Quad::FILL) {
        ivec2((quad.source & 0xFFFF) as i32, (quad.source >> 16) as i32)
    } else {
        let region = region(quad, atlas);
        ivec2(region.width.into(), region.height.into()) * i32::from(quad.detail)
    };
    (ivec2(quad.position[0].into(), quad.position[1].into()), size)
}

/// The part of a quad that lies in a band.
pub struct Blit<'a> {
    quad: &'a Quad,
    region: Region,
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
    pub fn new(quad: &'a Quad, atlas: &'a Atlas, band_top: i32, band_size: IVec2) -> Self {
        let (corner, size) = bounds(quad, atlas);
        let corner = corner - ivec2(0, band_top);
        let start = corner.max(IVec2::ZERO);
        let (region, page) = if quad.has(Quad::FILL) {
            (Region { key: Region::NO_KEY, ..Region::default() }, &[][..])
        } else {
            let region = region(quad, atlas);
            (region, atlas.pages()[usize::from(region.page)].as_ref().map_or(&[][..], |page| &page.texels))
        };
        Self {
            quad,
            region,
            page,
            skipped: start - corner,
            start,
            size: (corner + size).min(band_size) - start,
        }
    }

    /// The index that is not drawn.
    #[inline]
    pub fn key(&self) -> Option<u8> {
        self.region.key.try_into().ok()
    }

    /// Calls `draw` with each row's number in the band and its indices, followed by [`LANES`] spare ones.
    #[inline]
    pub fn rows(&self, buffer: &mut RowBuffer, mut draw: impl FnMut(usize, &[u8])) {
        let rows = self.start.y as usize..(self.start.y + self.size.y) as usize;
        let len = self.size.x as usize + LANES;
        if self.quad.has(Quad::FILL) {
            buffer[..len].fill(self.quad.detail);
            return rows.for_each(|row| draw(row, &buffer[..len]));
        }
        let zoom = usize::from(self.quad.detail);
        let (left, top) = (self.skipped.x as usize, self.skipped.y as usize);
        if zoom == 1 && !self.quad.has(Quad::FLIP_X) {
            return rows.zip(top..).for_each(|(row, y)| draw(row, &self.texels(y)[left..][..len]));
        }
        let columns = left / zoom..(left + self.size.x as usize).div_ceil(zoom);
        let (mut y, mut repeat) = (top / zoom, top % zoom);
        for row in rows.clone() {
            if repeat == 0 || row == rows.start {
                self.stretch(y, columns.clone(), zoom, buffer);
            }
            draw(row, &buffer[left % zoom..][..len]);
            (y, repeat) = if repeat + 1 == zoom { (y + 1, 0) } else { (y, repeat + 1) };
        }
    }

    /// The page from the start of one of the image's rows on.
    #[inline]
    fn texels(&self, y: usize) -> &[u8] {
        let y = if self.quad.has(Quad::FLIP_Y) { usize::from(self.region.height) - 1 - y } else { y };
        &self.page[(usize::from(self.region.y) + y) * PAGE_SIDE as usize + usize::from(self.region.x)..]
    }

    fn stretch(&self, y: usize, columns: std::ops::Range<usize>, zoom: usize, buffer: &mut RowBuffer) {
        let row = &self.texels(y)[..self.region.width.into()];
        if self.quad.has(Quad::FLIP_X) {
            repeat_each(row[row.len() - columns.end..row.len() - columns.start].iter().rev(), zoom, buffer);
        } else {
            repeat_each(row[columns].iter(), zoom, buffer);
        }
    }
}

#[inline]
fn repeat_each<'a>(indices: impl Iterator<Item = &'a u8>, times: usize, buffer: &mut [u8]) {
    // A constant count lets the compiler use shuffles, and 1080p and 4K are what matter.
    fn fixed<'a, const N: usize>(indices: impl Iterator<Item = &'a u8>, buffer: &mut [u8]) {
        buffer.as_chunks_mut().0.iter_mut().zip(indices).for_each(|(run, &index)| *run = [index; N]);
    }
    match times {
        1 => fixed::<1>(indices, buffer),
        2 => fixed::<2>(indices, buffer),
        3 => fixed::<3>(indices, buffer),
        4 => fixed::<4>(indices, buffer),
        _ => buffer.chunks_exact_mut(times).zip(indices).for_each(|(run, &index)| run.fill(index)),
    }
}
