//! Draws the batches of a frame's parts, band by band.

use super::band::{Band, paint_bands};
use super::batch_bins::{BatchBins, Canvas};
use super::blit::RowBuffer;
use super::brush::{Brush, RowBuffers, row_on_line};
use super::colors::{BACKGROUND, ColorTable};
use super::fit::FitPainter;
use super::light::{LightMap, Shading};
use super::opaque::{CodeBand, CodeBuffers};
use super::particles::ParticlePainter;
use super::spans::Spans;
use super::text;
use crate::draw::{Batch, BatchState, Blending, Content, Frame, FramePart, Style};

/// A band takes this many batches while it is in cache. Each needs bins of its own.
const BATCHES_AT_ONCE: usize = 64;

#[derive(Default)]
pub struct ScenePainter {
    colors: ColorTable,
    light: LightMap,
    bins: Vec<BatchBins>,
    codes: CodeBuffers,
    particles: ParticlePainter,
    fit: FitPainter,
}

impl ScenePainter {
    /// Replaces every pixel.
    pub fn paint_world(&mut self, frame: &Frame, pixels: &mut [u32]) {
        self.paint_part(&frame.world, true, frame, pixels);
        if frame.fittings.is_on() {
            self.fit_world(frame, pixels);
        }
    }

    pub fn paint_menus(&mut self, frame: &Frame, pixels: &mut [u32]) {
        if let Some(menus) = &frame.menus {
            self.paint_part(menus, false, frame, pixels);
        }
    }

    fn fit_world(&mut self, frame: &Frame, pixels: &mut [u32]) {
        let part = &frame.world;
        let brushes = Brushes { frame, part, colors: &self.colors, shading: None };
        self.fit.begin(part);
        for group in part.batches.chunks(BATCHES_AT_ONCE) {
            for (batch, bins) in group.iter().zip(&mut self.bins) {
                bins.sort(batch, &brushes.of(batch));
            }
            self.fit.draw_thresholds(part, group, &self.bins, |batch| brushes.of(batch));
        }
        self.fit.finish(frame, pixels);
    }

    fn paint_part(&mut self, part: &FramePart, mut clears: bool, frame: &Frame, pixels: &mut [u32]) {
        self.colors.load(part, frame.background);
        self.codes.prepare(part.size.x);
        self.bins.resize_with(BATCHES_AT_ONCE, BatchBins::default);
        if let Some(lighting) = &part.lighting {
            self.light.make(lighting, part);
        }
        let shading = part.lighting.map(|lighting| Shading { map: &self.light, shades: lighting.shades });
        let brushes = Brushes { frame, part, colors: &self.colors, shading };

        let mut batches = part.batches;
        while clears || !batches.is_empty() {
            // Particles are too many to be sorted all at once, so they end a group.
            let is_sorted = |batch: &&Batch| !matches!(batch.content, Content::Particles(_));
            let (group, rest) =
                batches.split_at(batches.iter().take(BATCHES_AT_ONCE).take_while(is_sorted).count());
            batches = rest;
            if clears || !group.is_empty() {
                for (batch, bins) in group.iter().zip(&mut self.bins) {
                    bins.sort(batch, &brushes.of(batch));
                }
                paint_bands(pixels, part.visible(), |band| {
                    let mut painter = BandPainter {
                        band,
                        brushes: &brushes,
                        codes: &self.codes,
                        buffers: RowBuffers::default(),
                    };
                    painter.paint(group, &self.bins, clears);
                });
                clears = false;
            }
            if let [batch @ Batch { content: Content::Particles(particles), .. }, rest @ ..] = batches {
                self.particles.paint(particles, &brushes.of(batch), pixels);
                batches = rest;
            }
        }
    }
}

/// What the brushes of one part share.
struct Brushes<'a> {
    frame: &'a Frame<'a>,
    part: &'a FramePart<'a>,
    colors: &'a ColorTable,
    shading: Option<Shading<'a>>,
}

impl<'a> Brushes<'a> {
    fn of(&self, batch: &'a Batch) -> Brush<'a> {
        let Self { frame, part, colors, shading } = *self;
        Brush { frame, part, state: &batch.state, colors, shading: shading.filter(|_| batch.state.is_lit) }
    }
}

/// Draws some batches in one band.
struct BandPainter<'a, 'band> {
    band: &'a mut Band<'band>,
    brushes: &'a Brushes<'a>,
    codes: &'a CodeBuffers,
    buffers: RowBuffers,
}

impl<'a> BandPainter<'a, '_> {
    /// `bins` are those of the batches. If it `clears`, the band's pixels are replaced.
    fn paint(&mut self, batches: &[Batch], bins: &[BatchBins], clears: bool) {
        let mut done = if clears { self.paint_base(batches, bins) } else { 0 };
        while done < batches.len() {
            done += match self.paint_overlay(&batches[done..], &bins[done..]) {
                0 => {
                    self.paint_directly(&batches[done], &bins[done]);
                    1
                }
                count => count,
            };
        }
    }

