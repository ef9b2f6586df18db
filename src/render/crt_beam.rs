//! The spacing of a CRT's scan lines and mask, on which both renderers agree.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::draw::{Crt, Layout};

/// How far the light falls between the lines of a dim picture, at full strength.
const BEAM_DEPTH: f32 = 0.9;
/// Finer lines must be a whole number of pixels, or they beat against the output's rows.
const LEAST_FREE_PITCH: f32 = 3.0;
const LEAST_PITCH: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrtBeam {
    /// From 0 to 1.
    pub strength: f32,
    pub beam_depth: f32,
    /// Output pixels from one scan line to the next.
    pub line_pitch: f32,
    /// Output pixels from one green stripe to the next.
    pub mask_pitch: u32,
}

impl CrtBeam {
    pub fn new(crt: Crt, layout: Layout) -> Self {
        let strength = f32::from(crt.strength) / f32::from(Crt::MAX_PERCENT);
        let row_height = layout.shown().y as f32 / layout.shown_view().y;
        let line_pitch =
            if row_height < LEAST_FREE_PITCH { row_height.round().max(LEAST_PITCH) } else { row_height };
        if line_pitch == LEAST_PITCH {
            // Two rows see only the wave's peaks. Scaling them gives the contrast that a whole wave has.
            Self { strength, beam_depth: strength * BEAM_DEPTH * FRAC_1_SQRT_2, line_pitch, mask_pitch: 2 }
        } else {
            Self { strength, beam_depth: strength * BEAM_DEPTH, line_pitch, mask_pitch: 3 }
        }
    }
}
