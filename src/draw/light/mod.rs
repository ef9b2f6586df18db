//! Lights, and the walls that block them.

mod hues;
mod lighting;
mod list;

use glam::{UVec2, Vec2};

pub(super) use self::hues::HueMap;
pub use self::lighting::{LIGHT_SAMPLE_PX, LightInstance, Lighting, WallGrid};
pub(super) use self::list::{LightList, MAX_LIGHTS};
use crate::base::{Rgb, mix};

/// A point of light. It adds to the ambient level and to other lights, up to twice the painted brightness.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Light {
    position: Vec2,
    radius: f32,
    color: Rgb,
    intensity: f32,
    casts_shadows: bool,
}

impl Light {
    /// The largest radius, in game pixels.
    pub const MAX_RADIUS: u32 = 512;

    /// A white light that fades to nothing at `radius`, in game pixels.
    pub fn new(position: Vec2, radius: f32) -> Self {
        Self { position, radius, color: Rgb::WHITE, intensity: 1.0, casts_shadows: true }
    }

    /// Sets its colour.
    pub fn color(self, color: Rgb) -> Self {
        Self { color, ..self }
    }

    /// Multiplies its strength. At 1, a white light alone shows the colours at its centre as painted.
    pub fn intensity(self, factor: f32) -> Self {
        Self { intensity: self.intensity * factor, ..self }
    }

    /// Makes it waver like a flame, by up to `amount` (0 to 1) of its strength. `ticks` is the time, with any
    /// fraction. Lights with different seeds waver apart.
    pub fn flicker(self, amount: f32, ticks: f32, seed: u32) -> Self {
        const SLOW_TICKS: f32 = 11.0;
        const QUICK_TICKS: f32 = 4.0;
        const QUICK_SHARE: f32 = 0.35;
        /// The radius changes this much less than the strength.
        const RADIUS_SHARE: f32 = 0.2;

        let slow = noise(ticks / SLOW_TICKS, seed);
        let quick = noise(ticks / QUICK_TICKS, !seed);
        let dip = amount.clamp(0.0, 1.0) * (slow + (quick - slow) * QUICK_SHARE);
        Self { radius: self.radius * (1.0 - dip * RADIUS_SHARE), ..self.intensity(1.0 - dip) }
    }

    /// Lets it shine through walls, as one that lies inside them must.
    pub fn without_shadows(self) -> Self {
        Self { casts_shadows: false, ..self }
    }
}

/// From 0 to 1: a random value at each whole `time`, and a smooth curve between.
fn noise(time: f32, seed: u32) -> f32 {
    let value_at = |step: u32| mix(mix(seed).wrapping_add(step)) as f32 / u32::MAX as f32;
    let step = time.floor() as i64 as u32;
    let part = time - time.floor();
    let eased = part * part * (3.0 - 2.0 * part);
    value_at(step) * (1.0 - eased) + value_at(step.wrapping_add(1)) * eased
}

/// A grid whose cells may block light. Cell (0, 0) starts at the origin of the game's coordinates.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Walls {
    cell_size: UVec2,
    depth: u32,
}

impl Walls {
    /// The shortest side of a cell, in game pixels. A ray takes a step for each cell on its way.
    pub const MIN_CELL_SIDE: u32 = 4;
    /// The longest side of a cell.
    pub const MAX_CELL_SIDE: u32 = 2048;

    /// `cell_size` is in game pixels. Light gets as deep into a wall as a cell's shorter side.
    pub fn new(cell_size: UVec2) -> Self {
        Self { cell_size, depth: cell_size.min_element() }
    }

    /// How many game pixels of wall put a light out. More lights a wall's face further in, and makes
    /// shadows softer. Some light gets through a wall that is thinner than this. At 0 or 1,
    /// shadows are hard.
    pub fn depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }
}
