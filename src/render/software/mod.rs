//! The same frames drawn on the CPU, for machines with no GPU.
//!
//! The scene is cut into bands that fit a core's cache. Quads and particles are sorted into the bands
//! that they touch, in order, and the bands are drawn in parallel.

mod band;
mod bins;
mod blit;
mod brush;
mod colors;
mod light;
mod opaque;
mod particles;
mod pixel;
mod resample;
mod scene;
mod spans;
mod text;

use glam::UVec2;

use self::scene::ScenePainter;
use crate::base::{Rgb, Screenshot};
use crate::draw::{Frame, FrameStats, RenderError, Renderer};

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
    scene_painter: ScenePainter,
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
        self.scene_painter.paint_world(frame, pixels);
        self.scene_painter.paint_menus(frame, pixels);
    }
}
