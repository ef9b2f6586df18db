//! Sorts one batch's instances into bands, and hands a band's back as sources.

use super::bins::Bins;
use super::brush::Brush;
use super::spans::Spans;
use super::text;
use crate::draw::{Batch, Content, Quad, Shape, Style, TextTile};
use crate::render::source::{Source, Tiles, Turned, Upright, bounds_of_quad};

/// Fewer than these are not worth another thread.
const LEAST_INSTANCES_A_THREAD: usize = 4096;

/// One batch's instances, by band. Only the bins of its own type are used.
#[derive(Default)]
pub struct BatchBins {
    quads: Bins<Quad>,
    shapes: Bins<Shape>,
    pub text_tiles: Bins<TextTile>,
}

impl BatchBins {
    pub fn sort(&mut self, batch: &Batch, brush: &Brush) {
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
                self.text_tiles.sort(
                    &part.text_tiles[range.clone()],
                    LEAST_INSTANCES_A_THREAD,
                    clip,
                    |tile, share| {
                        share.add(*tile, text::bounds_of_tile(tile));
                    },
                );
            }
            Content::Tiles(_) | Content::Particles(_) | Content::Staged(_) => {}
        }
    }

    /// Draws the sources of a batch that touch one band.
    #[inline]
    pub fn draw(&self, batch: &Batch, band: usize, brush: &Brush, canvas: &mut impl Canvas) {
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
            Content::Text(_) | Content::Particles(_) | Content::Staged(_) => {}
        }
    }
}

fn turned<'a>(shape: &'a Shape, brush: &Brush<'a>) -> Turned<'a> {
    Turned::new(shape, brush.state.camera_phase(brush.part.zoom), brush.part.zoom, brush.frame.atlas)
}

/// What a band's sources are drawn on.
pub trait Canvas {
    fn draw(&mut self, source: &impl Spans, style: Style);
}
