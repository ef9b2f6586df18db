//! Colours spans of indices, and blends them into a band: the software's `paint.wgsl`.

use std::hint::select_unpredictable;

use glam::{IVec2, ivec2};

use super::band::Band;
use super::blit::{LANES, RowBuffer, Span};
use super::colors::ColorTable;
use super::light::Shading;
use super::pixel;
use super::spans::Spans;
use crate::base::Rect;
use crate::draw::{BatchState, Frame, FramePart, RasterLine, Region, Style};
use crate::render::source::dither_rank;

/// Spans are coloured this many pixels at a time.
const PIECE: usize = 96;

/// Room for one span's indices, as they are found and as they are shown.
pub struct RowBuffers {
    pub found: RowBuffer,
    shown: RowBuffer,
}

impl Default for RowBuffers {
    fn default() -> Self {
        Self { found: [0; _], shown: [0; _] }
    }
}

/// All that one batch is drawn with.
#[derive(Clone, Copy)]
pub struct Brush<'a> {
    pub frame: &'a Frame<'a>,
    pub part: &'a FramePart<'a>,
    pub state: &'a BatchState,
    pub colors: &'a ColorTable,
    /// `None` unless the batch is lit.
    pub shading: Option<Shading<'a>>,
}

impl Brush<'_> {
    /// The pixels of the target that the batch may change.
    pub fn clip(&self) -> Rect {
        self.state.clip.intersection(self.part.visible())
    }

    /// The pixels that may show a source with these bounds.
    #[inline]
    pub fn pixels_showing(&self, bounds: Rect) -> Rect {
        self.state.raster.map_or(bounds, |raster| raster.pixels_showing(bounds))
    }

    /// Calls `draw` for each span of a source that shows in `area`, with the raster's line there.
    #[inline]
    pub fn walk(
        &self,
        source: &impl Spans,
        area: Rect,
        buffer: &mut RowBuffer,
        mut draw: impl FnMut(Span, Option<&RasterLine>),
    ) {
        let area = area.intersection(self.state.clip);
        let Some(raster) = &self.state.raster else {
            return source.spans(area, buffer, |span| draw(span, None));
        };

        let area = area.intersection(raster.pixels_showing(source.bounds()));
        if area.is_empty() {
            return;
        }
        for y in area.top..=area.bottom {
            let row = Rect { top: y, bottom: y, ..area };
            let line = raster.line(y, self.part.raster_lines);
            let draw = |span: Span| draw(span, line);
            match line {
                Some(line) if line.opacity == 0 => {}
                Some(line) => source.spans_through(line, row, self.state.source_clip, buffer, draw),
                None => source.spans(row.intersection(self.state.source_clip), buffer, draw),
            }
        }
    }

    #[inline]
    pub fn draw(&self, source: &impl Spans, style: Style, band: &mut Band, buffers: &mut RowBuffers) {
        let RowBuffers { found, shown } = buffers;
        self.walk(source, band.area, found, |span, line| {
            let indices = self.shown_indices(span, style, shown);
            self.paint(span, indices, style, line, band);
        });
    }

    /// A span's indices as a silhouette and in the light. `buffer` must still hold those of the last span.
    #[inline]
    fn shown_indices<'b>(&self, span: Span<'b>, style: Style, buffer: &'b mut RowBuffer) -> &'b [u8] {
        let shading = self.shading.filter(|_| style.takes_light());
        if shading.is_none() && !style.has(Style::SILHOUETTE) {
            return span.indices;
        }
        let shown = &mut buffer[..span.indices.len()];
        if span.repeats_last && shading.is_none_or(|shading| shading.repeats_row_above(span.start.y)) {
            return shown;
        }

        if style.has(Style::SILHOUETTE) {
            shown.fill(style.index);
        } else {
            shown.copy_from_slice(span.indices);
        }
        if let Some(shading) = shading {
            let vectors =
                shown.as_chunks_mut::<LANES>().0.iter_mut().zip(span.indices.as_chunks::<LANES>().0);
            for ((shown, found), done) in vectors.zip((0..span.len).step_by(LANES)) {
                if span.key.is_none_or(|key| *found != [key; LANES]) {
                    shading.shade_vector(shown, span.start + ivec2(done as i32, 0));
                }
            }
        }
        shown
    }

    /// `shown` takes the place of the span's own indices, where those are not its key.
    fn paint(&self, span: Span, shown: &[u8], mut style: Style, line: Option<&RasterLine>, band: &mut Band) {
        let mut coverage = line.map_or(u8::MAX, |line| line.opacity as u8);
        if style.has(Style::DITHER) {
            coverage = coverage.min(style.opacity);
            style.opacity = u8::MAX;
        }
        let row = row_on_line(style, line);
        let key = span.key.map_or(Region::NO_KEY, u16::from);

        // Each step is a loop of its own over a piece of the span, so that it can become vector instructions.
        let mut colors = [0; PIECE];
        let indices = span.indices[..span.len].chunks(PIECE).zip(shown.chunks(PIECE));
        let pieces = band.row(span.start, span.len).chunks_mut(PIECE).zip(indices);
        for ((pixels, (found, shown)), x) in pieces.zip((span.start.x..).step_by(PIECE)) {
            if found.iter().all(|&index| u16::from(index) == key) {
                continue;
            }
            let colors = &mut colors[..pixels.len()];
            for (color, &index) in colors.iter_mut().zip(shown) {
                *color = self.colors.look_up(row, index);
            }
            blend(colors, pixels, style);
            if coverage < u8::MAX {
                self.dither(ivec2(x, span.start.y), coverage, colors, pixels);
            }
            copy_unless_key(colors, found, key, pixels);
        }
    }

    /// Where the pattern does not cover a pixel, its colour becomes the one behind it.
    fn dither(&self, start: IVec2, coverage: u8, colors: &mut [u32], behind: &[u32]) {
        let zoom = self.part.zoom as i32;
        let ranks_drawn = ((u16::from(coverage) + 8) >> 4) as u8;
        let on_grid = start + self.state.camera_phase(self.part.zoom);
        let mut game_pixel = on_grid.div_euclid(IVec2::splat(zoom));
        let mut within = on_grid.x.rem_euclid(zoom);
        for (color, &behind) in colors.iter_mut().zip(behind) {
            *color = select_unpredictable(dither_rank(game_pixel) < ranks_drawn, *color, behind);
            within += 1;
            if within == zoom {
                game_pixel.x += 1;
                within = 0;
            }
        }
    }
}

