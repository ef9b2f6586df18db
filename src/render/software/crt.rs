//! The CRT's beam, mask and curve, by table. `shaders/post/crt.wgsl` has the reasons, and the glow.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, vec2};
use rayon::prelude::*;

use super::pixel::lerp;
use super::resample;
use crate::draw::Layout;
use crate::render::crt_beam::CrtBeam;

const MASK_DEPTH: f32 = 0.4;
const WHITE_DEPTH: f32 = 0.25;
/// A scan line is cut into this many heights. It is exact for lines of two to six pixels.
const PHASES: usize = 180;

/// What each value of red, green and blue becomes at one place in the beam and the mask.
type Response = [[u8; 256]; 3];

#[derive(Default)]
pub struct CrtPainter {
    lines: CrtBeam,
    /// By phase, and then by the mask's column.
    responses: Vec<Response>,
}

impl CrtPainter {
    pub fn prepare(&mut self, lines: CrtBeam) {
        if lines == self.lines {
            return;
        }
        self.lines = lines;
        self.responses.clear();
        for phase in 0..PHASES {
            self.responses.extend((0..lines.mask_pitch).map(|column| response(lines, phase, column)));
        }
    }

    /// `picture` has the scene at the size that it is shown at.
    pub fn paint_flat(&self, size: UVec2, picture: &mut [u32]) {
        picture.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
            let columns = self.responses_at(y as f32 + 0.5);
            for stripes in row.chunks_mut(columns.len()) {
                for (pixel, response) in stripes.iter_mut().zip(columns) {
                    *pixel = respond(response, *pixel);
                }
            }
        });
    }

    pub fn paint_curved(&self, scene: &[u32], layout: Layout, picture: &mut [u32]) {
        let size = layout.shown().as_vec2();
        let are_lines_bent = self.lines.line_pitch > 2.0;
        picture.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
            let columns = (0..self.lines.mask_pitch as usize).cycle();
            for ((x, pixel), column) in row.iter_mut().enumerate().zip(columns) {
                let centre = vec2(x as f32, y as f32) + 0.5;
                let bent = layout.bent(centre / size);
                let inside = (bent.min(1.0 - bent) * size + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
                let color = resample::sample(scene, layout.scene(), bent);
                let line_y = if are_lines_bent { bent.y * size.y } else { centre.y };
                let lit = respond(&self.responses_at(line_y)[column], color);
                *pixel = lerp(0, lit, (inside.element_product() * 256.0) as u32);
            }
        });
    }

    /// Those of the mask's columns at a height in output pixels.
    #[inline]
    fn responses_at(&self, y: f32) -> &[Response] {
        let phase = ((y + 0.5) / self.lines.line_pitch * PHASES as f32 + 0.5) as usize % PHASES;
        let columns = self.lines.mask_pitch as usize;
        &self.responses[phase * columns..][..columns]
    }
}

#[inline]
fn respond([reds, greens, blues]: &Response, pixel: u32) -> u32 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(usize::from);
    u32::from_be_bytes([0, reds[red], greens[green], blues[blue]])
}

fn response(lines: CrtBeam, phase: usize, column: u32) -> Response {
    let beam_wave = (TAU * phase as f32 / PHASES as f32).cos();
    let green_phase = (column as f32 - 1.0) / lines.mask_pitch as f32;
    [1.0, 0.0, -1.0].map(|thirds: f32| {
        let mask_wave = (TAU * (green_phase + thirds / 3.0)).cos();
        std::array::from_fn(|value| {
            let mut light = (value as f32 / 255.0).powi(2);
            let headroom = 1.0 / light - 1.0;
            light *= 1.0 - lines.beam_depth * (headroom + WHITE_DEPTH).min(1.0) * beam_wave;
            light *= 1.0 + MASK_DEPTH * lines.strength * (1.0 - light).max(0.0) * mask_wave;
            (light.sqrt() * 255.0).round() as u8
        })
    })
}
