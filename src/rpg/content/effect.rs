//! A role-playing game's way of writing an [`Emitter`]: in pixels and seconds, where the emitter's own
//! form has ticks and 1/256 pixels. It is converted as it is read.

use glam::{IVec2, U16Vec2};
use serde::Deserialize;

use crate::base::TICKS_PER_SECOND;
use crate::draw::{Blend, Coloring, Emitter, Timing};

const SECOND: i32 = TICKS_PER_SECOND as i32;
/// An emitter's speeds are in this many parts of a pixel.
const PIXEL: i32 = 256;
const MAX_SPEED: i32 = 32_000;
/// Weather counts as having been described for at least this area.
const LEAST_WEATHER_AREA: U16Vec2 = U16Vec2::splat(64);
const MAX_WEATHER_PARTICLES: u64 = 100_000;

/// An emitter whose position is measured from the ground that it is put on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(from = "EffectTable")]
pub struct Effect(Emitter);

impl Effect {
    /// One that has a rate lasts as `lasting` says.
    pub fn emitter(&self, ground: IVec2, lasting: Timing, seed: u32) -> Emitter {
        let emitter = self.0.at(ground + self.0.position).seed(seed);
        if emitter.timing == Timing::Burst { emitter } else { emitter.timing(lasting) }
    }

    /// As weather: as dense as it is in its own area, but over all of a box.
    pub fn spread(&self, centre: IVec2, size: IVec2, seed: u32) -> Emitter {
        let own = self.emitter(centre, Timing::Forever, seed);
        let own_pixels = own.area.max(LEAST_WEATHER_AREA).as_u64vec2().element_product();
        let area = size.clamp(IVec2::ONE, U16Vec2::MAX.into()).as_u16vec2();
        let count = u64::from(own.count) * area.as_u64vec2().element_product() / own_pixels;
        Emitter { area, count: count.min(MAX_WEATHER_PARTICLES) as u32, ..own }
    }
}

/// An effect as an author types it. Pairs are ranges.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Effect")]
struct EffectTable {
    /// How many are born at once.
    burst: u16,
    /// How many are born in a second. With a rate, the effect goes on, and `burst` does not count.
    rate: u16,
    /// In milliseconds.
    life: [u16; 2],
    /// In pixels a second.
    speed_x: [i16; 2],
    speed_y: [i16; 2],
    /// What a second adds to the downward speed.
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

impl Default for EffectTable {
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

impl From<EffectTable> for Effect {
    fn from(table: EffectTable) -> Self {
        let life = table.life.map(life_in_ticks);
        let births = if table.rate == 0 {
            Emitter::burst(table.burst.into()).round()
        } else {
            // As many are alive at once as are born in an average life.
            let alive = u32::from(table.rate) * u32::from(life[0] + life[1]) / (2 * TICKS_PER_SECOND);
            Emitter::stream(alive.max(1))
        };
        Self(Emitter {
            position: IVec2::NEG_Y * i32::from(table.height),
            area: table.area,
            life,
            velocity_x: table.speed_x.map(speed_per_tick),
            velocity_y: table.speed_y.map(speed_per_tick),
            gravity: (i32::from(table.gravity) * PIXEL / (SECOND * SECOND)) as i16,
            size: table.size,
            streak: table.streak,
            colors: table.ramp,
            coloring: Coloring::Ramp,
            opacity: (u32::from(table.opacity.min(100)) * 255 / 100) as u8,
            blend: table.blend,
            ..births
        })
    }
}

fn life_in_ticks(millis: u16) -> u16 {
    (i32::from(millis) * SECOND / 1000).clamp(1, Emitter::MAX_LIFE.into()) as u16
}

fn speed_per_tick(pixels_a_second: i16) -> i16 {
    (i32::from(pixels_a_second) * PIXEL / SECOND).clamp(-MAX_SPEED, MAX_SPEED) as i16
}

#[test]
fn both_ways_of_writing_an_effect_give_the_same_emitter() {
    let in_seconds =
        "rate = 30\nlife = [500, 1500]\nspeed_x = [-60, 120]\ngravity = 900\nramp = [9, 4]\nheight = 7";
    let in_ticks = "position = [10, 13]\ncount = 30\ntiming = { loop = 5 }\nlife = [30, 90]\n\
        velocity_x = [-256, 512]\ngravity = 64\nsize = [1, 2]\ncolors = [9, 4]\ncoloring = 'ramp'\nseed = 3";
    let effect: Effect = toml::from_str(in_seconds).unwrap();
    let expected: Emitter = toml::from_str(in_ticks).unwrap();
    assert_eq!(effect.emitter(IVec2::new(10, 20), Timing::Loop(5), 3), expected);
}
