//! Puts the scene into the palette of a fitting: the software's `fit.wgsl`.

use glam::{IVec2, ivec2};
use rayon::prelude::*;

use super::band::{BAND_ROWS, Band, paint_bands};
use super::batch_bins::{BatchBins, Canvas};
use super::blit::{RowBuffer, Span};
use super::brush::Brush;
use super::spans::Spans;
use super::text;
use crate::base::Rgb;
use crate::draw::{
    Batch, Content, DITHER_PERIOD_PX, Fittings, Frame, FramePart, Grain, Layout, PaletteRow, Pattern,
    RasterLine, Style,
};
use crate::render::source::dither_rank;

/// Rows are compared this many pixels at a time.
const PIECE: usize = 64;

#[derive(Default)]
pub struct FitPainter {
    /// By grain.
    patterns: [PatternRows; 3],
    /// One for each pixel of the scene.
    thresholds: Vec<u8>,
}

impl FitPainter {
    /// Gives the background its thresholds.
    pub fn begin(&mut self, part: &FramePart) {
        let width = part.size.x as usize;
        for grain in [Grain::Picture, Grain::Panel, Grain::Lettering] {
            self.patterns[grain as usize].prepare(grain, part.zoom as i32, width);
        }
        self.thresholds.resize(part.size.element_product() as usize, 0);
        for (row, y) in self.thresholds.chunks_exact_mut(width).zip(0..) {
            row.copy_from_slice(&self.patterns[Grain::Picture as usize].starting_at(ivec2(0, y))[..width]);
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
                    let tiles = bins.text_tiles.of_band(band.number);
                    for tile in tiles.filter(|tile| tile.style.carries_pattern()) {
                        text::for_strokes(tile, clip, band, |pixels| {
                            pixels.fill(Grain::Lettering.threshold(0))
                        });
                    }
                } else {
                    let brush = &brush_of(batch);
                    bins.draw(
                        batch,
                        band.number,
                        brush,
                        &mut AsThresholds { brush, patterns: &self.patterns, band, buffer },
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
        bands.for_each(|(pixels, thresholds)| match &frame.fittings {
            // The usual case has a loop with no branch for the others.
            Fittings { new: Some(fitting), old_share: 0, .. } => {
                fit_band(width, pixels, thresholds, |color, threshold| fitting.fitted(color, threshold));
            }
            fade => fit_band(width, pixels, thresholds, |color, threshold| fade.fitted(color, threshold)),
        });
    }
}

/// A game pixel is several of the scene's, so most are the same as the one above or the one to the left.
fn fit_band(width: usize, pixels: &mut [u32], thresholds: &[u8], fitted: impl Fn(Rgb, u8) -> Rgb) {
    // Each pixel of the last row as it was drawn, with its threshold in the top byte.
    let keys = &mut [0; Layout::MAX_SIDE as usize][..width];
    let mut above: &[u32] = &[];
    for (row, thresholds) in pixels.chunks_exact_mut(width).zip(thresholds.chunks_exact(width)) {
        let pieces = row.chunks_mut(PIECE).zip(keys.chunks_mut(PIECE)).zip(thresholds.chunks(PIECE));
        for (((piece, keys), thresholds), left) in pieces.zip((0..).step_by(PIECE)) {
            if replace_keys(keys, piece, thresholds) {
                fit_keys(keys, piece, &fitted);
            } else {
                piece.copy_from_slice(&above[left..][..piece.len()]);
            }
        }
        above = row;
    }
}

/// Returns whether any has changed. No threshold is 0, so all of a band's first row has.
#[inline]
fn replace_keys(keys: &mut [u32], pixels: &[u32], thresholds: &[u8]) -> bool {
    let mut changed_bits = 0;
    for ((key, &pixel), &threshold) in keys.iter_mut().zip(pixels).zip(thresholds) {
        let new_key = pixel | u32::from(threshold) << 24;
        changed_bits |= *key ^ new_key;
        *key = new_key;
    }
    changed_bits != 0
}

#[inline]
fn fit_keys(keys: &[u32], pixels: &mut [u32], fitted: impl Fn(Rgb, u8) -> Rgb) {
    let mut last_key = 0;
    let mut shown = 0;
    for (pixel, &key) in pixels.iter_mut().zip(keys) {
        if key != last_key {
            last_key = key;
            shown = fitted(Rgb::from_u32(key), (key >> 24) as u8).to_u32();
        }
        *pixel = shown;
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
}

impl PatternRows {
    fn prepare(&mut self, grain: Grain, zoom: i32, width: usize) {
        let period = DITHER_PERIOD_PX * zoom;
        let row_len = width + period as usize;
        if (period, row_len) != (self.period, self.row_len) {
            let pixels = (0..period).flat_map(|y| (0..row_len as i32).map(move |x| ivec2(x, y)));
            let rows = pixels.map(|pixel| grain.threshold(dither_rank(pixel / zoom))).collect();
            *self = Self { period, row_len, rows };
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
    patterns: &'a [PatternRows; 3],
    band: &'a mut Band<'band, u8>,
    buffer: &'a mut RowBuffer,
}

impl Canvas for AsThresholds<'_, '_> {
    fn draw(&mut self, source: &impl Spans, style: Style) {
        if !style.carries_pattern() {
            return;
        }
        let grain = if style.row == PaletteRow::UI.0 { Grain::Panel } else { Grain::Picture };
        let (grain, corner) = match self.brush.state.pattern {
            Pattern::Own => (grain, source.pattern_corner(self.brush.part.zoom)),
            Pattern::Shared(corner) => (grain, corner),
            Pattern::Flat => (Grain::Lettering, IVec2::ZERO),
        };
        let pattern = &self.patterns[grain as usize];
        self.brush.walk(source, self.band.area, self.buffer, |span, line| {
            let thresholds = self.band.row(span.start, span.len);
            match line {
                Some(line) if line.opacity < u32::from(Style::MOSTLY_OPAQUE) => {}
                Some(line) if !line.only_scrolls() => {
                    draw_scaled(pattern, corner, line, span.start.x, thresholds)
                }
                _ => {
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
