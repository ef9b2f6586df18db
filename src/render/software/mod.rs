//! The same frames drawn on the CPU, for machines with no GPU.
//!
//! The scene is cut into bands that fit a core's cache. Quads and particles are sorted into the bands
//! that they touch, in order, and the bands are drawn in parallel.

mod band;
mod batch_bins;
mod bins;
mod blit;
mod brush;
mod colors;
mod crt;
mod fit;
mod light;
mod opaque;
mod particles;
mod pixel;
mod post;
mod resample;
mod scene;
mod spans;
mod text;

use glam::UVec2;

use self::post::PostPainter;
use self::scene::ScenePainter;
use crate::base::{Rgb, Screenshot};
use crate::draw::{Frame, FrameStats, RenderError, Renderer, StagedCrowd};

/// Draws on the CPU, with every core, and gives the pixels that the GPU does.
///
/// It leaves out the smooth filter, the CRT's glow and shaders, and counts them in
/// [`FrameStats::effects_left_out`].
#[derive(Default)]
pub struct SoftwareRenderer {
    painter: SoftwarePainter,
    size: UVec2,
    pixels: Vec<u32>,
}

impl Renderer for SoftwareRenderer {
    fn render(&mut self, frame: &Frame) -> Result<FrameStats, RenderError> {
        // A frame that is refused must not cost its pixels first.
        FrameStats::of(frame)?;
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
    post: PostPainter,
    /// The picture's pixels, when the output has a border around it.
    picture: Vec<u32>,
}

impl SoftwarePainter {
    /// `output` has one `0x00RRGGBB` for each pixel of the frame's output.
    pub fn paint(&mut self, frame: &Frame, output: &mut [u32]) -> Result<FrameStats, RenderError> {
        let mut stats = FrameStats::of(frame)?;
        if frame.parts().any(|part| part.staged_crowds().next().is_some()) {
            return Err(RenderError::Invalid(StagedCrowd::MISPLACED));
        }
        let has_border = frame.layout.shown() != frame.layout.output();
        let picture = if has_border {
            self.picture.resize(frame.layout.shown().element_product() as usize, 0);
            &mut self.picture
        } else {
            &mut *output
        };

        let post_passes =
            self.post.paint(frame, picture, |scene| self.scene_painter.paint_world(frame, scene));
        self.scene_painter.paint_menus(frame, picture);
        if has_border {
            resample::add_border(&self.picture, frame, output);
        }
        let fit_passes = if frame.fittings.is_on() { 2 } else { 0 };
        stats.passes = u32::from(frame.world.lighting.is_some()) + 1 + fit_passes + post_passes;
        stats.effects_left_out = post::effects_left_out(frame);
        Ok(stats)
    }
}
