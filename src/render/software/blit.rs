//! Walks the rows of something upright, so that the code which draws them sees plain runs of indices.

use std::ops::Range;

use glam::{IVec2, ivec2};

use crate::base::Rect;
use crate::draw::Layout;
use crate::render::source::{Image, Indices, Source, Upright};

/// Rows are worked on this many pixels at a time. Every buffer that they are read from or written to
/// has this much to spare at its end.
pub const LANES: usize = 16;

/// Room for one row that has to be flipped or zoomed first. A zoomed texel may overhang each end.
pub type RowBuffer = [u8; Layout::MAX_SIDE as usize + 2 * 256 + LANES];

/// The indices of some pixels of one row.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub start: IVec2,
    pub len: usize,
    /// They are followed by [`LANES`] spare ones.
    pub indices: &'a [u8],
    /// The index that is not drawn.
    pub key: Option<u8>,
    /// Whether the span that came just before it is the same, one row up.
    pub repeats_last: bool,
}

/// Calls `draw` for each row that lies in `area`.
#[inline]
pub fn blit(source: &Upright, area: Rect, buffer: &mut RowBuffer, mut draw: impl FnMut(Span)) {
    let area = area.intersection(source.bounds());
    if area.is_empty() {
        return;
    }
    let rows = area.top..area.bottom + 1;
    let len = area.size().x as usize;
    let mut draw_row = |y, indices: &[u8], key, repeats_last| {
        draw(Span { start: ivec2(area.left, y), len, indices: &indices[..len + LANES], key, repeats_last });
    };

    let skipped = (area.min() - source.corner).as_usizevec2();
    match source.indices {
        Indices::Fill(index) => {
            buffer[..len].fill(index);
            for row in rows {
                draw_row(row, buffer, None, row > area.top);
            }
        }
        // Such rows are read where they lie in the atlas.
        Indices::Image(image) if source.zoom == 1 && !image.flip.x => {
            for (row, y) in rows.zip(skipped.y..) {
                draw_row(row, &image.row(y)[skipped.x..], image.key, false);
            }
        }
        Indices::Image(image) => {
            let zoom = source.zoom as usize;
            let columns = skipped.x / zoom..(skipped.x + len).div_ceil(zoom);
            let mut y = skipped.y / zoom;
            let mut times_drawn = skipped.y % zoom;
            for row in rows {
                let repeats_last = times_drawn > 0 && row > area.top;
                if !repeats_last {
                    stretch_row(&image, y, columns.clone(), zoom, buffer);
                }
                draw_row(row, &buffer[skipped.x % zoom..], image.key, repeats_last);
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
fn stretch_row(image: &Image, y: usize, columns: Range<usize>, zoom: usize, buffer: &mut RowBuffer) {
    let row = &image.row(y)[..image.size.x as usize];
    if image.flip.x {
        let mirrored = row.len() - columns.end..row.len() - columns.start;
        repeat_each(row[mirrored].iter().rev(), zoom, buffer);
    } else {
        repeat_each(row[columns].iter(), zoom, buffer);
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
