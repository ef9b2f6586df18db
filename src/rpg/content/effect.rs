use glam::{IVec2, U16Vec2};
use serde::Deserialize;

use crate::base::TICKS_PER_SECOND;
use crate::draw::{Blend, Coloring, Emitter, Timing};

/// Particles as an author describes them, in pixels and seconds. Pairs are ranges.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// How many are born at once, and how many a second if it goes on.
    burst: u16,
    rate: u16,
    /// In milliseconds.
    life: [u16; 2],
    speed_x: [i16; 2],
    speed_y: [i16; 2],
    gravity: i16,
    /// The palette indices that each runs through as it ages.
    ramp: [u8; 2],
    blend: Blend,
    size: [u8; 2],
    streak: u8,
    /// In percent.
    opacity: u8,
    /// The box that they are born in, and how far above the ground its centre is.
    area: U16Vec2,
    height: i16,
}

impl Default for Effect {
    fn default() -> Self {
        Self {
            burst: 0,
            rate: 0,
            life: [300, 600],
            speed_x: [-60, 60],
            speed_y: [-60, 60],
            gravity: 0,
            ramp: [1, 1],
            blend: Blend::Over,
            size: [1, 2],
            streak: 0,
            opacity: 100,
            area: U16Vec2::ZERO,
            height: 0,
        }
    }
}

impl Effect {
    const SECOND: i32 = TICKS_PER_SECOND as i32;

    /// One with a rate lasts as `lasting` says.
    pub fn emitter(&self, ground: IVec2, lasting: Timing, seed: u32) -> Emitter {
        let life = self
            .life
            .map(|ms| (i32::from(ms) * Self::SECOND / 1000).clamp(1, Emitter::MAX_LIFE.into()) as u16);
        let speed = |px: i16| (i32::from(px) * 256 / Self::SECOND).clamp(-32_000, 32_000) as i16;
        let alive = u32::from(self.rate) * u32::from(life[0] + life[1]) / (2 * TICKS_PER_SECOND);
        Emitter {
            position: ground - IVec2::Y * i32::from(self.height),
            area: self.area,
            count: if self.rate > 0 { alive.max(1) } else { self.burst.into() },
            timing: if self.rate > 0 { lasting } else { Timing::Burst },
            life,
            velocity_x: self.speed_x.map(speed),
            velocity_y: self.speed_y.map(speed),
            round: self.rate == 0,
            gravity: (i32::from(self.gravity) * 256 / (Self::SECOND * Self::SECOND)) as i16,
            size: self.size,
            streak: self.streak,
            colors: self.ramp,
            coloring: Coloring::Ramp,
            opacity: (u32::from(self.opacity.min(100)) * 255 / 100) as u8,
            blend: self.blend,
            seed,
            ..Emitter::default()
        }
    }

    /// As weather: as dense as it is in its own area, but over all of a box.
    pub fn spread(&self, centre: IVec2, size: IVec2, seed: u32) -> Emitter {
        let own = self.emitter(centre, Timing::Forever, seed);
        let area = size.clamp(IVec2::ONE, IVec2::splat(u16::MAX.into())).as_u16vec2();
        let [wide, narrow] =
            [area, self.area.max(U16Vec2::splat(64))].map(|area| area.as_u64vec2().element_product());
        Emitter { area, count: (u64::from(own.count) * wide / narrow).min(100_000) as u32, ..own }
    }
}
