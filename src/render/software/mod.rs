//! The same frames drawn on the CPU, for machines with no GPU.
//!
//! The scene is cut into bands that fit a core's cache. Quads and particles are sorted into the bands
//! that they touch, in order, and the bands are drawn in parallel.

mod band;
mod bins;
mod blit;
mod pixel;
mod resample;

use glam::UVec2;
use rayon::prelude::*;

use self::band::{Canvas, Colors};
use self::bins::{BAND_ROWS, Bins, Dot};
use crate::base::{Rgb, Screenshot};
use crate::draw::{Batch, Frame, FrameStats, Quad, RenderError, Renderer};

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
    colors: Colors,
    quads: Bins<Quad>,
    dots: Bins<Dot>,
    /// One band of indices for each thread.
    scratch: band::Scratch,
    /// The scene, when it is not the whole output.
    scene: Vec<u32>,
}

impl SoftwarePainter {
    /// `output` has one `0x00RRGGBB` for each pixel of the frame's output.
    pub fn paint(&mut self, frame: &Frame, output: &mut [u32]) -> Result<FrameStats, RenderError> {
        let stats = frame.checked_stats()?;
        self.colors.set(frame);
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
        let size = frame.layout.scene().as_ivec2();
        let band_len = (size.x * BAND_ROWS) as usize;
        let quads_of = |range: &std::ops::Range<u32>| &frame.quads[range.start as usize..range.end as usize];

        // Most of a frame is solid quads over the background. Those are composed as indices, and each
        // pixel is looked up once however often it was covered.
        let (solid, rest) = match frame.batches {
            [Batch::Quads { range, blends: false }, rest @ ..] => (quads_of(range), rest),
            all => (&[][..], all),
        };
        self.quads.sort_quads(solid, frame);
        self.scratch.prepare(size.x);
        pixels.par_chunks_mut(band_len).enumerate().for_each(|(band, pixels)| {
            let canvas = Canvas::new(pixels, size.x, band);
            self.scratch.compose(canvas, self.quads.of_band(band), frame.atlas, &self.colors);
        });

        for batch in rest {
            match batch {
                Batch::Quads { range, .. } => {
                    self.quads.sort_quads(quads_of(range), frame);
                    pixels.par_chunks_mut(band_len).enumerate().for_each(|(band, pixels)| {
                        let mut canvas = Canvas::new(pixels, size.x, band);
                        self.quads
                            .of_band(band)
                            .for_each(|quad| canvas.draw_quad(quad, frame.atlas, &self.colors));
                    });
                }
                Batch::Particles => {
                    for blocks in frame.pool.blocks().chunks(bins::BLOCKS_AT_ONCE) {
                        self.dots.sort_particles(blocks, frame, &self.colors);
                        pixels.par_chunks_mut(band_len).enumerate().for_each(|(band, pixels)| {
                            let mut canvas = Canvas::new(pixels, size.x, band);
                            self.dots.of_band(band).for_each(|dot| canvas.draw_dot(dot));
                        });
                    }
                }
            }
        }
    }
}
