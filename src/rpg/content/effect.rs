//! A role-playing game's way of writing an [`Emitter`]: in pixels and seconds, where the emitter's own
//! form has ticks and 1/256 pixels. It is converted as it is read.

use glam::{IVec2, U16Vec2};
use serde::Deserialize;

use super::Id;
use crate::base::TICKS_PER_SECOND;
use crate::draw::{
    Animation, Blend, Coloring, Emitter, EmitterError, Fade, ParticleGroup, Picture, ShortList, Timing,
};
use crate::game::effects::read_as_table;

const SECOND: i32 = TICKS_PER_SECOND as i32;
/// An emitter's speeds are in this many parts of a pixel.
const PIXEL: i32 = 256;
const MAX_SPEED: i32 = 32_000;
/// Weather counts as having been described for at least this area.
const LEAST_WEATHER_AREA: U16Vec2 = U16Vec2::splat(64);

/// An emitter whose position is measured from the ground that it is put on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "EffectTable")]
pub struct Effect(Emitter);

impl Effect {
    /// The particles that lie on the ground, under whatever stands there.
    pub const UNDERFOOT: ParticleGroup = ParticleGroup(1);

    pub fn picture_name(&self) -> Option<&str> {
        self.0.picture_name()
    }

    /// How many particles it has at once.
    pub fn count(&self) -> u32 {
        self.0.count
    }

    /// The keys whose ranges have their greater value first, and so give only that.
    pub fn backward_ranges(&self) -> impl Iterator<Item = &'static str> {
        let Emitter { life, size, velocity_x, velocity_y, .. } = self.0;
        [
            ("life", life.is_sorted()),
            ("size", size.is_sorted()),
            ("speed_x", velocity_x.is_sorted()),
            ("speed_y", velocity_y.is_sorted()),
        ]
        .into_iter()
        .filter_map(|(key, is_rising)| (!is_rising).then_some(key))
    }

    /// The sheet whose frames its particles show.
    pub fn sheet(&self) -> Option<Id> {
        Some(Id::of(&self.picture_name()?.to_lowercase()))
    }

    /// One that has a rate lasts as `lasting` says. What goes on for ever has no start to be late for.
    pub fn emitter(&self, ground: IVec2, lasting: Timing, seed: u32) -> Emitter {
        let emitter = self.0.at(ground + self.0.position).seed(seed);
        match (emitter.timing, lasting) {
            (Timing::Burst, _) => emitter,
            (_, Timing::Forever) => emitter.timing(lasting).delay(0),
            _ => emitter.timing(lasting),
        }
    }

    /// As weather: as dense as it is in its own area, but over all of a box, with `most` particles at most.
    /// No one floor lies under all of that.
    pub fn spread(&self, centre: IVec2, size: IVec2, most: u32, seed: u32) -> Emitter {
        let own = self.emitter(centre, Timing::Forever, seed);
        let own_pixels = own.area.max(LEAST_WEATHER_AREA).as_u64vec2().element_product();
        let area = size.clamp(IVec2::ONE, U16Vec2::MAX.into()).as_u16vec2();
        let count = u64::from(own.count) * area.as_u64vec2().element_product() / own_pixels;
        Emitter { area, count: count.min(most.into()) as u32, floor: None, bounce: 0, ..own }
    }
}

/// An effect as an author types it. Pairs are ranges. A key with no comment is as it is in an emitter.
#[derive(Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
struct EffectTable {
    /// How many are born at once.
    burst: u16,
    /// How many are born in a second. With a rate, the effect goes on, and `burst` does not count.
    rate: u16,
    /// In milliseconds.
    life: [u16; 2],
    delay: u16,

    /// The box that they are born in, and how far above the ground its centre is.
    area: U16Vec2,
    height: i16,
    ring: [u16; 2],
    cone: [i16; 2],
    squash: u8,

    /// In pixels a second.
    speed_x: Option<[i16; 2]>,
    speed_y: Option<[i16; 2]>,
    speed: Option<[i16; 2]>,
    /// What a second adds to the downward speed.
    gravity: i16,
    drag: u8,
    /// How far in front of the effect's own ground they land.
    floor: Option<[i16; 2]>,
    bounce: u8,

    size: Option<[u8; 2]>,
    streak: u8,
    disc: bool,
    picture: Option<Picture>,
    animation: Animation,
    scale: [u16; 2],
    angle: [i16; 2],
    outward: bool,
    spin: [i16; 2],

    /// The palette indices that each runs through as it ages. With either, a picture is a silhouette.
    ramp: Option<[u8; 2]>,
    gradient: Option<ShortList<u8>>,
    /// In percent.
    opacity: u8,
    fade: Fade,
    blend: Blend,
    /// Whether they are drawn under whatever stands on the ground.
    underfoot: bool,
}
read_as_table!(EffectTable);

