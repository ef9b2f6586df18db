//! The same frames drawn on the CPU, for machines with no GPU.
//!
//! The scene is cut into bands that fit a core's cache. Quads and particles are sorted into the bands
//! that they touch, in order, and the bands are drawn in parallel.

mod band;
mod bins;
mod blit;
mod colors;
mod particles;
mod pixel;
mod resample;
mod text;

use glam::UVec2;
use rayon::prelude::*;

use self::band::{Band, OpaquePass};
use self::bins::{BAND_ROWS, Bins, Dot, Viewport};
use self::colors::ColorTable;
use self::particles::ParticleScene;
use crate::base::{Rgb, Screenshot};
use crate::draw::{Batch, Frame, FramePart, FrameStats, Quad, RenderError, Renderer};

/// Particles are drawn this many blocks at a time, so that their memory is bounded and stays in cache.
const BLOCKS_AT_ONCE: usize = 2048;

/// Draws on the CPU, with every core, and gives the pixels that the GPU does.
#[derive(Default)]
pub struct SoftwareRenderer {
    painter: SoftwarePainter,
    size: UVec2,
    pixels: Vec<u32>,
}

impl Renderer for SoftwareRenderer {
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError> {
        self.size = frame.layout.output();
        self.pixels.resize(self.size.element_product() as usize, 0);
        self.painter.paint(frame, &mut self.pixels)
    }

    fn screenshot(&mut self) -> Result<Screenshot, RenderError> {
        if self.pixels.is_empty() {
            return Err(RenderError::NoFrame);
        }
        Ok(Screenshot {
            size: self.size,
            pixels: self.pixels.iter().map(|&pixel| Rgb::from_u32(pixel)).collect(),
        })
    }

    fn adapter(&self) -> String {
        format!("palcade's software renderer, {} threads", rayon::current_num_threads())
    }
}

/// Paints into memory that someone else owns, such as a window's.
#[derive(Default)]
pub struct SoftwarePainter {
    colors: ColorTable,
    quads: Bins<Quad>,
    dots: Bins<Dot>,
    opaque_pass: OpaquePass,
    /// The scene's pixels, when it is not the whole output.
    scene: Vec<u32>,
}

impl SoftwarePainter {
    /// `output` has one `0x00RRGGBB` for each pixel of the frame's output.
    pub fn paint(&mut self, frame: &Frame, output: &mut [u32]) -> Result<FrameStats, RenderError> {
        let stats = FrameStats::of(frame)?;
        if frame.layout.scene() == frame.layout.output() {
            self.paint_scene(frame, output);
        } else {
            let mut scene = std::mem::take(&mut self.scene);
            scene.resize(frame.layout.scene().element_product() as usize, 0);
            self.paint_scene(frame, &mut scene);
            resample::place(&scene, frame, output);
            self.scene = scene;
        }
        Ok(stats)
    }

    fn paint_scene(&mut self, frame: &Frame, pixels: &mut [u32]) {
        let world = &frame.world;
        self.colors.load(world, frame.background);
        // Most of a frame is opaque quads over the background, which have a quicker way of their own.
        let mut batches = world.batches;
        let mut opaque_quads: &[Quad] = &[];
        if let [Batch::Quads { range, blends: false }, rest @ ..] = batches {
            opaque_quads = &world.quads[range.clone()];
            batches = rest;
        }
        self.paint_base(opaque_quads, frame, pixels);
        for batch in batches {
            self.paint_batch(batch, world, frame, pixels);
        }

        if let Some(menus) = &frame.menus {
            self.colors.load(menus, frame.background);
            for batch in menus.batches {
                self.paint_batch(batch, menus, frame, pixels);
            }
        }
    }

    /// Replaces every pixel with the background, or with one of the world's opaque quads.
    fn paint_base(&mut self, quads: &[Quad], frame: &Frame, pixels: &mut [u32]) {
        let viewport = viewport_of(&frame.world, frame);
        self.quads.sort_quads(quads, viewport, frame.atlas);
        self.opaque_pass.prepare(viewport.size.x);
        paint_bands(pixels, viewport, |band| {
            self.opaque_pass.draw(band, self.quads.of_band(band.number), frame.atlas, &self.colors);
        });
    }

    fn paint_batch(&mut self, batch: &Batch, part: &FramePart, frame: &Frame, pixels: &mut [u32]) {
        let viewport = viewport_of(part, frame);
        match batch {
            Batch::Quads { range, .. } => {
                self.quads.sort_quads(&part.quads[range.clone()], viewport, frame.atlas);
                paint_bands(pixels, viewport, |band| {
                    for quad in self.quads.of_band(band.number) {
                        band.draw_quad(quad, frame.atlas, &self.colors);
                    }
                });
            }
            Batch::Text(range) => {
                for glyph in &part.glyphs[range.clone()] {
                    text::draw_glyph(glyph, &self.colors, viewport, pixels);
                }
            }
            Batch::Particles(view) => {
                let scene = ParticleScene { view: *view, now: frame.pool.now(), zoom: part.zoom as i32 };
                for blocks in frame.pool.blocks().chunks(BLOCKS_AT_ONCE) {
                    self.dots.sort_particles(blocks, viewport, &scene, &self.colors);
                    paint_bands(pixels, viewport, |band| {
                        for dot in self.dots.of_band(band.number) {
                            band.draw_dot(dot);
                        }
                    });
                }
            }
        }
    }
}

fn viewport_of(part: &FramePart, frame: &Frame) -> Viewport {
    Viewport::new(frame.layout.scene().as_ivec2(), part.shift)
}

/// Calls `paint` for every band of the scene, in parallel.
fn paint_bands(pixels: &mut [u32], viewport: Viewport, paint: impl Fn(&mut Band) + Sync) {
    let band_len = (viewport.size.x * BAND_ROWS) as usize;
    pixels.par_chunks_mut(band_len).enumerate().for_each(|(number, pixels)| {
        paint(&mut Band::new(number, pixels, viewport));
    });
}
