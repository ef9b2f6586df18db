//! Puts the scene into the palette of a fitting: the software's `fit.wgsl`.

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::band::{BAND_ROWS, Band, paint_bands};
use super::batch_bins::{BatchBins, Canvas};
use super::blit::{LANES, RowBuffer, Span};
use super::brush::Brush;
use super::spans::Spans;
use super::text;
use crate::base::Rgb;
use crate::draw::{
    Batch, Content, DITHER_PERIOD_PX, Fittings, Frame, FramePart, PaletteRow, Pattern, RasterLine,
    SOLID_THRESHOLD, Style, threshold_of_rank,
};
use crate::render::source::dither_rank;

#[derive(Default)]
pub struct FitPainter {
    pattern: PatternRows,
    /// One for each pixel of the scene.
    thresholds: Vec<u8>,
}

impl FitPainter {
    /// Gives the background its thresholds.
    pub fn begin(&mut self, part: &FramePart) {
        let width = part.size.x as usize;
        self.pattern.prepare(part.zoom as i32, width);
        self.thresholds.resize(part.size.element_product() as usize, 0);
        for (row, y) in self.thresholds.chunks_exact_mut(width).zip(0..) {
            row.copy_from_slice(&self.pattern.starting_at(ivec2(0, y))[..width]);
        }
    }

    /// `bins` are those of the batches.
    pub fn draw_thresholds<'a>(
        &mut self,
        part: &FramePart,
        batches: &'a [Batch],
        bins: &[BatchBins],
        brush_of: impl Fn(&'a Batch) -> Brush<'a> + Sync,
    ) {
        paint_bands(&mut self.thresholds, part.visible(), |band| {
            let buffer = &mut [0; _];
            for (batch, bins) in batches.iter().zip(bins).filter(|(batch, _)| batch.may_carry_pattern()) {
                if let Content::Text(_) = batch.content {
                    let clip = band.area.intersection(batch.state.clip);
                    for glyph in bins.glyphs.of_band(band.number) {
                        text::draw_glyph(glyph, SOLID_THRESHOLD, clip, band);
                    }
                } else {
                    let brush = &brush_of(batch);
                    bins.draw(
                        batch,
                        band.number,
                        brush,
                        &mut AsThresholds { brush, pattern: &self.pattern, band, buffer },
                    );
                }
            }
        });
    }

    /// Replaces each of the scene's pixels.
    pub fn finish(&self, frame: &Frame, pixels: &mut [u32]) {
        let width = frame.world.size.x as usize;
        let band_len = width * BAND_ROWS as usize;
        let bands = pixels.par_chunks_mut(band_len).zip(self.thresholds.par_chunks(band_len));
        bands.for_each(|(pixels, thresholds)| fit_band(&frame.fittings, width, pixels, thresholds));
    }
}

/// It goes down one strip of columns at a time. A game pixel is several rows high, so a piece of a row is
/// usually the same as the one above.
fn fit_band(fittings: &Fittings, width: usize, pixels: &mut [u32], thresholds: &[u8]) {
    let fitted = |pixel: u32, threshold: u8| fittings.fitted(Rgb::from_u32(pixel), threshold).to_u32();
    for left in (0..width).step_by(LANES) {
        let mut above = None;
        let mut shown = [0; LANES];
        for (pixels, thresholds) in pixels.chunks_exact_mut(width).zip(thresholds.chunks_exact(width)) {
            let (Some(piece), Some(&piece_thresholds)) =
                (pixels[left..].first_chunk_mut::<LANES>(), thresholds[left..].first_chunk::<LANES>())
            else {
                for (pixel, &threshold) in pixels[left..].iter_mut().zip(&thresholds[left..]) {
                    *pixel = fitted(*pixel, threshold);
                }
                continue;
            };
            if above != Some((*piece, piece_thresholds)) {
                above = Some((*piece, piece_thresholds));
                shown = std::array::from_fn(|lane| fitted(piece[lane], piece_thresholds[lane]));
            }
            *piece = shown;
        }
    }
}

/// The thresholds of the pattern, in scene pixels.
#[derive(Default)]
struct PatternRows {
    /// In scene pixels.
    period: i32,
    /// Each is a period longer than the scene is wide.
    row_len: usize,
    /// One period's.
    rows: Vec<u8>,
    /// A row of what has no pattern.
    solid: Vec<u8>,
}

impl PatternRows {
    fn prepare(&mut self, zoom: i32, width: usize) {
        let period = DITHER_PERIOD_PX * zoom;
        let row_len = width + period as usize;
        if (period, row_len) != (self.period, self.row_len) {
            let pixels = (0..period).flat_map(|y| (0..row_len as i32).map(move |x| ivec2(x, y)));
            let rows = pixels.map(|pixel| threshold_of_rank(dither_rank(pixel / zoom))).collect();
            *self = Self { period, row_len, rows, solid: vec![SOLID_THRESHOLD; width] };
        }
    }

    /// Those from a point to the right.
    #[inline]
    fn starting_at(&self, point: IVec2) -> &[u8] {
        let within = point.rem_euclid(IVec2::splat(self.period)).as_usizevec2();
        &self.rows[within.y * self.row_len + within.x..]
    }
}

struct AsThresholds<'a, 'band> {
    brush: &'a Brush<'a>,
    pattern: &'a PatternRows,
    band: &'a mut Band<'band, u8>,
    buffer: &'a mut RowBuffer,
}

impl Canvas for AsThresholds<'_, '_> {
    fn draw(&mut self, source: &impl Spans, style: Style) {
        if !style.carries_pattern() {
            return;
        }
        let corner = match self.brush.state.pattern {
            _ if style.row == PaletteRow::UI.0 => None,
            Pattern::Own => Some(source.pattern_corner(self.brush.part.zoom)),
            Pattern::Shared(corner) => Some(corner),
            Pattern::Solid => None,
        };
        let pattern = self.pattern;
        self.brush.walk(source, self.band.area, self.buffer, |span, line| {
            let thresholds = self.band.row(span.start, span.len);
            match (corner, line) {
                (_, Some(line)) if line.opacity < u32::from(Style::MOSTLY_OPAQUE) => {}
                (None, _) => copy_unless_key(&pattern.solid, span, thresholds),
                (Some(corner), Some(line)) if !line.only_scrolls() => {
                    draw_scaled(pattern, corner, line, span.start.x, thresholds);
                }
                (Some(corner), _) => {
                    let start = line.map_or(span.start, |line| line.source(span.start.x));
                    copy_unless_key(pattern.starting_at(start - corner), span, thresholds);
                }
            }
        });
    }
}

#[inline]
fn copy_unless_key(pattern: &[u8], span: Span, thresholds: &mut [u8]) {
    let Some(key) = span.key else {
        return thresholds.copy_from_slice(&pattern[..span.len]);
    };
    for ((threshold, &own), &index) in thresholds.iter_mut().zip(pattern).zip(span.indices) {
        // All ones if it is drawn, and all zeros if not.
        let mask = u8::from(index != key).wrapping_neg();
        *threshold = own & mask | *threshold & !mask;
    }
}

/// A span of a line that is scaled or turned has no key.
fn draw_scaled(pattern: &PatternRows, corner: IVec2, line: &RasterLine, left: i32, thresholds: &mut [u8]) {
    for (threshold, x) in thresholds.iter_mut().zip(left..) {
        *threshold = pattern.starting_at(line.source(x) - corner)[0];
    }
}
