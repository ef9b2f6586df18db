//! The post passes that the CPU has time for: resampling, and the CRT without its glow.

use super::crt::CrtPainter;
use super::resample;
use crate::draw::{Filter, Frame};
use crate::render::crt_beam::CrtBeam;

#[derive(Default)]
pub struct PostPainter {
    /// The scene's pixels, when they are not the picture's.
    scene: Vec<u32>,
    crt: CrtPainter,
}

impl PostPainter {
    /// Fills `picture`, which has the size that the scene is shown at. Returns the number of post passes.
    pub fn paint(&mut self, frame: &Frame, picture: &mut [u32], paint_world: impl FnOnce(&mut [u32])) -> u32 {
        let layout = frame.layout;
        let is_curved = frame.post.filter.curvature() > 0;
        let mut passes = 0;
        if is_curved || layout.needs_resampling() {
            self.scene.resize(layout.scene().element_product() as usize, 0);
            paint_world(&mut self.scene);
        } else {
            paint_world(picture);
        }
        if layout.needs_resampling() && !is_curved {
            resample::to_shown_size(&self.scene, layout, picture);
            passes += 1;
        }

        if let Filter::Crt(crt) = frame.post.filter {
            self.crt.prepare(CrtBeam::new(crt, layout));
            if is_curved {
                self.crt.paint_curved(&self.scene, layout, picture);
            } else {
                self.crt.paint_flat(layout.shown(), picture);
            }
            passes += 1;
        }
        passes
    }
}

/// How many of the smooth filter, the glow and the shader a GPU would have drawn.
pub fn effects_left_out(frame: &Frame) -> u32 {
    let needs_gpu = match frame.post.filter {
        Filter::Pixels => false,
        Filter::Smooth => frame.layout.zoom() > 1,
        Filter::Crt(_) => true,
    };
    u32::from(needs_gpu) + u32::from(frame.post.shader.is_some())
}
