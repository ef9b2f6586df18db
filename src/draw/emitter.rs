use glam::{IVec2, U16Vec2};
use serde::Deserialize;

use super::{Blend, PaletteRow};

/// When an emitter's particles are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    /// All at once.
    #[default]
    Burst,
    /// Each again as it dies, for this many ticks. Births follow the pool's clock, so the same emitter
    /// given again when the time is up carries on without a seam.
    Loop(u16),
    /// Each again as it dies, and as if it had always been so.
    Forever,
}

/// How a particle takes its colour from the emitter's indices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Coloring {
    /// One at random.
    #[default]
    Random,
    /// From the first to the last as it ages.
    Ramp,
}

/// A seeded description of square particles that fade out. Each particle is a pure function of this
/// and the time, so nothing is stored or updated for it. Pairs are inclusive ranges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Emitter {
    /// In game pixels.
    pub position: IVec2,
    /// The size of the box around `position` in which particles are born.
    pub area: U16Vec2,
    /// How many particles there are at once.
    pub count: u32,
    /// When they are born.
    pub timing: Timing,
    /// In ticks, up to [`Self::MAX_LIFE`].
    pub life: [u16; 2],
    /// In 1/256 pixel a tick.
    pub velocity_x: [i16; 2],
    /// In 1/256 pixel a tick.
    pub velocity_y: [i16; 2],
    /// Pulls in the corners of the box of velocities, so that a burst looks round.
    pub round: bool,
    /// Added to the downward velocity on each tick.
    pub gravity: i16,
    /// In game pixels.
    pub size: [u8; 2],
    /// Game pixels added to each one's height, which turns a drop into a streak.
    pub streak: u8,
    /// Palette indices. A ramp may run downwards.
    pub colors: [u8; 2],
    /// How those are used.
    pub coloring: Coloring,
    /// At birth.
    pub opacity: u8,
    /// How particles meet what is behind them.
    pub blend: Blend,
    /// Which palette the colours are in.
    #[serde(skip)]
    pub palette: PaletteRow,
    /// Chooses the random stream.
    pub seed: u32,
    /// The first particle's number in that stream, so that emitters can share one.
    pub first_slot: u32,
}

impl Emitter {
    /// The longest life, in ticks.
    pub const MAX_LIFE: u16 = 1000;
}

// The particle shader divides 256 lives by a life in floats, which is exact only below 2^20.
const _: () = assert!(Emitter::MAX_LIFE <= 4096);

impl Default for Emitter {
    fn default() -> Self {
        Self {
            position: IVec2::ZERO,
            area: U16Vec2::ZERO,
            count: 16,
            timing: Timing::Burst,
            life: [20, 40],
            velocity_x: [-256, 256],
            velocity_y: [-256, 256],
            round: false,
            gravity: 0,
            size: [1, 1],
            streak: 0,
            colors: [1, 255],
            coloring: Coloring::Random,
            opacity: u8::MAX,
            blend: Blend::Over,
            palette: PaletteRow::default(),
            seed: 0,
            first_slot: 0,
        }
    }
}