#[inline(never)]
fn copy_unless_key(colors: &[u32], indices: &[u8], key: u16, pixels: &mut [u32]) {
    for ((pixel, &color), &index) in pixels.iter_mut().zip(colors).zip(indices) {
        // All ones if it is drawn, and all zeros if not.
        let mask = u32::from(u16::from(index) != key).wrapping_neg();
        *pixel = color & mask | *pixel & !mask;
    }
}

/// Replaces each colour with what it makes of the pixel behind it.
#[inline]
fn blend(colors: &mut [u32], behind: &[u32], style: Style) {
    let opacity = u16::from(style.opacity);
    let over = |behind, color| pixel::divide_by_255(color * opacity + behind * (255 - opacity));
    if style.has(Style::ADD) {
        pixel::mix_channels(colors, behind, |behind, color| {
            (behind + pixel::divide_by_255(color * opacity)).min(255)
        });
    } else if style.has(Style::MULTIPLY) {
        pixel::mix_channels(colors, behind, |behind, color| {
            over(behind, pixel::divide_by_255(behind * color))
        });
    } else if style.opacity < u8::MAX {
        pixel::mix_channels(colors, behind, over);
    }
}

/// A line's palette stands in for the default one.
#[inline]
pub fn row_on_line(style: Style, line: Option<&RasterLine>) -> u8 {
    line.filter(|_| style.row == 0).map_or(style.row, |line| line.row as u8)
}