impl Default for EffectTable {
    fn default() -> Self {
        let Emitter { ring, cone, squash, animation, scale, angle, spin, fade, blend, .. } =
            Emitter::default();
        Self {
            burst: 0,
            rate: 0,
            life: [300, 600],
            delay: 0,
            area: U16Vec2::ZERO,
            height: 0,
            ring,
            cone,
            squash,
            speed_x: None,
            speed_y: None,
            speed: None,
            gravity: 0,
            drag: 0,
            floor: None,
            bounce: 0,
            size: None,
            streak: 0,
            disc: false,
            picture: None,
            animation,
            scale,
            angle,
            outward: false,
            spin,
            ramp: None,
            gradient: None,
            opacity: 100,
            fade,
            blend,
            underfoot: false,
        }
    }
}

impl EffectTable {
    fn births(&self) -> Emitter {
        let life = self.life.map(life_in_ticks);
        let births = if self.rate == 0 {
            Emitter::burst(self.burst.into())
        } else {
            // As many are alive at once as are born in an average life.
            let alive = u32::from(self.rate) * u32::from(life[0] + life[1]) / (2 * TICKS_PER_SECOND);
            Emitter::burst(alive.max(1)).timing(Timing::UntilStopped)
        };
        let Self { area, ring, cone, squash, .. } = *self;
        let position = IVec2::NEG_Y * i32::from(self.height);
        Emitter { life, delay: ticks(self.delay), position, area, ring, cone, squash, ..births }
    }

    fn with_motion(&self, emitter: Emitter) -> Result<Emitter, EmitterError> {
        const DEFAULT_SPEED: [i16; 2] = [-60, 60];

        let launched = match (self.speed, self.speed_x.or(self.speed_y)) {
            (Some(_), Some(_)) => {
                return Err(EmitterError::Unusable {
                    key: "speed",
                    reason: "replaces `speed_x` and `speed_y`",
                });
            }
            (Some(speed), None) => Emitter { speed: Some(speed.map(speed_per_tick)), ..emitter },
            (None, _) => Emitter {
                velocity_x: self.speed_x.unwrap_or(DEFAULT_SPEED).map(speed_per_tick),
                velocity_y: self.speed_y.unwrap_or(DEFAULT_SPEED).map(speed_per_tick),
                round: self.rate == 0,
                ..emitter
            },
        };
        Ok(Emitter {
            gravity: (i32::from(self.gravity) * PIXEL / (SECOND * SECOND)) as i16,
            drag: self.drag,
            floor: self.floor.map(|depths| depths.map(|depth| depth.saturating_add(self.height))),
            bounce: self.bounce,
            ..launched
        })
    }

    fn with_look(&self, emitter: Emitter) -> Result<Emitter, EmitterError> {
        let Self {
            streak, disc, picture, animation, scale, angle, outward, spin, gradient, fade, blend, ..
        } = *self;
        let colors = match (self.ramp, gradient) {
            (Some(_), Some(_)) => {
                return Err(EmitterError::Unusable { key: "gradient", reason: "replaces `ramp`" });
            }
            (Some(ramp), None) => ramp,
            (None, None) if picture.is_none() => [1, 1],
            (None, _) => emitter.colors,
        };
        Ok(Emitter {
            size: self.size.unwrap_or(if picture.is_some() { [1, 1] } else { [1, 2] }),
            silhouette: picture.is_some() && (self.ramp.is_some() || gradient.is_some()),
            colors,
            coloring: Coloring::Ramp,
            opacity: (u32::from(self.opacity.min(100)) * 255 / 100) as u8,
            group: if self.underfoot { Effect::UNDERFOOT } else { emitter.group },
            ..Emitter {
                streak,
                disc,
                picture,
                animation,
                scale,
                angle,
                outward,
                spin,
                gradient,
                fade,
                blend,
                ..emitter
            }
        })
    }
}

impl TryFrom<EffectTable> for Effect {
    type Error = EmitterError;

    fn try_from(table: EffectTable) -> Result<Self, EmitterError> {
        let emitter = table.with_look(table.with_motion(table.births())?)?;
        emitter.check()?;
        Ok(Self(emitter))
    }
}

fn ticks(millis: u16) -> u16 {
    (i32::from(millis) * SECOND / 1000) as u16
}

fn life_in_ticks(millis: u16) -> u16 {
    ticks(millis).max(1)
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

#[test]
fn a_floor_is_measured_from_the_ground_and_a_coloured_picture_is_a_silhouette() {
    let in_seconds = "burst = 5\ndelay = 100\nheight = 20\nfloor = [-4, 4]\nspeed = [60, 120]\n\
        picture = 'leaf'\nramp = [9, 4]\nunderfoot = true";
    let in_ticks = "count = 5\ndelay = 6\nlife = [18, 36]\nposition = [0, -20]\nfloor = [16, 24]\n\
        speed = [256, 512]\npicture = 'leaf'\nsilhouette = true\ncolors = [9, 4]\ncoloring = 'ramp'\ngroup = 1";
    let effect: Effect = toml::from_str(in_seconds).unwrap();
    assert_eq!(Ok(effect.emitter(IVec2::ZERO, Timing::Forever, 0)), toml::from_str(in_ticks));
}
