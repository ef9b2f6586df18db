//! Turns each kind of source into spans of indices, as it is or through a raster.

use glam::{IVec2, ivec2};

use super::blit::{LANES, RowBuffer, Span, blit};
use crate::base::Rect;
use crate::draw::RasterLine;
use crate::render::source::{Indices, Source, Tiles, Turned, Upright};

pub trait Spans: Source {
    /// Calls `draw` for each of its spans in `area`.
    fn spans(&self, area: Rect, buffer: &mut RowBuffer, draw: impl FnMut(Span));

    /// The same for one row of pixels that has a line of a raster. Nothing outside `clip` is shown.
    fn spans_through(
        &self,
        line: &RasterLine,
        row: Rect,
        clip: Rect,
        buffer: &mut RowBuffer,
        mut draw: impl FnMut(Span),
    ) {
        if line.only_scrolls() {
            let scroll = line.source(row.left) - row.min();
            self.spans(row.moved(scroll).intersection(clip), buffer, |span| {
                draw(Span { start: span.start - scroll, ..span })
            });
        } else {
            let index_at = |source| self.index_at(source).filter(|_| clip.contains(source));
            pixel_by_pixel(row, |pixel| index_at(line.source(pixel.x)), buffer, draw);
        }
    }
}

impl Spans for Upright<'_> {
    #[inline]
    fn spans(&self, area: Rect, buffer: &mut RowBuffer, draw: impl FnMut(Span)) {
        blit(self, area, buffer, draw);
    }
}

impl Spans for Tiles<'_> {
    fn spans(&self, area: Rect, buffer: &mut RowBuffer, mut draw: impl FnMut(Span)) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        let first = self.cell_at(area.min());
        let last = self.cell_at(area.max());
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                blit(&self.tile(ivec2(x, y)), area, buffer, &mut draw);
            }
        }
    }
}

impl Spans for Turned<'_> {
    fn spans(&self, area: Rect, buffer: &mut RowBuffer, mut draw: impl FnMut(Span)) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        if let Indices::Fill(index) = self.indices {
            return spans_of_fill(self, index, area, buffer, draw);
        }
        for y in area.top..=area.bottom {
            let row = self.narrow(Rect { top: y, bottom: y, ..area });
            pixel_by_pixel(row, |pixel| self.index_at(pixel), buffer, &mut draw);
        }
    }
}

/// A line or a circle is sampled once a square, and each run of squares is drawn as a box.
fn spans_of_fill(fill: &Turned, index: u8, area: Rect, buffer: &mut RowBuffer, mut draw: impl FnMut(Span)) {
    let step = fill.grain as usize;
    for top in (fill.square_at(area.min()).y..=area.bottom).step_by(step) {
        let row = fill.narrow(Rect { top, bottom: top, ..area });
        let mut run_start = None;
        // The step past the end closes the last run.
        for left in (fill.square_at(row.min()).x..=row.right + fill.grain).step_by(step) {
            if left <= row.right && fill.index_in_square(ivec2(left, top)).is_some() {
                run_start.get_or_insert(left);
            } else if let Some(start) = run_start.take() {
                let run = Rect::new(start, top, left - 1, top + fill.grain - 1);
                blit(&Upright::filled(run, index), area, buffer, &mut draw);
            }
        }
    }
}

/// Gathers each unbroken run of a row's indices into a span.
#[inline]
fn pixel_by_pixel(
    row: Rect,
    index_at: impl Fn(IVec2) -> Option<u8>,
    buffer: &mut RowBuffer,
    mut draw: impl FnMut(Span),
) {
    let mut len = 0;
    // The step past the end closes the last run.
    for x in row.left..row.right + 2 {
        let index = if x <= row.right { index_at(ivec2(x, row.top)) } else { None };
        if let Some(index) = index {
            buffer[len] = index;
            len += 1;
        } else if len > 0 {
            draw(Span {
                start: ivec2(x - len as i32, row.top),
                len,
                indices: &buffer[..len + LANES],
                key: None,
                repeats_last: false,
            });
            len = 0;
        }
    }
}
