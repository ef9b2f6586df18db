//! The description of a particle effect.

use std::ops::RangeInclusive;

use glam::{IVec2, U16Vec2};
use serde::Deserialize;

use super::sprite::{Blend, PaletteRow};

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
///
/// ```
/// # use palcade::{draw::Emitter, glam::ivec2};
/// let sparks = Emitter::burst(200).at(ivec2(160, 90)).colors(1..=3).round();
/// let smoke = Emitter::stream(50).velocity(-20..=20, -90..=-60).life(60..=120).ramp(15, 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Emitter {
    /// Where particles are born, in game pixels.
    pub position: IVec2,
    /// The size of the box around `position` in which particles are born.
    pub area: U16Vec2,
    /// How many particles there are at once.
    pub count: u32,
    /// When they are born.
    pub timing: Timing,
    /// How long a particle lives, in ticks, up to [`Self::MAX_LIFE`].
    pub life: [u16; 2],
    /// The speed to the right at birth, in 1/256 pixel a tick.
    pub velocity_x: [i16; 2],
    /// The speed downwards at birth, in 1/256 pixel a tick.
    pub velocity_y: [i16; 2],
    /// Pulls in the corners of the box of velocities, so that a burst looks round.
    pub round: bool,
    /// Added to the downward velocity on each tick.
    pub gravity: i16,
    /// The length of a particle's side, in game pixels.
    pub size: [u8; 2],
    /// Game pixels added to each one's height, which turns a drop into a streak.
    pub streak: u8,
    /// Palette indices. A ramp may run downwards.
    pub colors: [u8; 2],
    /// How a particle takes its colour from those indices.
    pub coloring: Coloring,
    /// The opacity at birth, from 0 to 255. It falls to nothing over a life.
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

    /// `count` particles that are born at once.
    pub fn burst(count: u32) -> Self {
        Self { count, ..Self::default() }
    }

    /// `count` particles, each of which is born again as it dies.
    pub fn stream(count: u32) -> Self {
        Self { count, timing: Timing::Forever, ..Self::default() }
    }

    /// Sets where particles are born, in game pixels.
    #[must_use]
    pub fn at(self, position: IVec2) -> Self {
        Self { position, ..self }
    }

    /// Spreads their births over a box of this size.
    #[must_use]
    pub fn area(self, area: U16Vec2) -> Self {
        Self { area, ..self }
    }

    /// Sets when they are born.
    #[must_use]
    pub fn timing(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    /// Sets how long they live.
    #[must_use]
    pub fn life(self, ticks: RangeInclusive<u16>) -> Self {
        Self { life: ends(ticks), ..self }
    }

    /// Sets how fast they start, to the right and downwards, in 1/256 pixel a tick.
    #[must_use]
    pub fn velocity(self, x: RangeInclusive<i16>, y: RangeInclusive<i16>) -> Self {
        Self { velocity_x: ends(x), velocity_y: ends(y), ..self }
    }

    /// Makes a burst look round, and not square.
    #[must_use]
    pub fn round(self) -> Self {
        Self { round: true, ..self }
    }

    /// Sets what each tick adds to their downward velocity.
    #[must_use]
    pub fn gravity(self, gravity: i16) -> Self {
        Self { gravity, ..self }
    }

    /// Sets the length of their sides.
    #[must_use]
    pub fn size(self, pixels: RangeInclusive<u8>) -> Self {
        Self { size: ends(pixels), ..self }
    }

    /// Gives each particle one of these palette indices, at random.
    #[must_use]
    pub fn colors(self, indices: RangeInclusive<u8>) -> Self {
        Self { colors: ends(indices), coloring: Coloring::Random, ..self }
    }

    /// Takes each particle through the palette from one index to another, up or down, as it ages.
    #[must_use]
    pub fn ramp(self, at_birth: u8, at_death: u8) -> Self {
        Self { colors: [at_birth, at_death], coloring: Coloring::Ramp, ..self }
    }

    /// Sets their opacity at birth, from 0, invisible, to 255.
    #[must_use]
    pub fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }

    /// Sets how they meet what is behind them.
    #[must_use]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Chooses the random stream. Two emitters with the same seed scatter alike.
    #[must_use]
    pub fn seed(self, seed: u32) -> Self {
        Self { seed, ..self }
    }
}

fn ends<T>(range: RangeInclusive<T>) -> [T; 2] {
    range.into_inner().into()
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

#[test]
fn the_builder_sets_what_it_names_and_nothing_else() {
    let built = Emitter::burst(200).at(IVec2::ONE).colors(1..=3).round();
    let expected =
        Emitter { count: 200, position: IVec2::ONE, colors: [1, 3], round: true, ..Emitter::default() };
    assert_eq!(built, expected);

    let built = Emitter::stream(5).velocity(-1..=2, 3..=4).ramp(9, 7);
    let expected = Emitter {
        count: 5,
        timing: Timing::Forever,
        velocity_x: [-1, 2],
        velocity_y: [3, 4],
        colors: [9, 7],
        coloring: Coloring::Ramp,
        ..Emitter::default()
    };
    assert_eq!(built, expected);
}
