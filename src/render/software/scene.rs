//! Draws the batches of a frame's parts, band by band.

use super::band::{Band, paint_bands};
use super::bins::Bins;
use super::blit::RowBuffer;
use super::brush::Brush;
use super::colors::{BACKGROUND, ColorTable};
use super::light::{LightMap, Shading};
use super::opaque::{CodeBand, CodeBuffers};
use super::particles::ParticlePainter;
use super::spans::Spans;
use super::text;
use crate::base::Rect;
use crate::draw::{Batch, Blending, Content, Frame, FramePart, Glyph, Quad, Shape, Style};
use crate::render::source::{Source, Tiles, Turned, Upright, bounds_of_quad};

/// A band takes this many batches while it is in cache. Each needs bins of its own.
const BATCHES_AT_ONCE: usize = 64;
/// Fewer than these are not worth another thread.
const LEAST_INSTANCES_A_THREAD: usize = 4096;

#[derive(Default)]
pub struct ScenePainter {
    colors: ColorTable,
    light: LightMap,
    bins: Vec<BatchBins>,
    codes: CodeBuffers,
    particles: ParticlePainter,
}

impl ScenePainter {
    /// Replaces every pixel.
    pub fn paint_world(&mut self, frame: &Frame, pixels: &mut [u32]) {
        self.paint_part(&frame.world, true, frame, pixels);
    }