    /// Draws the background and the opaque batches that most frames begin with. Returns how many those are.
    fn paint_base(&mut self, batches: &[Batch], bins: &[BatchBins]) -> usize {
        let base = self.leading_codes(batches, |_| true);
        let colors = self.brushes.colors;
        if base.is_empty() {
            self.band.pixels.fill(colors.pixel(BACKGROUND));
            return 0;
        }
        let mut codes = self.codes.for_area(self.band.area);
        self.draw_codes(base, bins, &mut codes);
        match self.shading_of(base) {
            Some(shading) => codes.resolve_lit(false, colors, shading, self.band),
            None => codes.resolve(colors, self.band),
        }
        base.len()
    }

    /// Draws the first batches if they are lit layers under one raster and clip, as those of a redraw are: they cover
    /// each other, and shading is dear. Returns how many it drew.
    fn paint_overlay(&mut self, batches: &[Batch], bins: &[BatchBins]) -> usize {
        let first = batches[0].state;
        if first.raster.is_none() || first.clip == BatchState::UNCLIPPED {
            return 0;
        }
        let is_like_first = |state: &BatchState| state.raster == first.raster && state.clip == first.clip;
        let layers = self.leading_codes(batches, is_like_first);
        let Some(shading) = self.shading_of(layers) else { return 0 };
        let area = self.band.area.intersection(first.clip);
        if !area.is_empty() {
            let mut codes = self.codes.for_area(area);
            self.draw_codes(layers, bins, &mut codes);
            codes.resolve_lit(true, self.brushes.colors, shading, self.band);
        }
        layers.len()
    }

    fn paint_directly(&mut self, batch: &Batch, bins: &BatchBins) {
        let brush = self.brushes.of(batch);
        if let Content::Text(_) = batch.content {
            let clip = self.band.area.intersection(batch.state.clip);
            for tile in bins.text_tiles.of_band(self.band.number) {
                text::draw_tile(tile, brush.colors, clip, self.band);
            }
        } else {
            let number = self.band.number;
            bins.draw(
                batch,
                number,
                &brush,
                &mut AsPixels { brush: &brush, band: self.band, buffers: &mut self.buffers },
            );
        }
    }

    /// Those at the start that are wanted, and can be drawn together as codes.
    fn leading_codes<'b>(
        &self,
        batches: &'b [Batch],
        is_wanted: impl Fn(&BatchState) -> bool,
    ) -> &'b [Batch] {
        let can_mix_light = self.brushes.colors.unlit_offset().is_some();
        let fits = |batch: &&Batch| {
            let is_solid = batch.blending == Blending::Opaque
                && !batch.has_effects
                && !batch.state.raster.is_some_and(|raster| raster.is_dithered);
            is_solid
                && !matches!(batch.content, Content::Text(_))
                && is_wanted(&batch.state)
                && (can_mix_light || batch.state.is_lit == batches[0].state.is_lit)
        };
        &batches[..batches.iter().take_while(fits).count()]
    }

    fn draw_codes(&mut self, batches: &[Batch], bins: &[BatchBins], codes: &mut CodeBand) {
        for (batch, bins) in batches.iter().zip(bins) {
            let brush = self.brushes.of(batch);
            let row_offset = brush.colors.unlit_offset().filter(|_| !batch.state.is_lit).unwrap_or(0);
            let mut canvas = AsCodes { brush: &brush, codes, row_offset, buffer: &mut self.buffers.found };
            bins.draw(batch, self.band.number, &brush, &mut canvas);
        }
    }

    fn shading_of(&self, batches: &[Batch]) -> Option<Shading<'a>> {
        self.brushes.shading.filter(|_| batches.iter().any(|batch| batch.state.is_lit))
    }
}

struct AsCodes<'a, 'codes> {
    brush: &'a Brush<'a>,
    codes: &'a mut CodeBand<'codes>,
    /// Added to each of the game's rows.
    row_offset: u8,
    buffer: &'a mut RowBuffer,
}

impl Canvas for AsCodes<'_, '_> {
    #[inline]
    fn draw(&mut self, source: &impl Spans, style: Style) {
        self.brush.walk(source, self.codes.area, self.buffer, |span, line| {
            // The UI's row is the last, and stays so.
            self.codes.draw(span, row_on_line(style, line).saturating_add(self.row_offset));
        });
    }
}

struct AsPixels<'a, 'band> {
    brush: &'a Brush<'a>,
    band: &'a mut Band<'band>,
    buffers: &'a mut RowBuffers,
}

impl Canvas for AsPixels<'_, '_> {
    #[inline]
    fn draw(&mut self, source: &impl Spans, style: Style) {
        self.brush.draw(source, style, self.band, self.buffers);
    }
}
