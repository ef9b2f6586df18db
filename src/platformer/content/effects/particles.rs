//! The emitters of one effect.

use glam::{IVec2, U16Vec2};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::base::Rect;
use crate::draw::{BLOCK_SLOTS, Emitter, ParticleGroup, ParticlePool, Timing};
use crate::platformer::content::LevelAssets;

const MAX_EMITTERS: usize = 8;
/// Of an emitter's `position`.
const MAX_OFFSET_PX: u32 = 10_000;

/// Typed as one emitter, or as a list of them.
#[derive(Clone, Debug, Default)]
pub struct EffectParticles {
    pub emitters: Vec<Emitter>,
    /// One of them was given a `timing` that ends. An [`Emitter`] cannot tell that from the default.
    pub(super) has_brief_timing: bool,
}

impl EffectParticles {
    /// Of one effect, and of all that stream in one view. The rest of the pool is for weather and bursts.
    pub const MAX_SLOTS: u32 = ParticlePool::DEFAULT_CAPACITY / 2;

    pub fn is_empty(&self) -> bool {
        self.emitters.is_empty()
    }

    /// The room that they take in the pool.
    pub fn slots(&self) -> u32 {
        self.emitters.iter().map(slots_of).sum()
    }

    pub fn longest_life(&self) -> u32 {
        self.emitters.iter().flat_map(|emitter| emitter.life).max().unwrap_or_default().into()
    }

    /// The emitters as they are on a point or a box. One with no area of its own fills the box.
    pub fn on(&self, bearer: Rect, is_mirrored: bool) -> impl Iterator<Item = Emitter> {
        let box_size = (bearer.size() - 1).min(IVec2::splat(u16::MAX.into())).as_u16vec2();
        self.emitters.iter().map(move |emitter| {
            let emitter = if is_mirrored { mirrored(emitter) } else { *emitter };
            let area = if emitter.area == U16Vec2::ZERO { box_size } else { emitter.area };
            emitter.at(bearer.centre() + emitter.position).area(area)
        })
    }

    /// The box in which they are born, if there are any.
    pub fn birth_area(&self, bearer: Rect, is_mirrored: bool) -> Option<Rect> {
        let area_of = |emitter: Emitter| {
            Rect::around(emitter.position, emitter.area.as_ivec2() / 2).grown(emitter.ring[1].into())
        };
        self.on(bearer, is_mirrored).map(area_of).reduce(Rect::union)
    }

    /// Gives each emitter its images, and drops those that cannot be played. Returns why it dropped each.
    pub fn prepare(&mut self, assets: &LevelAssets, is_on_events: bool) -> Vec<String> {
        let mut faults = Vec::new();
        let mut room = Self::MAX_SLOTS;
        self.emitters.retain_mut(|emitter| {
            *emitter = assets.with_picture(emitter);
            let Some(fault) = fault_of(emitter, is_on_events, room) else {
                room -= slots_of(emitter);
                return true;
            };
            faults.push(format!("an emitter is left out: {fault}"));
            false
        });
        faults
    }
}

/// Its count must be one that [`fault_of`] has passed.
fn slots_of(emitter: &Emitter) -> u32 {
    emitter.count.next_multiple_of(BLOCK_SLOTS)
}

fn is_lasting(emitter: &Emitter) -> bool {
    matches!(emitter.timing, Timing::Forever | Timing::UntilStopped)
}

fn fault_of(emitter: &Emitter, is_on_events: bool, room: u32) -> Option<String> {
    if let Some(name) = emitter.picture_name() {
        Some(format!("there is no picture `{name}`"))
    } else if emitter.count > room {
        let limit = EffectParticles::MAX_SLOTS;
        Some(format!("`count` is {}, and an effect has at most {limit} particles in all", emitter.count))
    } else if is_on_events && is_lasting(emitter) {
        Some("on `events`, its `timing` must be one that ends".into())
    } else if emitter.group != ParticleGroup::default() || emitter.tag != 0 {
        Some("a level's particles take no `group` and no `tag`".into())
    } else if emitter.position.to_array().iter().any(|offset| offset.unsigned_abs() > MAX_OFFSET_PX) {
        Some(format!("`position` is more than {MAX_OFFSET_PX} pixels from its bearer"))
    } else {
        emitter.check().err().map(|error| error.to_string())
    }
}

/// Reflected in the line x = 0. Its pictures stay as they are.
fn mirrored(emitter: &Emitter) -> Emitter {
    const TURN: i16 = 360;

    let negated = |[least, most]: [i16; 2]| [most.max(least), least].map(i16::saturating_neg);
    let cone = match negated(emitter.cone).map(|degrees| degrees + TURN / 2) {
        [first, last] if last - first >= TURN => emitter.cone,
        [first, last] if last > TURN => [first - TURN, last - TURN],
        cone => cone,
    };
    Emitter {
        position: emitter.position.with_x(-emitter.position.x),
        velocity_x: negated(emitter.velocity_x),
        cone,
        angle: negated(emitter.angle),
        spin: negated(emitter.spin),
        ..*emitter
    }
}

impl<'de> Deserialize<'de> for EffectParticles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tables = match Value::deserialize(deserializer)? {
            Value::Array(tables) => tables,
            table => vec![table],
        };
        if tables.len() > MAX_EMITTERS {
            return Err(D::Error::custom(format_args!("an effect has at most {MAX_EMITTERS} emitters")));
        }
        let mut particles = Self::default();
        for table in tables {
            let has_timing = table.get("timing").is_some();
            let emitter = Emitter::deserialize(table).map_err(|error| D::Error::custom(error.message()))?;
            particles.has_brief_timing |= has_timing && !is_lasting(&emitter);
            particles.emitters.push(emitter);
        }
        Ok(particles)
    }
}