    pub fn paint_menus(&mut self, frame: &Frame, pixels: &mut [u32]) {
        if let Some(menus) = &frame.menus {
            self.paint_part(menus, false, frame, pixels);
        }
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
                let codes = std::mem::take(&mut clears).then_some(&self.codes);
                paint_bands(pixels, part.visible(), |band| {
                    paint_band(group, &self.bins, codes, &brushes, band)
                });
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

/// With `codes`, the band is cleared first.
fn paint_band(
    batches: &[Batch],
    bins: &[BatchBins],
    codes: Option<&CodeBuffers>,
    brushes: &Brushes,
    band: &mut Band,
) {
    let buffer: &mut RowBuffer = &mut [0; _];
    let drawn = codes.map_or(0, |codes| paint_base(batches, bins, codes, brushes, band, buffer));
    for (batch, bins) in batches.iter().zip(bins).skip(drawn) {
        let brush = brushes.of(batch);
        if let Content::Text(_) = batch.content {
            let clip = band.area.intersection(batch.state.clip);
            for glyph in bins.glyphs.of_band(band.number) {
                text::draw_glyph(glyph, brush.colors, clip, band);
            }
        } else {
            bins.draw(batch, band.number, &brush, &mut AsPixels { brush: &brush, band, buffer });
        }
    }
}

/// Replaces the band's pixels with the background and the first batches, and returns how many of those it drew.
fn paint_base(
    batches: &[Batch],
    bins: &[BatchBins],
    codes: &CodeBuffers,
    brushes: &Brushes,
    band: &mut Band,
    buffer: &mut RowBuffer,
) -> usize {
    let unlit_offset = brushes.colors.unlit_offset();
    let fits = |batch: &&Batch| {
        can_be_codes(batch) && (unlit_offset.is_some() || batch.state.is_lit == batches[0].state.is_lit)
    };
    let base = &batches[..batches.iter().take_while(fits).count()];
    if base.is_empty() {
        band.pixels.fill(brushes.colors.pixel(BACKGROUND));
        return 0;
    }

    let shading = brushes.shading.filter(|_| base.iter().any(|batch| batch.state.is_lit));
    let mut codes = codes.for_band(band.area);
    for (batch, bins) in base.iter().zip(bins) {
        let area = band.area.intersection(batch.state.clip);
        let row_offset = unlit_offset.filter(|_| !batch.state.is_lit).unwrap_or(0);
        bins.draw(
            batch,
            band.number,
            &brushes.of(batch),
            &mut AsCodes { codes: &mut codes, area, row_offset, buffer },
        );
    }
    match shading {
        Some(shading) => codes.resolve_lit(brushes.colors, shading, band),
        None => codes.resolve(brushes.colors, band),
    }
    base.len()
}

fn can_be_codes(batch: &Batch) -> bool {
    let is_text = matches!(batch.content, Content::Text(_));
    batch.blending == Blending::Opaque && !batch.has_effects && batch.state.raster.is_none() && !is_text
}

/// One batch's instances, by band. Only the bins of its own type are used.
#[derive(Default)]
struct BatchBins {
    quads: Bins<Quad>,
    shapes: Bins<Shape>,
    glyphs: Bins<Glyph>,
}

impl BatchBins {
    fn sort(&mut self, batch: &Batch, brush: &Brush) {
        let part = brush.part;
        let clip = brush.clip();
        match &batch.content {
            Content::Quads(range) => {
                self.quads.sort(&part.quads[range.clone()], LEAST_INSTANCES_A_THREAD, clip, |quad, share| {
                    share
                        .add(*quad, brush.pixels_showing(bounds_of_quad(quad, part.zoom, brush.frame.atlas)));
                });
            }
            Content::Shapes(range) => {
                self.shapes.sort(
                    &part.shapes[range.clone()],
                    LEAST_INSTANCES_A_THREAD,
                    clip,
                    |shape, share| {
                        share.add(*shape, brush.pixels_showing(turned(shape, brush).bounds()));
                    },
                );
            }
            Content::Text(range) => {
                self.glyphs.sort(
                    &part.glyphs[range.clone()],
                    LEAST_INSTANCES_A_THREAD,
                    clip,
                    |glyph, share| {
                        share.add(*glyph, text::bounds_of_glyph(glyph));
                    },
                );
            }
            Content::Tiles(_) | Content::Particles(_) => {}
        }
    }

    /// Draws the sources of a batch that touch one band.
    #[inline]
    fn draw(&self, batch: &Batch, band: usize, brush: &Brush, canvas: &mut impl Canvas) {
        let atlas = brush.frame.atlas;
        match &batch.content {
            Content::Quads(_) => {
                for quad in self.quads.of_band(band) {
                    canvas.draw(&Upright::of_quad(quad, brush.part.zoom, atlas), quad.style);
                }
            }
            Content::Shapes(_) => {
                for shape in self.shapes.of_band(band) {
                    canvas.draw(&turned(shape, brush), shape.style);
                }
            }
            Content::Tiles(window) => canvas.draw(&Tiles::new(*window, brush.part, atlas), window.style),
            Content::Text(_) | Content::Particles(_) => {}
        }
    }
}

fn turned<'a>(shape: &'a Shape, brush: &Brush<'a>) -> Turned<'a> {
    Turned::new(shape, brush.state.camera_phase(brush.part.zoom), brush.part.zoom, brush.frame.atlas)
}

/// What a band's sources are drawn on.
trait Canvas {
    fn draw(&mut self, source: &impl Spans, style: Style);
}

struct AsCodes<'a, 'codes> {
    codes: &'a mut CodeBand<'codes>,
    area: Rect,
    /// Added to each of the game's rows.
    row_offset: u8,
    buffer: &'a mut RowBuffer,
}

impl Canvas for AsCodes<'_, '_> {
    #[inline]
    fn draw(&mut self, source: &impl Spans, style: Style) {
        // The UI's row is the last, and stays so.
        let row = style.row.saturating_add(self.row_offset);
        source.spans(self.area, self.buffer, |span| self.codes.draw(span, row));
    }
}

struct AsPixels<'a, 'band> {
    brush: &'a Brush<'a>,
    band: &'a mut Band<'band>,
    buffer: &'a mut RowBuffer,
}

impl Canvas for AsPixels<'_, '_> {
    #[inline]
    fn draw(&mut self, source: &impl Spans, style: Style) {
        self.brush.draw(source, style, self.band, self.buffer);
    }
}
