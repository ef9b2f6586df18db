//! What every particle needs of its emitter, and all that a plain square needs.

use std::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use crate::base::mix;
use crate::draw::{Blend, Coloring, Emitter, Timing};

/// The most particles in an instance. Emitters of any size can then share a draw call, and an instance has
/// enough vertices to keep a GPU's wide units full.
pub const BLOCK_SLOTS: u32 = 128;

/// Lengths and times are in this many parts of a game pixel and of a tick.
pub(super) const SUBDIVISIONS: i32 = 256;

/// Up to [`BLOCK_SLOTS`] particles of one emitter: the instance that the particle shaders read.
///
/// A range is kept as its least value and the number of values to choose from.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ParticleBlock {
    /// The corner of the birth area, in 1/256 pixel.
    pub origin: IVec2,
    /// The first and last tick on which particles are born.
    pub first_birth: i32,
    pub last_birth: i32,

    /// Random streams, with the block's first slot added in.
    pub life_stream: u32,
    pub phase_stream: u32,
    pub motion_stream: u32,
    /// How many particles there are.
    pub slots: u32,

    /// The size of the birth area, in game pixels.
    pub area: [u16; 2],
    pub life_min: u16,
    pub life_choices: u16,

    pub velocity_min: [i16; 2],
    pub gravity: i16,
    /// 1 if the colours go up the palette, and -1 if they go down.
    pub color_step: i16,

    pub velocity_choices: [u16; 2],
    pub size_choices: u16,
    pub color_choices: u16,

    pub size_min: u8,
    pub color_first: u8,
    /// The palette row.
    pub row: u8,
    pub opacity: u8,

    pub flags: u16,
    pub streak: u16,
}

impl ParticleBlock {
    pub const LOOPS: u16 = 1;
    pub const ROUND: u16 = 2;
    pub const RAMP: u16 = 4;
    pub const ADD: u16 = 8;
    pub const IN_PALETTE: u16 = 16;

    #[inline]
    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    /// The block that starts at the emitter's particle number `first`.
    pub(super) fn new(emitter: &Emitter, now: i32, first: u32) -> Self {
        let centre = emitter.position.wrapping_mul(IVec2::splat(SUBDIVISIONS));
        let births = births(emitter, now);
        let slot = emitter.first_slot.wrapping_add(first);
        let stream = |number: u32| mix(emitter.seed.wrapping_add(number)).wrapping_add(slot);
        let life = emitter.life.map(|ticks| ticks.max(1));
        let [color_first, color_last] = emitter.colors;

        Self {
            origin: centre.wrapping_sub(emitter.area.as_ivec2() * (SUBDIVISIONS / 2)),
            first_birth: *births.start(),
            last_birth: *births.end(),
            life_stream: stream(0),
            phase_stream: stream(1),
            motion_stream: stream(2),
            slots: (emitter.count - first).min(BLOCK_SLOTS),
            area: emitter.area.into(),
            life_min: life[0],
            life_choices: choices(life),
            velocity_min: [emitter.velocity_x[0], emitter.velocity_y[0]],
            gravity: emitter.gravity,
            color_step: if color_last < color_first { -1 } else { 1 },
            velocity_choices: [choices(emitter.velocity_x), choices(emitter.velocity_y)],
            size_choices: choices(emitter.size),
            color_choices: u16::from(color_first.abs_diff(color_last)) + 1,
            size_min: emitter.size[0],
            color_first,
            row: emitter.palette.0,
            opacity: emitter.opacity,
            flags: Self::flags_of(emitter),
            streak: emitter.streak.into(),
        }
    }

    fn flags_of(emitter: &Emitter) -> u16 {
        let mut flags = 0;
        if emitter.timing != Timing::Burst {
            flags |= Self::LOOPS;
        }
        if emitter.round {
            flags |= Self::ROUND;
        }
        if emitter.coloring == Coloring::Ramp {
            flags |= Self::RAMP;
        }
        if emitter.takes_any_color() {
            flags |= Self::IN_PALETTE;
        }
        if emitter.blend == Blend::Add {
            flags |= Self::ADD;
        }
        flags
    }

    /// The first tick on which none of its particles can be alive.
    pub(super) fn expiry(&self) -> i32 {
        let longest_life = i32::from(self.life_min + self.life_choices) - 1;
        self.last_birth.saturating_add(longest_life)
    }
}

/// The ticks on which an emitter that starts `now` has particles born.
fn births(emitter: &Emitter, now: i32) -> RangeInclusive<i32> {
    let start = now.saturating_add(emitter.delay.into());
    let first = if emitter.warm { i32::MIN } else { start };
    match emitter.timing {
        Timing::Burst => start..=start,
        Timing::Loop(ticks) => first..=start.saturating_add(ticks.into()) - 1,
        Timing::UntilStopped => first..=i32::MAX,
        Timing::Forever => i32::MIN..=i32::MAX,
    }
}

/// How many values an inclusive range has. One that runs backwards has its first value alone.
fn choices<T: Into<i32>>([least, most]: [T; 2]) -> u16 {
    (most.into() - least.into() + 1).clamp(1, u16::MAX.into()) as u16
}
